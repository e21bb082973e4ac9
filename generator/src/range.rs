//! The range: one of everything that a hit can land on. The visitor looks along +Z, with +X on
//! the left.

use crate::{figure, ground, materials::Materials, project::Project, shapes::*};
use anyhow::Result;
use executor::stage;
use fyrox::{
    core::{algebra::Vector3, color::Color},
    generic_animation::track::TrackBinding,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        animation::prelude::*,
        collider::{ColliderShape, GeometrySource},
        graph::Graph,
        light::BaseLight,
        mesh::{Mesh, RenderPath},
        rigidbody::RigidBodyType,
        Scene,
    },
};
use fyrox_impacts::SurfaceMarker;

const BACK: f32 = 3.0;

pub fn write(project: &Project) -> Result<()> {
    let materials = Materials::save(project)?;
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    fixed_things(graph, &materials)?;
    moving_things(graph, &materials)?;
    glass_water_and_sacks(graph, &materials)?;
    figure::add(graph, &materials, [-3.0, 0.0, 1.2])?;
    ground::add(graph, &materials)?;
    stage::add_sun(graph, Vector3::new(-0.55, -0.6, 0.58), 3.4);
    for sun in graph.linear_iter_mut().filter_map(|node| node.component_mut::<BaseLight>()) {
        sun.set_color(Color::opaque(255, 243, 224));
    }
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

fn glass_water_and_sacks(graph: &mut Graph, materials: &Materials) -> Result<()> {
    let Materials { metal, glass, water, concrete, sacking, .. } = materials;
    let (x, z) = (-1.1, 0.2);
    let pane = block(graph, at("Window", [x, 1.35, z]), [1.2, 1.2, 0.01], glass)?;
    if let Some(pane) = graph[pane].cast_mut::<Mesh>() {
        pane.set_render_path(RenderPath::Forward);
        pane.set_cast_shadows(false);
    }
    for side in [-1.0, 1.0] {
        block(graph, at("Window Post", [x + side * 0.625, 1.0, z]), [0.05, 2.0, 0.05], metal)?;
        block(graph, at("Window Rail", [x, 1.35 + side * 0.625, z]), [1.2, 0.05, 0.05], metal)?;
    }

    let (x, z) = (-4.7, -2.4);
    block(graph, at("Pool", [x, 0.06, z]), [1.6, 0.12, 1.6], water)?;
    for side in [-1.0, 1.0] {
        block(graph, at("Kerb", [x + side * 0.86, 0.09, z]), [0.12, 0.18, 1.84], concrete)?;
        block(graph, at("Kerb", [x, 0.09, z + side * 0.86]), [1.6, 0.18, 0.12], concrete)?;
    }

    let half @ [long, high, wide] = [0.3, 0.095, 0.18];
    let sack = surface(sack(half)?, sacking);
    for (row, place) in (0..3u8).flat_map(|row| (0..3 - row).map(move |place| (row, place))) {
        let (row, place) = (f32::from(row), f32::from(place));
        let centre = [1.3 + (place + row / 2.0) * 0.57, 0.08 + row * 0.165, 2.45];
        let mesh = add_mesh(graph, at("Sack", ORIGIN), vec![sack.clone()]);
        let shape = ColliderShape::cuboid(long, high, wide);
        let body =
            add_body(graph, at("Sandbag", centre), RigidBodyType::Static, mesh, shape, ORIGIN);
        graph[body].set_rotation_y(0.12 * (place * 2.4 + row).sin());
    }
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
