//! Decals in saved games.

use crate::{Kind, KINDS};
use fyrox::{
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        decal::Decal,
        sound::{Sound, Status},
    },
};
use fyrox_impacts::{
    Budget, DecalKind, Footstep, ImpactPlugin, ImpactSystem, Limits, PooledHitDecal, Stage,
};
use fyrox_impacts_tests::{assert_near, logs::Logs, prefabs, scratch, v, World};

const SMALL: &str = "limits: (decals: (decal_limit: 3, weathered_limit: 2), fade_speed: 1),";

/// Two worlds fired at alike. Each ends with one decal fading, two weathered and three active.
fn twins(kind: Kind) -> [World; 2] {
    [(); 2].map(|()| {
        let mut world = kind.world(SMALL, "lifetime: 5, spin: Fixed, size: 0.2");
        world.wall();
        for step in 0..6 {
            world.mark(step as f32 * 0.3 - 1.0, 0.0);
            world.run(0.25);
        }
        world
    })
}

#[track_caller]
fn assert_same_decals([saved, unsaved]: &mut [World; 2]) {
    let (restored, original) = (saved.decals(), unsaved.decals());
    assert_eq!(restored.len(), original.len());
    for (restored, original) in restored.iter().zip(original) {
        assert_eq!((restored.kind, restored.stage), (original.kind, original.stage));
        assert_near!(restored.alpha, original.alpha);
        assert_near!(restored.position, original.position);
    }
}

/// Of the `Decal` nodes that are drawn, from the left.
fn stock_alphas(world: &mut World) -> Vec<u8> {
    let mut decals: Vec<_> =
        world.graph().linear_iter().filter_map(|n| n.cast::<Decal>()).collect();
    decals.sort_by(|a, b| a.global_position().x.total_cmp(&b.global_position().x));
    decals.iter().map(|decal| decal.color().a).collect()
}

#[test]
fn a_loaded_game_goes_on_as_if_it_had_never_been_saved() {
    for kind in KINDS {
        let mut worlds = twins(kind);
        worlds[0].save_and_load();
        let stages: Vec<_> = worlds[0].decals().iter().map(|decal| decal.stage).collect();
        use Stage::*;
        assert_eq!(stages, [Fading, Weathered, Weathered, Active, Active, Active]);
        for round in 0..12 {
            worlds.iter_mut().for_each(World::sync);
            assert_same_decals(&mut worlds);
            let [saved, unsaved] = worlds.each_mut().map(stock_alphas);
            assert_eq!(saved, unsaved);
            for world in &mut worlds {
                if round == 2 {
                    world.mark(1.5, 0.0);
                }
                world.run(0.55);
            }
            worlds[0].save_and_load();
        }
        assert!(worlds[0].decals().is_empty());
    }
}

