//! The range and the starter pack, as they are shipped.

use executor::stage::Loader;
use fyrox::{
    core::algebra::Vector3, graph::SceneGraph, scene::graph::event::GraphEvent, walkdir::WalkDir,
};
use fyrox_impacts::{class, Budget, DecalKind, Footstep, Hit, Limits, Skip, Step};
use fyrox_impacts_tests::{v, World};
use std::fs;

fn range() -> World {
    let mut world = World::starter();
    let range = Loader::from(&world.rig.engine).load(executor::RANGE.as_ref(), 1.0).unwrap();
    world.scene = world.rig.add_scene(range);
    world.sync();
    world.settle();
    world
}

#[test]
fn each_thing_on_the_range_resolves_as_it_should() {
    let mut world = range();
    let things = [
        ((2.0, 2.5), "wood", Step::Material),
        ((0.0, 2.5), "metal", Step::Marker),
        ((-2.0, 2.5), "concrete", Step::Marker),
        ((-4.0, 2.5), "default", Step::Default),
        ((3.5, 2.5), "concrete", Step::Material),
        ((4.5, 2.5), "metal", Step::Material),
        ((5.5, 2.5), "wood", Step::Material),
        ((4.9, 0.4), "concrete", Step::Material),
        ((2.6, 1.0), "metal", Step::Material),
        ((-4.6, 1.0), "wood", Step::Material),
        ((0.9, 0.3), "wood", Step::Material),
        ((-3.0, 1.2), "flesh", Step::Tag),
        ((-3.0, 1.78), "metal", Step::Marker),
        ((-1.1, 1.3), "glass", Step::Material),
        ((1.87, 0.4), "fabric", Step::Material),
    ];
    for ((x, y), surface, step) in things {
        let report = world.fire(x, y);
        let found = report.surface.unwrap();
        assert_eq!((&*found.surface, found.step), (surface, step), "at {x}, {y}");
        assert_eq!(report.decal.err(), (x == -2.0).then_some(Skip::MarkerForbids), "at {x}, {y}");
    }
}

#[test]
fn the_ground_has_a_print_and_a_sound_for_each_layer_and_the_pool_only_splashes() {
    let mut world = range();
    for (x, z, surface) in [(3.0, -4.2, "dirt"), (-2.6, -5.6, "snow"), (-4.7, -2.4, "water")] {
        let report =
            world.with(|impacts| impacts.footstep(Footstep::below(v(x, 0.5, z)).reach(1.0)));
        assert_eq!(&*report.surface.unwrap().surface, surface);
        assert_eq!((report.decal.is_ok(), report.cue.is_ok()), (surface != "water", true));
    }
}

#[test]
fn the_dummys_hit_boxes_keep_up_with_its_skin() {
    let mut world = range();
    let (hand, _) = world.graph().find_by_name_from_root("Hand").unwrap();

    for _ in 0..4 {
        world.run(0.7);
        let palm = world.graph()[hand]
            .global_transform()
            .transform_point(&v(-0.52, 0.92, -0.01).into())
            .coords;
        let target = world.ray(palm - Vector3::z() * 0.2, Vector3::z());
        let decal = world.hit(Hit::from(&target)).decal.unwrap();
        assert!(decal.position.metric_distance(&palm) < 0.1);
        assert_eq!(world.graph()[decal.receiver].name(), "Skin");
    }
}

#[test]
fn the_pack_is_small_and_the_editor_has_the_same_one() {
    let project = fyrox_impacts_tests::scratch::folder();
    let added = fyrox_impacts_editor::write_starter_pack(&project).unwrap();
    let files = WalkDir::new("data/impacts").into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.is_file()).collect();
    assert_eq!(2 * added, files.len());
    assert!(files
        .iter()
        .all(|path| fs::read(path).unwrap() == fs::read(project.join(path)).unwrap()));
    assert!(files.iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() < 8_000_000);
}

#[test]
fn the_door_and_the_crate_carry_their_decals() {
    let mut world = range();
    let decals = [world.mark(-4.3, 1.0), world.mark(0.9, 0.3)];
    world.run(3.0);
    for decal in decals {
        assert!(world.drawn(&decal).centre.metric_distance(&decal.position) > 0.5);
    }
}

#[test]
fn every_starter_surface_answers_every_class_with_no_problem() {
    let mut world = range();
    let target = world.aim(0.0, 2.0);
    for surface in [
        "default", "concrete", "metal", "wood", "dirt", "snow", "glass", "flesh", "fabric", "water",
    ] {
        for class in class::WEAPONS {
            let report = world.hit(Hit::from(&target).surface(surface).class(class));
            assert!(
                report.decal.is_ok() == (surface != "water") && report.effect.is_ok(),
                "{class} on {surface}: {report:?}"
            );
            assert_eq!(world.with(|impacts| impacts.voices_playing()), 1, "{class} on {surface}");
            world.run(2.0);
        }
    }
    assert_eq!(world.problems(), [""; 0]);
}

#[test]
fn a_minute_of_sustained_fire_instantiates_nothing() {
    let mut world = range();
    let limits = Limits {
        decals: Budget::new(400, 100),
        footprints: Budget::new(20, 20),
        ..world.with(|i| i.limits())
    };
    world.with(|impacts| impacts.set_limits(limits)).unwrap();
    let fire_for = |world: &mut World, seconds: usize| {
        for shot in 0..seconds * 20 {
            let class = class::WEAPONS[shot % class::WEAPONS.len()];
            world.fire_class(class, (shot % 53) as f32 * 0.2 - 5.2, (shot % 11) as f32 * 0.2 + 0.5);
            let step = Footstep::below(v((shot % 9) as f32 - 4.0, 0.1, -2.0)).facing(Vector3::z());
            world.with(|impacts| impacts.footstep(step));
            world.run(0.05);
        }
    };
    // Voices are made as they are first needed.
    fire_for(&mut world, 30);
    let (nodes, (sender, events)) = (world.graph().node_count(), std::sync::mpsc::channel());
    world.graph().event_broadcaster.subscribe(sender);
    fire_for(&mut world, 60);

    let added = events.try_iter().filter(|event| matches!(event, GraphEvent::Added(_))).count();
    assert_eq!((added, world.graph().node_count()), (0, nodes));
    assert!(world.with(|impacts| impacts.pools()).iter().all(|pool| pool.misses == 0));
    assert!(
        world.counts().weathered > 0
            && world.with(|i| i.counts(DecalKind::Footprint)).weathered > 0
    );
}
