//! Makes any scene or model fit to be shot at and looked at.

use crate::{foreign_scripts, open_io::engine_path};
use anyhow::{anyhow, bail, ensure, Context, Result};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{UnitQuaternion, Vector3},
        dyntype::DynTypeConstructorContainer,
        futures::executor::block_on,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    engine::SerializationContext,
    graph::{SceneGraph, SceneGraphNode},
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, PerspectiveProjection, Projection},
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLight, BaseLightBuilder},
        mesh::Mesh,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::Terrain,
        transform::TransformBuilder,
        Scene, SceneLoader,
    },
};
use fyrox_impacts::ImpactPlugin;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The options that playing and spraying share.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Options {
    /// The registry to use. The editor's Play button sets the default, as FYROX_IMPACTS_REGISTRY.
    #[arg(long, value_name = "FILE", default_value_os_t = default_registry())]
    pub registry: PathBuf,
    /// Scales the scene; 0.01 suits models made in centimetres.
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = scale, allow_negative_numbers = true)]
    pub scale: f32,
}

fn default_registry() -> PathBuf {
    std::env::var_os("FYROX_IMPACTS_REGISTRY").unwrap_or(crate::STARTER_REGISTRY.into()).into()
}

fn scale(text: &str) -> Result<f32> {
    let scale = text.parse()?;
    ensure!((1e-4..=1e4).contains(&scale), "it must be from 0.0001 to 10000");
    Ok(scale)
}

impl Options {
    pub fn plugin(&self) -> Result<ImpactPlugin> {
        ensure!(
            self.registry.is_file(),
            "there is no registry at {}; run this from a project that has the starter pack in \
             data/impacts, or name one with --registry",
            self.registry.display()
        );
        Ok(ImpactPlugin::new(&*engine_path(&self.registry)?.to_string_lossy()))
    }
}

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

/// The corners of the bounds of each mesh and terrain that is drawn, or else of a unit box.
pub fn outline(graph: &Graph) -> Vec<Vector3<f32>> {
    let shown = graph.linear_iter().filter(|n| n.global_visibility() && n.is_globally_enabled());
    let solid = shown.filter(|n| n.cast::<Mesh>().is_some() || n.cast::<Terrain>().is_some());
    let boxes = solid.map(|node| (node.local_bounding_box(), node.global_transform()));
    let boxes = boxes.filter(|(local, _)| local.is_valid());
    let corners: Vec<_> =
        boxes.flat_map(|(local, world)| local.transform(&world).corners()).collect();
    if corners.is_empty() {
        AxisAlignedBoundingBox::unit().corners().into()
    } else {
        corners
    }
}

/// A light that shines the given way.
pub fn add_sun(graph: &mut Graph, way: Vector3<f32>, intensity: f32) {
    let turn = UnitQuaternion::rotation_between(&-Vector3::y(), &way).unwrap_or_default();
    let transform = TransformBuilder::new().with_local_rotation(turn).build();
    let base = BaseBuilder::new().with_name("Sun").with_local_transform(transform);
    let light = BaseLightBuilder::new(base).with_intensity(intensity).with_scatter_enabled(false);
    DirectionalLightBuilder::new(light).build(graph);
}

/// Adds a sun to a scene that has no light.
pub fn light(graph: &mut Graph) {
    let is_light = |node: &fyrox::scene::node::Node| node.component_ref::<BaseLight>().is_some();
    if !graph.linear_iter().any(|node| node.is_globally_enabled() && is_light(node)) {
        add_sun(graph, Vector3::new(0.5, -0.8, 0.6), 3.0);
    }
}

/// Switches the scene's cameras off, and returns the place and the gaze of the first that was on.
pub fn take_over_cameras(graph: &mut Graph) -> Option<(Vector3<f32>, Vector3<f32>)> {
    let cameras = graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Camera>());
    let views = cameras
        .filter_map(|c| c.set_enabled(false).then(|| (c.global_position(), c.look_vector())));
    views.collect::<Vec<_>>().first().copied()
}

/// A camera at `eye` that looks at `target`.
pub fn add_camera(
    graph: &mut Graph,
    eye: Vector3<f32>,
    target: Vector3<f32>,
    fov_degrees: f32,
) -> Handle<Camera> {
    let gaze = target - eye;
    let up = if gaze.xz().norm() < 1e-3 * gaze.norm() { Vector3::z() } else { Vector3::y() };
    let transform = TransformBuilder::new()
        .with_local_position(eye)
        .with_local_rotation(UnitQuaternion::face_towards(&gaze, &up));
    CameraBuilder::new(BaseBuilder::new().with_local_transform(transform.build()))
        .with_projection(Projection::Perspective(PerspectiveProjection {
            fov: fov_degrees.to_radians(),
            z_near: 0.025f32.max(gaze.norm() / 1000.0),
            z_far: 2048f32.max(gaze.norm() * 4.0),
        }))
        .build(graph)
}

/// Replaces the scene's cameras by one that just takes it all in, from the front and above.
pub fn frame(graph: &mut Graph, aspect: f32) {
    const FOV_DEGREES: f32 = 40.0;
    const MARGIN: f32 = 1.05;

    take_over_cameras(graph);
    let gaze = Vector3::new(0.2, -0.36, 0.9).normalize();
    let view = UnitQuaternion::face_towards(&gaze, &Vector3::y());
    let seen: Vec<_> = outline(graph).iter().map(|corner| view.inverse() * corner).collect();
    // Slides two opposite sides of the view in until each touches, and finds where they cross.
    let fit = |axis: usize, slope: f32| {
        let low = seen.iter().map(|p| p[axis] + slope * p.z).fold(f32::MAX, f32::min);
        let high = seen.iter().map(|p| p[axis] - slope * p.z).fold(f32::MIN, f32::max);
        ((low + high) / 2.0, (low - high) / (2.0 * slope))
    };
    let slope = (FOV_DEGREES / 2.0).to_radians().tan() / MARGIN;
    let ((x, z_across), (y, z_up)) = (fit(0, slope * aspect), fit(1, slope));
    let eye = Vector3::new(x, y, z_across.min(z_up));
    let depth = seen.iter().map(|p| p.z - eye.z).fold(0.1, f32::max);
    add_camera(graph, view * eye, view * eye + gaze * depth, FOV_DEGREES);
}