#[test]
fn ten_saves_and_loads_do_not_grow_the_scene_or_play_anything_again() {
    for kind in KINDS {
        let mut world = World::empty();
        let mark = kind.entry(&world, "mark");
        world.save_scene("@/burst.rgs", &mut prefabs::four_node_effect(&world));
        world.use_plain(
            r#"cues: [(id: "thud", clips: ["data/impacts/sounds/hit_wood_1.wav"])],"#,
            &format!(r#"decals: [{mark}], effect: "@/burst.rgs", cue: "thud""#),
        );
        world.wall();
        let (nodes, cues) = (world.graph().node_count(), world.rig.impacts.subscribe());
        for count in 1..=10 {
            world.mark(0.0, 0.0);
            assert_eq!(world.with(|i| (i.effects_playing(), i.voices_playing())), (1, 1));
            world.save_and_load();
            world.sync();
            world.settle();
            let sounds = world.graph().linear_iter().filter_map(|node| node.cast::<Sound>());
            let heard = sounds.filter(|s| s.is_globally_enabled() && s.status() == Status::Playing);
            assert_eq!(heard.count(), 0);
            assert_eq!((world.graph().node_count(), world.counts().total()), (nodes, count));
            assert_eq!(cues.try_iter().count(), 1);
        }
    }
}

#[test]
fn restored_decals_keep_their_shape_and_follow_and_go_with_their_receivers() {
    for kind in KINDS {
        let mut world = kind.world("", "size: 0.4");
        let wall = world.wall();
        world.graph()[wall.mesh].set_scale(v(1.5, 0.7, 1.0));
        world.sync();
        let mut decal = world.mark(0.5, 0.2);
        let before = world.drawn(&decal);
        world.save_and_load();
        world.graph()[wall.body].set_position(v(1.0, 0.0, 0.1));
        world.sync();

        decal.id = world.with(|impacts| impacts.decal_ids())[0];
        let holder = world.graph()[wall.mesh].children().first().copied();
        decal.node = holder;
        let after = world.drawn(&decal);
        assert_near!(after.centre, before.centre + v(1.0, 0.0, 0.0));
        after.assert_sides(0.4, 0.2);
        world.graph().remove_node(wall.body);
        assert_eq!(world.counts().total(), 0);
    }
}

#[test]
fn budgets_stacks_and_the_caps_of_characters_carry_over() {
    let mut world = World::plain(
        r#"size: 0.03, stack_limit: 2, overrides: [(class: "footstep", decals: [Batched(texture: "@/red.png")])]"#,
    );
    world.block(v(0.0, -2.1, 0.0), v(4.0, 0.2, 4.0));
    world.block(v(0.0, 2.0, 0.1), v(1.0, 1.0, 0.2));
    world.arm(2, 2000);
    let limits = Limits { decals: Budget::new(500, 0), per_character: 2, ..Limits::default() };
    world.with(|impacts| impacts.set_limits(limits)).unwrap();
    world.with(|impacts| impacts.footstep(Footstep::below(v(0.0, -1.9, 0.0)))).decal.unwrap();
    for (x, y) in [(0.1, 0.0), (0.2, 0.0), (0.0, 2.0), (0.0, 2.0)] {
        world.mark(x, y);
    }
    world.save_and_load();
    world.sync();
    world.settle();
    assert_eq!(world.with(|impacts| impacts.limits()), limits);
    world.mark(0.0, 2.0);
    world.mark(0.3, 0.0);
    assert_eq!(world.counts().total(), 4);
    assert_eq!(world.with(|impacts| impacts.counts(DecalKind::Footprint)).total(), 1);
}

#[test]
fn a_decal_that_the_game_placed_keeps_its_age_and_is_not_faded_twice() {
    let mut worlds = [(); 2].map(|()| {
        let mut world = World::plain("");
        let mut prefab = prefabs::stock_decal(&world, "@/red.png");
        let (root, mut script) = (prefab.graph.get_root(), PooledHitDecal::default());
        *script.lifetime = Some(10.0);
        prefab.graph[root].add_script(script);
        world.wall();
        world
            .load::<Model>(&world.save_scene("@/mark.rgs", &mut prefab))
            .instantiate(world.scene_mut());
        world.run(9.0);
        world
    });
    worlds[0].save_and_load();
    worlds.iter_mut().for_each(|world| world.run(0.5));
    assert_same_decals(&mut worlds);
    let [saved, unsaved] = worlds.each_mut().map(stock_alphas);
    assert!(saved[0].abs_diff(unsaved[0]) <= 1 && saved[0] < 80, "{saved:?} and {unsaved:?}");
}

#[test]
fn a_game_can_ask_for_decals_to_be_left_out() {
    for kind in KINDS {
        let mut world =
            World::new(Some(ImpactPlugin::default().without_saved_decals()), scratch::folder());
        world.use_plain("", &format!("decals: [{}]", kind.entry(&world, "mark")));
        world.wall();
        let nodes = world.graph().node_count();
        let mut cycle = |when_saving, when_loading| {
            world.mark(0.0, 0.0);
            if when_saving {
                world.rig.impacts.system().unwrap().set_saves_decals(true);
            }
            world.save_and_load();
            world.rig.impacts.system().unwrap().set_saves_decals(when_loading);
            world.sync();
            world.settle();
            assert_eq!((world.graph().node_count(), world.counts().total()), (nodes, 0));
        };
        cycle(false, true);
        cycle(true, false);
    }
}

#[test]
fn a_save_that_is_saved_again_before_any_update_keeps_its_decals() {
    let [mut world, _] = twins(Kind::Batched);
    world.save_and_load();
    world.save_and_load();
    assert_eq!(world.counts().total(), 6);
}

#[test]
fn decals_from_a_later_release_are_left_out_with_a_message_and_the_game_loads() {
    let ([mut world, _], logs) = (twins(Kind::Batched), Logs::listen());
    let mut scene = std::mem::take(world.scene_mut());
    let text = std::fs::read_to_string(world.save_scene("@/save.rgs", &mut scene)).unwrap();
    let (before, after) = text.split_once("Decals").unwrap();
    world
        .write("@/save.rgs", format!("{before}Decals{}", after.replacen("<u32:1>", "<u32:77>", 1)));
    world.load_game("@/save.rgs");
    world.sync();
    assert_eq!((world.counts().total(), logs.count("format version 77")), (0, 1));
    world.mark(0.0, 0.0);
}

#[test]
fn idle_instances_load_with_no_warning() {
    let mut world = World::empty();
    let mut prefab = prefabs::stock_decal(&world, "@/red.png");
    let mark = prefabs::part(&prefab.graph, prefab.graph.get_root(), "Mark");
    prefab.graph[mark].set_name("IdleAtSaving");
    world.save_scene("@/mark.rgs", &mut prefab);
    world.use_plain("", r#"decals: [Prefab("@/mark.rgs")]"#);
    let logs = Logs::listen();
    world.save_and_load();
    world.sync();
    assert_eq!(logs.count("IdleAtSaving"), 0);
}

#[test]
fn test_firing_as_an_editor_does_leaves_a_saved_game_its_decals() {
    let mut world = World::plain("");
    world.wall();
    world.mark(0.0, 0.0);
    let save = world.save_game();
    let path = world.write("@/first.rgs", save);

    world.load_game(&path);

    let mut guest = ImpactSystem::new(world.resources().clone());
    guest.set_saves_decals(false);
    let root = world.graph().get_root();
    let mut impacts = guest.scene(world.scene_mut());
    impacts.confine_to(root);
    impacts.tick(0.1);
    let save = world.save_game();

    let path = world.write("@/second.rgs", save);
    world.load_game(&path);
    assert_eq!(world.counts().total(), 1);
}
