//! Terrain's layers and ground.

use fyrox::core::algebra::{Vector2, Vector3};
use fyrox_impacts::{Footstep, Hit, Step};
use fyrox_impacts_tests::{assert_near, v, Solid, World};

fn level(height: impl Fn(f32, f32) -> f32) -> (World, Solid) {
    let mut world = World::with_registry(
        r#"(default_surface: "plain", surfaces: [
            (id: "plain", size: 1, decals: [Batched(texture: "@/red.png")],
                overrides: [(class: "footstep", decals: [Batched(texture: "@/red.png")])]),
            (id: "grass", base: "plain", keywords: ["grass"]),
            (id: "rock", base: "plain", keywords: ["rock"]),
        ])"#,
    );
    let ground = world.terrain(height);
    (world, ground)
}

fn paint_rock(world: &mut World, ground: Solid, mask: impl Fn(i32, i32) -> u8) {
    for (x, z) in (0..32).flat_map(|x| (0..32).map(move |z| (x, z))) {
        world.terrain_mut(ground.mesh).update_mask_pixel(Vector2::new(x, z), 1, |_| mask(x, z));
    }
}

fn surface_at(world: &mut World, ground: Solid, x: f32, z: f32) -> String {
    world
        .hit(Hit::at(ground.collider, v(x, 0.0, z), Vector3::y()))
        .surface
        .unwrap()
        .surface
        .to_string()
}

#[test]
fn the_layer_that_shows_most_answers_wherever_the_terrain_is_moved() {
    let (mut world, ground) = level(|_, _| 0.0);
    for (mask, expected) in [(200, "rock"), (50, "grass")] {
        paint_rock(&mut world, ground, |x, _| if x >= 20 { mask } else { 0 });
        for shift in [0.0, 40.0] {
            world.graph()[ground.body].set_position_xyz(shift, 0.0, 0.0);
            world.sync();
            assert_eq!(
                [3.0, 5.0].map(|x| surface_at(&mut world, ground, shift + x, 7.0)),
                ["grass", expected]
            );
        }
    }
}

#[test]
fn seams_and_edges_have_their_layer_and_holes_and_the_outside_have_the_default() {
    let (mut world, ground) = level(|_, _| 0.0);
    paint_rock(&mut world, ground, |_, _| 255);
    let holes = world.terrain_mut(ground.mesh).chunks_ref()[3].hole_mask().unwrap().clone();
    holes.data_ref().modify().data_mut()[8 * 64 + 4] = 0;
    for (x, z) in [(0.0, 0.0), (0.0, 5.0), (-3.0, 0.0), (16.0, 16.0), (-16.0, 2.0), (0.9, 2.1)] {
        assert_eq!(surface_at(&mut world, ground, x, z), "rock", "at {x}, {z}");
    }
    for (x, z) in [(1.1, 2.1), (16.1, 0.0), (-400.0, 1e9)] {
        assert_eq!(surface_at(&mut world, ground, x, z), "plain", "at {x}, {z}");
    }
    let beside =
        world.hit(Hit::at(ground.collider, v(0.9, 0.0, 2.1), Vector3::y()).size_factor(2.0));
    assert_near!(world.area(beside.decal.unwrap().id), 4.0 - 0.25 * 0.25);
}

#[test]
fn a_print_over_four_chunks_is_one_decal_that_follows_the_slopes() {
    let height = |x: f32, z: f32| 0.3 * (x * 0.9).sin() + 0.2 * (z * 1.3 + 1.0).cos();
    let (mut world, ground) = level(height);
    let report = world.with(|impacts| impacts.footstep(Footstep::below(v(0.1, 0.3, -0.1))));
    let decal = report.decal.unwrap();
    assert_eq!((decal.receiver, report.surface.unwrap().step), (ground.mesh, Step::Material));
    assert_near!(world.area(decal.id), 1.0, 0.02);
    for corner in world.triangles(decal.id).into_iter().flatten() {
        assert_near!(corner.y, height(corner.x, corner.z), 0.006);
    }
}

#[test]
fn a_scan_lists_each_layer() {
    let (mut world, _) = level(|_, _| 0.0);
    let impacts = world.rig.impacts.clone();
    let parts = impacts.system().unwrap().scan(world.graph()).unwrap();
    let found: Vec<_> =
        parts.iter().map(|part| &*part.resolution.as_ref().unwrap().surface).collect();
    assert_eq!(found, ["grass", "rock"]);
}
