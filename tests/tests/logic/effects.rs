//! Pooled effects.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::{SceneGraph, SceneGraphNode},
    plugin::error::GameResult,
    scene::{
        light::BaseLight,
        node::Node,
        particle_system::ParticleSystem,
        sound::{Sound, Status},
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{Hit, PooledEffect};
use fyrox_impacts_tests::{
    assert_near,
    prefabs::{self, part, PARTICLES},
    v, World,
};

const EFFECT: &str = "@/effect.rgs";

fn world_of(top: &str, effect: impl FnOnce(&World) -> Scene) -> World {
    let mut world = World::empty();
    world.save_scene(EFFECT, &mut effect(&world));
    world.use_plain(top, &format!("effect: {EFFECT:?}, size: 0.5"));
    world.wall();
    world
}

fn with_script(mut scene: Scene, script: impl ScriptTrait) -> Scene {
    let root = scene.graph.get_root();
    scene.graph[root].add_script(script);
    scene
}

fn node<'a>(world: &'a mut World, root: Handle<Node>, name: &str) -> &'a mut Node {
    let handle = part(world.graph(), root, name);
    &mut world.graph()[handle]
}

fn particles(world: &mut World, root: Handle<Node>) -> Vec<Vector3<f32>> {
    let system = node(world, root, "Particles").cast::<ParticleSystem>().unwrap();
    system.particles().iter().map(|particle| particle.position).collect()
}

/// Seconds until the effect of one hit is back in its pool.
fn duration(world: &mut World) -> f32 {
    world.fire(0.0, 0.0).effect.unwrap();
    let ticks = (1..1000).find(|_| {
        world.run(1.0 / 60.0);
        world.pool(EFFECT).in_use == 0
    });
    ticks.unwrap() as f32 / 60.0
}

#[test]
fn an_effect_stands_at_the_point_with_z_along_the_normal_and_is_not_scaled() {
    let mut world = world_of("", |_| prefabs::burst());
    for normal in [-Vector3::z(), Vector3::y(), -Vector3::y()] {
        let target = world.ray(v(0.5, 0.0, 0.1) + normal * 5.0, -normal);
        let root = world.hit(Hit::from(&target).size_factor(3.0)).effect.unwrap();
        let root = &world.graph()[root];
        assert_near!(root.global_position(), target.position.coords);
        assert_near!(root.look_vector(), normal);
        assert_near!(root.global_transform().determinant(), 1.0);
    }
}

#[test]
fn an_effect_returns_when_its_contents_its_lifetime_or_its_script_say() {
    let scripted = PooledEffect { duration: Some(0.2).into(), ..Default::default() };
    assert_near!(duration(&mut world_of("", |_| prefabs::burst())), 0.45, 0.04);
    assert_near!(duration(&mut world_of("", prefabs::animated_effect)), 1.0, 0.02);
    assert_near!(
        duration(&mut world_of("", |w| with_script(prefabs::animated_effect(w), scripted))),
        0.2,
        0.02
    );
    assert_near!(duration(&mut world_of("", |_| Scene::new())), 2.0, 0.02);
}

#[test]
fn a_usual_prefab_is_the_same_on_its_hundredth_use_but_for_its_particles() {
    let mut world = world_of("", prefabs::animated_effect);
    let nodes = world.graph().node_count();
    let (mut first, mut last_burst) = (None, Vec::new());
    for _ in 0..100 {
        let root = world.fire(0.0, 0.0).effect.unwrap();
        assert_eq!(*first.get_or_insert(root), root);
        assert!(particles(&mut world, root).is_empty());
        assert_near!(node(&mut world, root, "Light").global_position(), Vector3::zeros());

        world.run(0.25);
        let light = node(&mut world, root, "Light");
        assert_near!(light.local_transform().position().y, 0.25 / 0.5, 0.04);
        assert!(light.global_visibility() && light.is_globally_enabled());
        assert_eq!(light.component_mut::<BaseLight>().unwrap().set_intensity(0.0), 1.0);
        light.set_visibility(false);
        let sound = node(&mut world, root, "Sound").cast_mut::<Sound>().unwrap();
        assert_eq!((sound.status(), sound.playback_time()), (Status::Playing, 0.0));
        sound.stop();
        let burst = particles(&mut world, root);
        assert!(burst.len() == PARTICLES as usize && burst != last_burst);
        last_burst = burst;

        world.run(0.8);
        assert_eq!(world.graph().node_count(), nodes);
    }
    assert_eq!(world.pool(EFFECT).misses, 0);
}

