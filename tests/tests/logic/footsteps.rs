//! Footprints by a call, and by the `Footsteps` script.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::collider::{Collider, ColliderShape},
};
use fyrox_impacts::{
    CueEvent, DecalEntry, DecalKind, DirectDecal, Foot, Footstep, Footsteps, Look, Report, Skip,
};
use fyrox_impacts_tests::{assert_near, v, Solid, World};
use std::sync::mpsc::Receiver;

const ROW: &str = r#"overrides: [(class: "footstep", cue: "step", decals: [Batched(texture: "@/red.png"), Batched(texture: "@/blue.png")])]"#;

fn step(world: &mut World, step: Footstep) -> Report {
    world.with(|impacts| impacts.footstep(step))
}

/// A capsule whose soles are at y = `height`.
fn capsule(world: &mut World, height: f32) -> Solid {
    world.solid(v(0.0, height + 0.9, 0.0), ColliderShape::capsule_y(0.6, 0.3), Handle::NONE)
}

fn walker(height: f32) -> (World, Solid, Solid, Receiver<CueEvent>) {
    let mut world = World::plain(ROW);
    let (floor, walker) = (world.floor(), capsule(&mut world, height));
    world.graph()[walker.body].add_script(Footsteps::default());
    world.sync();
    let cues = world.rig.impacts.subscribe();
    (world, floor, walker, cues)
}

/// Moves the bodies together, for two seconds.
fn travel(world: &mut World, bodies: &[Solid], distance: Vector3<f32>) {
    for _ in 0..120 {
        for solid in bodies {
            world.graph()[solid.body].local_transform_mut().offset(distance / 120.0);
        }
        world.run(1.0 / 60.0);
    }
    world.run(0.1);
}

#[test]
fn a_step_passes_through_the_walker_and_sensors() {
    let mut world = World::plain(ROW);
    let (floor, walker) = (world.floor(), capsule(&mut world, 0.0));
    let puddle = world.block(v(0.0, 0.05, 0.0), v(2.0, 0.1, 2.0));
    world.graph()[puddle.collider].cast_mut::<Collider>().unwrap().set_is_sensor(true);
    let ankle = world.mesh(Vec::new());
    world.graph().link_nodes(ankle, walker.body);

    for ignored in [walker.body, ankle] {
        let print =
            step(&mut world, Footstep::below(v(0.1, 0.15, 0.0)).ignoring(ignored)).decal.unwrap();
        assert_eq!(print.receiver, floor.mesh);
        assert_near!(print.position, v(0.1, 0.0, 0.0));
    }
}

#[test]
fn a_foot_finds_ground_only_within_its_reach() {
    let mut world = World::plain(ROW);
    world.floor();
    assert!(step(&mut world, Footstep::below(v(1.0, -0.05, 0.0))).decal.is_ok());
    assert_eq!(step(&mut world, Footstep::below(v(2.0, 0.6, 0.0))), Skip::NothingThere.into());
    assert!(step(&mut world, Footstep::below(v(3.0, 0.6, 0.0)).reach(1.0)).decal.is_ok());
}

#[test]
fn the_same_foot_twice_in_a_moment_is_one_step() {
    let mut world = World::plain(ROW);
    let (_, first, second) = (world.floor(), capsule(&mut world, 5.0), capsule(&mut world, 9.0));
    let cues = world.rig.impacts.subscribe();
    let left = Footstep::below(v(0.0, 0.1, 0.0)).foot(Foot::Left).ignoring(first.body);
    assert!(step(&mut world, left).decal.is_ok());
    world.rig.step(0.02);
    assert_eq!(step(&mut world, left), Skip::RepeatedStep.into());
    assert!(step(&mut world, left.foot(Foot::Right)).decal.is_ok());
    assert!(step(&mut world, left.ignoring(second.body)).decal.is_ok());
    assert_eq!(cues.try_iter().count(), 3);
    world.run(0.15);
    assert!(step(&mut world, left).decal.is_ok());
}

#[test]
fn the_mirrored_foot_is_a_setting_and_prints_do_not_repeat() {
    for (setting, mirrored) in [("Right", [false, true]), ("None", [false, false])] {
        let mut world = World::empty();
        world.use_plain(&format!("mirrored_foot: {setting},"), ROW);
        world.floor();
        let prints = [Foot::Left, Foot::Right].map(|foot| {
            step(&mut world, Footstep::below(Vector3::zeros()).foot(foot)).decal.unwrap()
        });
        assert_eq!(prints.map(|print| print.mirrored), mirrored);
        assert_ne!(prints[0].variant, prints[1].variant);
    }
}

#[test]
fn a_direct_footprint_faces_forward_and_counts_as_one() {
    let mut world = World::plain("");
    world.floor();
    let print = DirectDecal::new(DecalEntry::Batched(Look::new(world.path("@/red.png").as_str())));
    let left = Footstep::below(Vector3::zeros()).facing(Vector3::x()).foot(Foot::Left);
    let placed = world.with(|impacts| impacts.place_footprint(left, &print)).unwrap();
    assert!(placed.mirrored && placed.up == Vector3::x());
    assert_eq!(world.with(|impacts| impacts.counts(DecalKind::Footprint)).total(), 1);
}

#[test]
fn the_script_steps_by_distance_on_alternate_sides() {
    let (mut world, _, walker, cues) = walker(0.0);
    travel(&mut world, &[walker], v(0.0, 0.0, 6.2));
    let steps: Vec<_> = cues.try_iter().map(|cue| cue.point).collect();
    assert_eq!(steps.len(), 8);
    for (index, point) in steps.into_iter().enumerate() {
        let side = if index % 2 == 0 { -0.11 } else { 0.11 };
        assert_near!(point, v(side, 0.0, 0.75 * (index + 1) as f32), 0.06);
    }
    assert_eq!(world.with(|impacts| impacts.counts(DecalKind::Footprint)).total(), 8);
}

#[test]
fn standing_on_a_moving_platform_is_not_walking_but_staying_put_over_one_is() {
    let (mut world, platform, walker, cues) = walker(0.0);
    travel(&mut world, &[platform, walker], v(5.0, 1.0, 2.0));
    assert_eq!(cues.try_iter().count(), 0);
    travel(&mut world, &[platform], v(3.2, 0.0, 0.0));
    assert_eq!(cues.try_iter().count(), 4);
}

#[test]
fn running_in_the_air_and_teleporting_leave_no_steps() {
    let (mut world, _, walker, cues) = walker(0.4);
    travel(&mut world, &[walker], v(6.0, 0.0, 0.0));
    for x in [6.0, -6.0] {
        world.graph()[walker.body].set_position(v(x, 0.9, 0.0));
        world.run(0.2);
    }
    assert_eq!(cues.try_iter().count(), 0);
}

#[test]
fn the_jitter_of_standing_never_adds_up_to_a_step() {
    let (mut world, _, walker, cues) = walker(0.0);
    for tick in 0..2000 {
        world.graph()[walker.body].set_position(v(0.001 * (tick % 2) as f32, 0.9, 0.0));
        world.run(1.0 / 60.0);
    }
    assert_eq!(cues.try_iter().count(), 0);
}
