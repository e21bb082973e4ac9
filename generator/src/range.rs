//! The range: one of everything that a hit can land on. The visitor looks along +Z, with +X on
//! the left.

use crate::{
    project::Project,
    shapes::{at, cuboid, surface},
    walls::FOLDER,
};
use anyhow::Result;
use executor::stage;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::Texture,
    scene::{
        animation::prelude::*,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            surface::{Surface, SurfaceData},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene,
    },
};
use fyrox_impacts::SurfaceMarker;

const ORIGIN: [f32; 3] = [0.0; 3];
const BACK: f32 = 3.0;

struct Materials {
    concrete: MaterialResource,
    wood: MaterialResource,
    metal: MaterialResource,
    painted: MaterialResource,
    stripes: MaterialResource,
    plaster: MaterialResource,
    canvas: MaterialResource,
}

impl Materials {
    fn save(project: &Project) -> Result<Self> {
        let save = |name: &str, texture: &str, tint: Color| {
            let mut material = Material::standard();
            material.bind(
                "diffuseTexture",
                project.load::<Texture>(&format!("{FOLDER}/{texture}.png"))?,
            );
            material.bind(
                "normalTexture",
                project.load::<Texture>(&format!("{FOLDER}/{texture}_normal.png"))?,
            );
            material.set_property("diffuseColor", tint);
            project.save_material(&format!("{FOLDER}/{name}.material"), material)
        };
        Ok(Self {
            concrete: save("Wall_Concrete_02", "concrete", Color::WHITE)?,
            wood: save("Wood_Planks", "planks", Color::WHITE)?,
            metal: save("Metal_Plates", "plates", Color::WHITE)?,
            painted: save("Painted_Green", "plates", Color::opaque(225, 255, 185))?,
            stripes: save("Warning_Stripes", "stripes", Color::WHITE)?,
            plaster: save("Plain_White", "plaster", Color::WHITE)?,
            canvas: save("Dummy_Canvas", "plaster", Color::opaque(255, 215, 180))?,
        })
    }
}

pub fn write(project: &Project) -> Result<()> {
    let materials = Materials::save(project)?;
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    fixed_things(graph, &materials)?;
    moving_things(graph, &materials)?;
    dummy(graph, &materials);
    stage::add_sun(graph, Vector3::new(-0.55, -0.65, 0.52), 3.0);
    let camera =
        stage::add_camera(graph, Vector3::new(0.0, 1.65, -3.2), Vector3::new(0.0, 1.3, BACK), 65.0);
    graph[camera].set_name("Start");
    project.save_scene(executor::RANGE, scene)
}

fn fixed_things(graph: &mut Graph, materials: &Materials) -> Result<()> {
    let Materials { concrete, wood, metal, painted, stripes, plaster, .. } = materials;
    block(graph, at("Floor Left", [3.0, -0.1, -0.3]), [6.0, 0.2, 7.0], concrete)?;
    block(graph, at("Floor Right", [-3.0, -0.1, -0.3]), [6.0, 0.2, 7.0], concrete)?;

    let wall = [2.0, 3.0, 0.2];
    block(graph, at("Wood Wall", [2.0, 1.5, BACK]), wall, wood)?;
    let marker = SurfaceMarker::new("metal");
    block(graph, at("Marked Wall", [0.0, 1.5, BACK]).with_script(marker), wall, painted)?;
    let marker = SurfaceMarker::new("concrete").without_decals();
    block(graph, at("No-Decal Wall", [-2.0, 1.5, BACK]).with_script(marker), wall, stripes)?;
    block(graph, at("Plain Wall", [-4.5, 1.5, BACK]), [3.0, 3.0, 0.2], plaster)?;

    let panel = |x: f32, material| Ok(surface(cuboid([x, 0.0, 0.0], [1.0, 3.0, 0.2])?, material));
    let panels = [panel(-1.0, concrete), panel(0.0, metal), panel(1.0, wood)];
    let mesh =
        add_mesh(graph, at("Three Panels", ORIGIN), panels.into_iter().collect::<Result<_>>()?);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
    add_body(
        graph,
        at("Many-Material Wall", [4.5, 1.5, BACK]),
        RigidBodyType::Static,
        mesh,
        shape,
        ORIGIN,
    );

    block(graph, at("Ledge", [4.9, 0.35, -0.6]), [2.2, 0.7, 2.0], concrete)?;
    block(graph, at("Thin Wall", [2.6, 0.75, 0.4]), [1.2, 1.5, 0.01], metal)?;
    block(graph, at("Deck", [1.5, 0.01, -2.2]), [2.0, 0.02, 2.0], wood)?;
    block(graph, at("Grating", [-1.5, 0.01, -2.2]), [2.0, 0.02, 2.0], metal)?;
    block(graph, at("Door Post", [-5.1, 1.05, 0.2]), [0.12, 2.1, 0.12], metal)?;
    Ok(())
}

