//! One decal on several receivers, round corners, and under coarse colliders.

use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::collider::ColliderShape};
use fyrox_impacts::{Hit, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, cube, grid, surface, v, Solid, World};

const SQUARE: &str = "size: 1, spin: Fixed, allowed_edge_overlap: 0.5";

/// Boards along Z whose tops are the plane y = 0, from x = -1 to 1.
fn boards(world: &mut World, count: usize) -> Vec<Solid> {
    let width = 2.0 / count as f32;
    (0..count)
        .map(|n| world.block(v(width * (n as f32 + 0.5) - 1.0, -0.05, 0.0), v(width, 0.1, 4.0)))
        .collect()
}

fn shoot_down(world: &mut World, x: f32) -> fyrox_impacts::PlacedDecal {
    let target = world.ray(v(x, 1.0, 0.0), -Vector3::y());
    world.hit(Hit::from(&target)).decal.unwrap()
}

#[test]
fn a_decal_covers_every_board_under_it_that_allows_decals_as_one_of_the_budget() {
    let mut world = World::empty();
    let plain = format!(r#"(id: "plain", decals: [Batched(texture: "@/red.png")], {SQUARE})"#);
    world.use_registry(&format!(
        r#"(default_surface: "plain", surfaces: [{plain}, (id: "water")])"#
    ));
    let boards = boards(&mut world, 20);
    let whole = shoot_down(&mut world, 0.03);
    assert_near!(world.area(whole.id), 1.0);

    world.graph()[boards[7].body].add_script(SurfaceMarker::default().without_decals());
    world.graph()[boards[12].body].add_script(SurfaceMarker::new("water"));
    let gapped = shoot_down(&mut world, 0.03);
    assert_near!(world.area(gapped.id), 0.8);
    world.graph().remove_node(boards[8].body);
    assert_near!(world.area(gapped.id), 0.7);
    assert_eq!(world.counts().total(), 2);
}

#[test]
fn wrapping_keeps_the_whole_picture_up_a_wall_and_over_a_ledge() {
    for (wrap, area) in [("Always", 1.0), ("Blasts", 0.8), ("Never", 0.8)] {
        for is_ledge in [false, true] {
            let mut world = World::plain(&format!("{SQUARE}, wrap: {wrap}"));
            if is_ledge {
                world.block(v(-1.7, -1.0, 0.0), v(4.0, 2.0, 4.0));
            } else {
                let floor = world.trimesh(v(-1.7, 0.0, 0.0), grid(Vector3::zeros(), 4.0, 1));
                world.graph()[floor.body].set_rotation_x(std::f32::consts::FRAC_PI_2);
                world.block(v(0.35, 1.0, 0.0), v(0.1, 2.0, 4.0));
            }
            let decal = shoot_down(&mut world, 0.0);
            assert_near!(world.area(decal.id), area, 0.002);
            let reach = world
                .triangles(decal.id)
                .iter()
                .flatten()
                .map(|c| c.x + c.y.abs())
                .fold(0.0, f32::max);
            assert_near!(reach, area - 0.5, 0.002);
        }
    }
}

#[test]
fn a_blast_wraps_by_default_and_spares_the_far_sides_of_things_and_its_own_grenade() {
    let mut world = World::plain("size: 2, spin: Fixed");
    world.floor();
    world.block(v(0.6, 0.1, 0.0), v(0.2, 0.2, 0.2));
    let grenade = world.block(v(0.0, 0.1, 0.0), Vector3::repeat(0.1));
    let decal = world.hit(Hit::around(v(0.0, 0.1, 0.0), 0.4).ignoring(grenade.body)).decal.unwrap();
    // The floor, and the crate's top and near side.
    assert_near!(world.area(decal.id), 4.0 + 2.0 * 0.04);
    assert_eq!(world.counts().total(), 1);
}

#[test]
fn past_its_limits_a_decal_is_cut_short_and_says_so() {
    let mut world = World::plain(SQUARE);
    boards(&mut world, 300);
    let on_many = shoot_down(&mut world, 0.001);
    assert!(on_many.is_cut_short && (0.8..0.9).contains(&world.area(on_many.id)));

    let mut world = World::plain(&format!("{SQUARE}, wrap: Always"));
    world.wall();
    world.trimesh(v(0.0, 0.0, -0.1), grid(v(0.3, 0.0, 0.0), 0.2, 120));
    world.settle();
    let beside_dense = world.mark(0.0, 0.0);
    assert_eq!((beside_dense.is_cut_short, beside_dense.size), (true, 1.0));
    assert!(!world.mark(-1.0, 0.0).is_cut_short);
}

#[test]
fn under_a_coarse_collider_the_mark_is_where_the_shot_was_going() {
    let mut world = World::plain("");
    let mesh = world.mesh(vec![surface(cube(v(4.0, 4.0, 0.2)))]);
    let solid = world.solid(v(0.0, 0.0, 0.1), ColliderShape::cuboid(2.0, 2.0, 0.4), mesh);
    let way = v(1.0, 0.0, 1.0);
    let target = world.ray(-way, way);
    assert_near!(
        world.hit(Hit::from(&target).direction(way)).decal.unwrap().position,
        Vector3::zeros()
    );
    assert_near!(world.hit(Hit::from(&target)).decal.unwrap().position, v(-0.3, 0.0, 0.0));

    // A shot that would miss the mesh marks the nearest part of it.
    let grazing = Hit::at(solid.collider, v(1.9, 0.0, -0.3), -Vector3::z()).direction(way);
    let decal = world.hit(grazing).decal.unwrap();
    assert_near!(decal.position, v(1.9, 0.0, 0.0));
}
