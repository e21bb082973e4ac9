//! Time, arrivals, budgets and clearing.

use crate::KINDS;
use fyrox::scene::Scene;
use fyrox_impacts::{Budget, DecalKind, Footstep, Limits, Skip, Stage};
use fyrox_impacts_tests::{assert_near, v, World};

fn limited(budget: &str, fields: &str) -> World {
    let mut world = World::empty();
    world.use_plain(&format!("limits: (decals: ({budget})),"), fields);
    world.wall();
    world
}

#[test]
fn a_lifetime_ends_the_same_at_any_rate_and_after_a_day() {
    for (start, dt) in [(0.0, 1.0 / 30.0), (0.0, 1.0 / 240.0), (0.0, 5.0), (86_400.0, 1.0 / 240.0)]
    {
        let mut world = limited("", "lifetime: 2");
        world.with(|impacts| impacts.tick(start));
        let id = world.mark(0.0, 0.0).id;
        let mut ticks = 0.0;
        while let Some(alpha) = world.alpha(id) {
            assert_near!(alpha, ((2.0f32 - ticks * dt) / 0.4).min(1.0), 1e-4);
            world.with(|impacts| impacts.tick(dt));
            ticks += 1.0;
        }
        assert!((1.999..2.001 + dt).contains(&(ticks * dt)), "gone after {}", ticks * dt);
    }
}

#[test]
fn the_default_limits_keep_a_hundred_and_twenty() {
    let mut world = limited("", "");
    for _ in 0..125 {
        world.mark(0.0, 0.0);
    }
    let counts = world.counts();
    assert_eq!((counts.active, counts.weathered, counts.fading), (100, 20, 5));
}

#[test]
fn the_two_clocks_multiply() {
    let mut world = limited("decal_limit: 1, weathered_limit: 1", "lifetime: 1");
    let first = world.mark(0.0, 0.0).id;
    world.mark(0.0, 0.0);
    world.with(|impacts| impacts.tick(0.9));
    assert_near!(world.alpha(first).unwrap(), 0.5 * 0.5);
}

#[test]
fn the_final_fade_starts_from_the_alpha_it_has_and_is_the_same_at_any_rate() {
    for (weathered_limit, from) in [(0, 1.0), (1, 0.5)] {
        for ticks in [1, 48] {
            let mut world =
                limited(&format!("decal_limit: 1, weathered_limit: {weathered_limit}"), "");
            let ids: Vec<_> = (0..2 + weathered_limit).map(|_| world.mark(0.0, 0.0).id).collect();
            assert_eq!(world.with(|impacts| impacts.decal(ids[0])).unwrap().stage, Stage::Fading);
            (0..ticks).for_each(|_| world.with(|impacts| impacts.tick(0.2 / ticks as f32)));
            assert_near!(world.alpha(ids[0]).unwrap(), from * (-2.0f32).exp());

            let until_invisible = (from * 255.0f32).ln() / 10.0 - 0.2;
            world.with(|impacts| impacts.tick(until_invisible - 0.005));
            assert!(world.alpha(ids[0]).is_some());
            world.with(|impacts| impacts.tick(0.01));
            assert_eq!(world.alpha(ids[0]), None);
        }
    }
}

#[test]
fn with_weathering_off_only_the_hard_cap_ends_a_decal() {
    let mut world = limited("decal_limit: 2, weathered_limit: 1", "weathering: false");
    let ids: Vec<_> = (0..7).map(|_| world.mark(0.0, 0.0).id).collect();
    assert_eq!(world.alpha(ids[0]), None);
    assert!(ids[1..].iter().all(|&id| world.alpha(id) == Some(1.0)));
}

#[test]
fn ten_thousand_hits_never_pass_a_hard_cap_and_add_no_more_nodes() {
    for kind in KINDS {
        let mut world = kind.world("limits: (decals: (hard_cap: 64)),", "size: 0.1");
        world.wall();
        let (mut ids, mut level) = (Vec::new(), None);
        for hit in 0..10_000 {
            ids.push(world.mark((hit % 97) as f32 * 0.03 - 1.5, 0.0).id);
            assert_eq!(world.counts().total(), ids.len().min(64));
            if hit >= 100 && hit % 100 == 0 {
                assert!(
                    world.alpha(ids[hit - 64]).is_none() && world.alpha(ids[hit - 63]).is_some()
                );
                world.run(1.0 / 60.0);
                let nodes = world.graph().node_count();
                assert_eq!(*level.get_or_insert(nodes), nodes);
            }
        }
    }
}