fn moving_things(graph: &mut Graph, materials: &Materials) -> Result<()> {
    let moved = RigidBodyType::KinematicPositionBased;
    let leaf = [0.56, 0.0, 0.0];
    let mesh = add_mesh(
        graph,
        at("Door Leaf", leaf),
        vec![surface(cuboid(ORIGIN, [1.0, 2.0, 0.05])?, &materials.wood)],
    );
    let door = add_body(
        graph,
        at("Swinging Door", [-5.1, 1.05, 0.2]),
        moved,
        mesh,
        ColliderShape::cuboid(0.5, 1.0, 0.025),
        leaf,
    );

    let mesh = add_mesh(
        graph,
        at("Stretched Box", ORIGIN),
        vec![surface(cuboid(ORIGIN, [1.0; 3])?, &materials.wood)],
    );
    graph[mesh].set_scale_xyz(1.5, 0.6, 0.8);
    let shape = ColliderShape::cuboid(0.75, 0.3, 0.4);
    let slider = add_body(graph, at("Moving Crate", [0.9, 0.3, 1.6]), moved, mesh, shape, ORIGIN);

    let mut animation = Animation::default();
    animation.set_name("Movers");
    let swing = there_and_back(Track::new_rotation(), [0.0, -0.5, 0.0], [0.0, 0.8, 0.0]);
    animation.add_track_with_binding(TrackBinding::new(door), swing);
    let slide = there_and_back(Track::new_position(), [0.9, 0.3, 1.6], [-0.7, 0.3, 1.6]);
    animation.add_track_with_binding(TrackBinding::new(slider), slide);
    animation.fit_length_to_content();
    let mut animations = AnimationContainer::new();
    animations.add(animation);
    AnimationPlayerBuilder::new(at("Animations", ORIGIN)).with_animations(animations).build(graph);
    Ok(())
}

/// Flesh by its root's tag, with a head that a marker makes metal.
fn dummy(graph: &mut Graph, materials: &Materials) {
    let root =
        PivotBuilder::new(at("Dummy", [-3.0, 0.0, 1.2]).with_tag("Enemy".to_owned())).build(graph);
    let oval = |size: [f32; 3]| {
        SurfaceData::make_sphere(20, 20, 1.0, &Matrix4::new_nonuniform_scaling(&size.into()))
    };
    let limbs = [
        ("Torso", [0.0, 1.17, 0.0], [0.25, 0.38, 0.17]),
        ("Left Leg", [-0.11, 0.47, 0.0], [0.1, 0.5, 0.1]),
        ("Right Leg", [0.11, 0.47, 0.0], [0.1, 0.5, 0.1]),
        ("Left Arm", [-0.29, 1.1, 0.0], [0.07, 0.35, 0.07]),
        ("Right Arm", [0.29, 1.1, 0.0], [0.07, 0.35, 0.07]),
    ];
    for (name, position, size) in limbs {
        let mesh = add_mesh(graph, at(name, ORIGIN), vec![surface(oval(size), &materials.canvas)]);
        let shape = ColliderShape::capsule_y(size[1] - size[0], size[0]);
        let limb = add_body(graph, at(name, position), RigidBodyType::Static, mesh, shape, ORIGIN);
        graph.link_nodes(limb, root);
    }
    let mesh =
        add_mesh(graph, at("Helmet", ORIGIN), vec![surface(oval([0.14; 3]), &materials.painted)]);
    let base = at("Head", [0.0, 1.67, 0.0]).with_script(SurfaceMarker::new("metal"));
    let head =
        add_body(graph, base, RigidBodyType::Static, mesh, ColliderShape::ball(0.14), ORIGIN);
    graph.link_nodes(head, root);
}

fn there_and_back(mut track: Track, from: [f32; 3], to: [f32; 3]) -> Track {
    let eased = CurveKeyKind::Cubic { left_tangent: 0.0, right_tangent: 0.0 };
    for (axis, curve) in track.data_container_mut().curves_mut().iter_mut().enumerate() {
        let keys = [(0.0, from), (4.0, to), (8.0, from)]
            .map(|(time, value)| CurveKey::new(time, value[axis], eased.clone()));
        *curve = Curve::from(keys.to_vec());
    }
    track
}

fn block(
    graph: &mut Graph,
    base: BaseBuilder,
    size: [f32; 3],
    material: &MaterialResource,
) -> Result<()> {
    let mesh = add_mesh(graph, at("Mesh", ORIGIN), vec![surface(cuboid(ORIGIN, size)?, material)]);
    let [x, y, z] = size.map(|side| side / 2.0);
    add_body(graph, base, RigidBodyType::Static, mesh, ColliderShape::cuboid(x, y, z), ORIGIN);
    Ok(())
}

fn add_mesh(graph: &mut Graph, base: BaseBuilder, surfaces: Vec<Surface>) -> Handle<Node> {
    MeshBuilder::new(base).with_surfaces(surfaces).build(graph).to_base()
}

fn add_body(
    graph: &mut Graph,
    base: BaseBuilder,
    kind: RigidBodyType,
    mesh: Handle<Node>,
    shape: ColliderShape,
    offset: [f32; 3],
) -> Handle<Node> {
    let collider = ColliderBuilder::new(at("Collider", offset)).with_shape(shape).build(graph);
    RigidBodyBuilder::new(base.with_child(mesh).with_child(collider))
        .with_body_type(kind)
        .build(graph)
        .to_base()
}
