use super::foreign_scripts;
use crate::open_io::engine_path;
use anyhow::{anyhow, bail, ensure, Context, Result};
use fyrox::{
    asset::manager::ResourceManager,
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on},
    engine::SerializationContext,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::Mesh,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene, SceneLoader,
    },
};
use std::{path::Path, sync::Arc};

/// What loading a scene needs of the engine.
pub struct Loader<'a> {
    pub resources: &'a ResourceManager,
    pub types: &'a Arc<SerializationContext>,
    pub dyn_types: &'a Arc<DynTypeConstructorContainer>,
}

impl<'a> From<&'a fyrox::engine::Engine> for Loader<'a> {
    fn from(engine: &'a fyrox::engine::Engine) -> Self {
        Self {
            resources: &engine.resource_manager,
            types: &engine.serialization_context,
            dyn_types: &engine.dyn_type_constructors,
        }
    }
}

impl Loader<'_> {
    /// A scene file as it is, or a model in a new scene. With no colliders, it gets trimesh ones.
    pub fn load(&self, path: &Path, scale: f32) -> Result<Scene> {
        ensure!(path.is_file(), "there is no file at {}", path.display());
        let loaded = self.read(&engine_path(path)?);
        let mut scene = loaded.with_context(|| format!("{} did not load", path.display()))?;
        if scale != 1.0 {
            rescale(&mut scene.graph, scale);
        }
        scene.graph.update_hierarchical_data();
        if !scene.graph.linear_iter().any(|node| node.cast::<Collider>().is_some()) {
            add_colliders(&mut scene.graph);
        }
        Ok(scene)
    }

    /// A scene file, with only the scripts that are registered.
    pub fn read_scene(&self, path: &Path) -> Result<Scene> {
        let io = self.resources.resource_io();
        let (types, dyn_types) = (self.types.clone(), self.dyn_types.clone());
        let loader = SceneLoader::from_file(path, &*io, types, dyn_types, self.resources.clone());
        let (loader, _) = block_on(loader).map_err(|error| anyhow!("{error}"))?;
        Ok(block_on(loader.finish()))
    }

    fn read(&self, path: &Path) -> Result<Scene> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgs")) {
            foreign_scripts::stand_in_for(path, self.types)?;
            return self.read_scene(path);
        }
        let Some(model) = self.resources.try_request::<Model>(path) else {
            bail!("it is not a scene or a model (.rgs, .fbx, .gltf or .glb)");
        };
        let mut scene = Scene::new();
        block_on(model).map_err(|error| anyhow!("{error}"))?.instantiate(&mut scene);
        Ok(scene)
    }
}

/// Physics ignores the scale of nodes, so primitive colliders are resized as well.
fn rescale(graph: &mut Graph, factor: f32) {
    for child in graph[graph.get_root()].children().to_vec() {
        let transform = graph[child].local_transform_mut();
        transform.set_position(**transform.position() * factor);
        transform.set_scale(**transform.scale() * factor);
    }
    for collider in graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Collider>()) {
        let (lengths, points) = match collider.shape_mut() {
            ColliderShape::Ball(s) => (vec![&mut s.radius], vec![]),
            ColliderShape::Cylinder(s) => (vec![&mut s.radius, &mut s.half_height], vec![]),
            ColliderShape::Cone(s) => (vec![&mut s.radius, &mut s.half_height], vec![]),
            ColliderShape::Cuboid(s) => (vec![], vec![&mut s.half_extents]),
            ColliderShape::Capsule(s) => (vec![&mut s.radius], vec![&mut s.begin, &mut s.end]),
            ColliderShape::Triangle(s) => (vec![], vec![&mut s.a, &mut s.b, &mut s.c]),
            _ => (vec![], vec![]),
        };
        lengths.into_iter().for_each(|length| *length *= factor);
        points.into_iter().for_each(|point| *point *= factor);
        let transform = collider.local_transform_mut();
        transform.set_position(**transform.position() * factor);
    }
}

fn add_colliders(graph: &mut Graph) {
    let meshes = graph.pair_iter().filter(|(_, node)| node.cast::<Mesh>().is_some());
    let solid = meshes.filter(|(_, mesh)| mesh.local_bounding_box().is_valid());
    for mesh in solid.map(|(handle, _)| handle).collect::<Vec<_>>() {
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name(graph[mesh].name()))
            .with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
        body.with_body_type(RigidBodyType::Static).build(graph);
    }
}