#[test]
fn a_cap_of_nothing_leaves_nothing() {
    assert_eq!(limited("hard_cap: 0", "").fire(0.0, 0.0).decal, Err(Skip::NoBudget));
}

#[test]
fn walking_never_evicts_bullet_holes() {
    let mut world = limited(
        "decal_limit: 1",
        r#"overrides: [(class: "footstep", decals: [Batched(texture: "@/blue.png")])]"#,
    );
    let hole = world.mark(0.0, 0.0).id;
    for _ in 0..300 {
        world.with(|impacts| impacts.footstep(Footstep::below(v(0.0, 2.1, 0.1)))).decal.unwrap();
        world.with(|impacts| impacts.tick(1.0));
    }
    assert_eq!(world.alpha(hole), Some(1.0));
    assert_eq!(world.with(|impacts| impacts.counts(DecalKind::Footprint)).total(), 120);
}

#[test]
fn limits_can_be_read_and_set_while_running() {
    let mut world = limited("decal_limit: 10", "");
    (0..10).for_each(|_| _ = world.mark(0.0, 0.0));
    let limits = world.with(|impacts| impacts.limits());
    assert_eq!(limits.decals, Budget::new(10, 20));

    world
        .with(|impacts| impacts.set_limits(Limits { decals: Budget::new(3, 2), ..limits }))
        .unwrap();
    world.run(1.0);
    assert_eq!((world.counts().active, world.counts().total()), (3, 5));
    let refused = world.with(|impacts| impacts.set_limits(Limits { fade_speed: 0.0, ..limits }));
    assert_eq!(refused.unwrap_err().field, "fade_speed");
}

#[test]
fn one_decal_a_receiver_a_sphere_or_everything_can_be_cleared() {
    for kind in KINDS {
        let mut world = kind.world("", "size: 0.1");
        let (_, other) = (world.wall(), world.block(v(5.0, 0.0, 0.1), v(1.0, 1.0, 0.2)));
        let authored =
            fyrox::scene::decal::DecalBuilder::new(Default::default()).build(world.graph());
        let ids = [0.0, 0.2, 1.0, -1.0, 1.5, 5.0, 5.2].map(|x| world.mark(x, 0.0).id);

        assert!(world.with(|impacts| impacts.remove(ids[2])));
        let reused_slot = world.mark(1.0, 1.0).id;
        assert!(!world.with(|impacts| impacts.remove(ids[2])));
        assert!(world.alpha(reused_slot).is_some());

        assert_eq!(world.with(|impacts| impacts.clear_receiver(other.body)), 2);
        assert_eq!(world.with(|impacts| impacts.clear_sphere(v(0.0, 0.0, 0.0), 0.5)), 2);
        assert_eq!(
            ids.map(|id| world.alpha(id).is_some()),
            [false, false, false, true, true, false, false]
        );
        assert_eq!(world.with(|impacts| impacts.clear()), 3);
        world.run(1.0);
        assert_eq!((world.counts().total(), world.graph()[authored].color().a), (0, 255));
    }
}

#[test]
fn each_scene_has_its_own_state_which_pauses_and_goes_with_it() {
    let mut world = limited("", "lifetime: 1");
    let (first, paused) = (world.scene, world.mark(0.0, 0.0).id);
    *world.scene_mut().enabled = false;
    world.scene = world.rig.add_scene(Scene::new());
    world.wall();
    let running = world.mark(0.0, 0.0).id;
    assert_eq!((world.counts().total(), world.alpha(paused)), (1, None));

    world.run(2.0);
    assert_eq!(world.alpha(running), None);
    assert_eq!(world.rig.with(first, |impacts| impacts.decal(paused)).unwrap().alpha, 1.0);
    world.rig.engine.scenes.remove(first);
    world.sync();
    assert_eq!(world.rig.impacts.system().unwrap().scene_count(), 1);
}

#[test]
fn a_new_scene_with_the_same_handle_starts_clean() {
    let mut world = limited("", "");
    world.mark(0.0, 0.0);
    world.rig.engine.scenes.clear();
    assert_eq!(world.rig.engine.scenes.add(Scene::new()), world.scene);
    assert_eq!(world.counts().total(), 0);
    assert_eq!(world.rig.impacts.system().unwrap().scene_count(), 1);
}