#[test]
fn a_child_with_a_lifetime_ends_early_on_every_use() {
    let mut world = world_of("", |world| {
        let mut scene = prefabs::four_node_effect(world);
        let light = part(&scene.graph, scene.graph.get_root(), "Light");
        scene.graph[light].set_lifetime(Some(0.1));
        scene
    });
    for _ in 0..3 {
        let root = world.fire(0.0, 0.0).effect.unwrap();
        for (seconds, is_on) in [(0.05, true), (0.1, false)] {
            world.run(seconds);
            assert_eq!(node(&mut world, root, "Light").is_globally_enabled(), is_on);
        }
        world.run(1.0);
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a1c9e7d2-3b5f-4e60-8d17-92f4b6c8e0a3")]
struct Counter {
    starts: u32,
    updates: u32,
}

impl ScriptTrait for Counter {
    fn on_start(&mut self, _: &mut ScriptContext) -> GameResult {
        self.starts += 1;
        Ok(())
    }

    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.updates += 1;
        Ok(())
    }
}

#[test]
fn the_games_scripts_start_afresh_on_each_use_and_sleep_between() {
    let mut world = world_of("", |world| {
        world.rig.engine.serialization_context.script_constructors.add::<Counter>("Counter");
        with_script(prefabs::burst(), Counter::default())
    });
    let counts = |world: &mut World, root: Handle<Node>| {
        world.graph()[root].try_get_script::<Counter>().map(|c| (c.starts, c.updates)).unwrap()
    };
    for _ in 0..3 {
        let root = world.fire(0.0, 0.0).effect.unwrap();
        world.run(0.1);
        assert_eq!(counts(&mut world, root), (1, 6));
        world.run(0.5);
        let asleep = counts(&mut world, root);
        world.run(0.5);
        assert_eq!(counts(&mut world, root), asleep);
    }
}

#[test]
fn world_gravity_points_down_whichever_way_the_effect_faces() {
    let script = PooledEffect { world_gravity: true.into(), ..Default::default() };
    let mut world = world_of("limits: (effects: 1),", |_| with_script(prefabs::burst(), script));
    for normal in [Vector3::y(), Vector3::x(), Vector3::y()] {
        let target = world.ray(v(0.0, 0.0, 0.1) + normal * 5.0, -normal);
        let root = world.hit(Hit::from(&target)).effect.unwrap();
        let system = node(&mut world, root, "Particles").cast::<ParticleSystem>().unwrap();
        assert_near!(
            system.global_transform().transform_vector(&system.acceleration()),
            v(0.0, -9.81, 0.0)
        );
    }
}

#[test]
fn effects_are_capped_and_the_oldest_gives_way() {
    let mut world = world_of("limits: (effects: 3),", |_| prefabs::burst());
    let roots: Vec<_> = (0..200).map(|_| world.fire(0.0, 0.0).effect.unwrap()).collect();
    assert_eq!(roots[3], roots[0]);
    let pool = world.pool(EFFECT);
    assert_eq!((pool.in_use, pool.peak, pool.misses), (3, 3, 0));
}

#[test]
fn an_effect_can_opt_out_of_pooling() {
    let script = PooledEffect { pooled: false.into(), ..Default::default() };
    let mut world = world_of("", |_| with_script(prefabs::burst(), script));
    let root = world.fire(0.0, 0.0).effect.unwrap();
    world.run(1.0);
    assert!(!world.graph().is_valid_handle(root));
}

#[test]
fn a_unique_material_is_as_authored_on_each_use() {
    let mut world = world_of("limits: (effects: 1),", |world| {
        let mut scene = prefabs::quad(world, "@/red.png");
        let quad = part(&scene.graph, scene.graph.get_root(), "Mark");
        scene.graph[quad].as_mesh_mut().surfaces_mut()[0].set_unique_material(true);
        scene
    });
    for _ in 0..3 {
        let root = world.fire(0.0, 0.0).effect.unwrap();
        let quad = part(world.graph(), root, "Mark");
        assert!(world.material_of(quad).data_ref().unbind("diffuseTexture").is_some());
    }
}
