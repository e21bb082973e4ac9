//! Clipping, the edge test, and seams.

use crate::{for_all, KINDS};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{collider::Collider, mesh::Mesh},
};
use fyrox_impacts::{Skip, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, grid, prefabs, v, Solid, World};
use proptest::prelude::*;
use std::cell::RefCell;

const FIXED: &str = "size: 0.2, spin: Fixed";

/// A second wall beside the usual one, from x = 2 on, with its front at `z`.
fn neighbour(world: &mut World, z: f32) -> Solid {
    world.block(v(4.0, 0.0, z + 0.1), v(4.0, 4.0, 0.2))
}

#[test]
fn the_corners_are_drawn_in_by_twice_the_overlap() {
    for (overlap, clearance) in [(0.0, 0.1), (0.25, 0.05), (0.4, 0.02)] {
        for kind in KINDS {
            let mut world = kind.world("", &format!("{FIXED}, allowed_edge_overlap: {overlap}"));
            world.wall();
            assert!(world.fire(2.0 - clearance - 0.003, 0.0).decal.is_ok());
            assert_eq!(world.fire(2.0 - clearance + 0.003, 0.0).decal, Err(Skip::OverEdge));
        }
    }
}

#[test]
fn support_must_be_within_a_quarter_of_the_size() {
    for (drop, passes) in [(0.045, true), (0.055, false)] {
        let mut world = World::plain(FIXED);
        let wall = world.wall();
        let step = fyrox_impacts_tests::surface(grid(v(3.0, 0.0, drop - 0.1), 2.0, 1));
        world.graph()[wall.mesh].cast_mut::<Mesh>().unwrap().add_surface(step);
        assert_eq!(world.fire(1.99, 0.0).decal.is_ok(), passes);
    }
}

#[test]
fn a_decal_runs_on_across_a_seam_and_each_part_goes_with_its_own_wall() {
    let mut world = World::plain(FIXED);
    let (wall, next) = (world.wall(), neighbour(&mut world, 0.002));
    let decal = world.mark(1.99, 0.0);
    assert_near!(world.area(decal.id), 0.04, 1e-4);
    assert_eq!(world.counts().total(), 1);

    world.graph().remove_node(next.body);
    assert_near!(world.area(decal.id), 0.022, 1e-4);
    world.graph().remove_node(wall.body);
    assert_eq!(world.counts().total(), 0);
}

#[test]
fn a_no_decal_neighbour_supports_a_decal_but_shows_none_of_it() {
    let mut world = World::plain(FIXED);
    let (_, next) = (world.wall(), neighbour(&mut world, 0.0));
    world.graph()[next.body].add_script(SurfaceMarker::default().without_decals());
    let decal = world.mark(1.99, 0.0);
    assert_near!(world.area(decal.id), 0.022, 1e-4);
}

#[test]
fn sensors_other_decals_and_things_that_stand_near_are_no_support() {
    for kind in KINDS {
        let mut world = kind.world("", &format!(r#"{FIXED}, overrides: [(class: "slug", size_multiplier: 5, allowed_edge_overlap: 0.5)]"#));
        world.wall();
        let refused = |world: &mut World| world.fire(1.99, 0.0).decal == Err(Skip::OverEdge);
        world.fire_class("slug", 1.99, 0.0).decal.unwrap();
        assert!(refused(&mut world));

        for z in [-0.04, 0.04] {
            let near = neighbour(&mut world, z);
            assert!(refused(&mut world));
            world.graph().remove_node(near.body);
        }
        let flush = neighbour(&mut world, 0.0);
        assert!(!refused(&mut world));
        world.graph()[flush.collider].cast_mut::<Collider>().unwrap().set_is_sensor(true);
        assert!(refused(&mut world));
    }
}

#[test]
fn a_rejected_decal_takes_no_slot_and_no_instance_but_its_effect_and_cue_happen() {
    for kind in KINDS {
        let mut world = World::empty();
        world.save_scene("@/burst.rgs", &mut prefabs::burst());
        let fields = format!(
            r#"decals: [{}], effect: "@/burst.rgs", cue: "tick""#,
            kind.entry(&world, "mark")
        );
        world.use_plain("limits: (decals: (decal_limit: 1)),", &fields);
        world.wall();
        let first = world.mark(0.0, 0.0);
        let report = world.fire(1.999, 0.0);
        assert!(report.decal == Err(Skip::OverEdge) && report.effect.is_ok() && report.cue.is_ok());
        assert_eq!((world.counts().total(), world.alpha(first.id)), (1, Some(1.0)));
        let in_use: usize =
            world.with(|impacts| impacts.pools()).iter().map(|pool| pool.in_use).sum();
        assert_eq!(in_use, 2 + usize::from(first.node.is_some()));
    }
}

#[test]
fn nothing_lands_on_the_back_of_a_thin_wall_down_a_side_or_past_an_edge() {
    let mut world = World::plain("size: 0.2, allowed_edge_overlap: 0.5");
    world.block(v(0.0, 0.0, 0.005), v(1.0, 1.0, 0.01));
    world.block(v(3.0, 0.0, 0.5), v(1.0, 1.0, 1.0));
    let world = RefCell::new(world);
    for_all(
        300,
        (prop::sample::select(vec![0.0, 3.0]), -0.499f32..0.499, -0.499f32..0.499),
        |(centre, x, y)| {
            let world = &mut *world.borrow_mut();
            let decal = world.mark(centre + x, y);
            for corner in world.triangles(decal.id).iter().flatten() {
                prop_assert!(
                    corner.z.abs() < 1e-5
                        && (corner.x - centre).abs() < 0.5001
                        && corner.y.abs() < 0.5001
                );
            }
            prop_assert!(world.area(decal.id) > 0.0099);
            Ok(())
        },
    );
}

#[test]
fn clipping_covers_the_decal_exactly_once_however_the_wall_is_cut_up() {
    let world = RefCell::new(World::plain(""));
    for_all(40, (1..22u32, 0.02f32..1.2, -0.5f32..0.5, -0.5f32..0.5), |(cells, size, x, y)| {
        let world = &mut *world.borrow_mut();
        let wall = world.trimesh(Vector3::zeros(), grid(Vector3::zeros(), 3.0, cells));
        let target = world.aim(x, y);
        let decal =
            world.hit(fyrox_impacts::Hit::from(&target).size_factor(size * 10.0)).decal.unwrap();
        prop_assert!((world.area(decal.id) / (size * size) - 1.0).abs() < 1e-3);
        world.graph().remove_node(wall.body);
        Ok(())
    });
}
