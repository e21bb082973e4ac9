//! The ways in: scripts, script messages, other plugins, and the engine's own executor.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder, Scene},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_impacts::{
    listen_for_cues, CueEvent, DecalKind, Footstep, Hit, ImpactContext, ImpactPlugin, Impacts,
    Report, Skip,
};
use fyrox_impacts_tests::{logs::Logs, scratch, v, World};
use std::sync::mpsc::{channel, Sender};

/// Fires once on start, and once more at each cue of that first shot.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f7b2c18-94de-4a51-b6c0-d8e5a7f10293")]
struct Gun {
    target: Handle<Node>,
    #[visit(skip)]
    #[reflect(hidden)]
    reports: Vec<Report>,
    cues: u32,
}

impl ScriptTrait for Gun {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        listen_for_cues(ctx);
        self.reports.push(ctx.impact(Hit::near(self.target, v(0.0, 0.0, -0.1)).class("first")));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let cue = message.downcast_ref::<CueEvent>().expect("only cues are sent");
        self.cues += 1;
        if cue.class.as_deref() == Some("first") {
            self.reports.push(ctx.impact(Hit::at(cue.collider, cue.point, cue.normal)));
        }
        Ok(())
    }
}

fn add_gun(world: &mut World) -> Handle<Node> {
    let gun = Gun { target: world.wall().collider, ..Gun::default() };
    let node = PivotBuilder::new(BaseBuilder::new().with_script(gun)).build(world.graph());
    world.run(1.0 / 60.0);
    node.to_base()
}

#[test]
fn scripts_and_their_messages_can_fire_and_hear_cues_in_the_same_tick() {
    let mut world = World::plain(r#"cue: "tick""#);
    let node = add_gun(&mut world);
    let gun = world.graph()[node].try_get_script::<Gun>().unwrap().clone();
    assert!(gun.reports.iter().all(|report| report.decal.is_ok()));
    assert_eq!((gun.reports.len(), gun.cues, world.counts().total()), (2, 2, 2));
}

#[test]
fn cues_make_no_log_noise_before_a_listener_comes_or_after_it_goes() {
    let (mut world, logs) = (World::plain(r#"cue: "unheard""#), Logs::listen());
    let fire = |world: &mut World| {
        world.fire(0.0, 0.0).cue.unwrap();
        world.sync();
    };
    world.wall();
    drop(world.rig.impacts.subscribe());
    fire(&mut world);
    let deleted = add_gun(&mut world);
    world.graph().remove_node(deleted);
    world.sync();
    fire(&mut world);
    let stripped = add_gun(&mut world);
    world.graph()[stripped].remove_all_scripts();
    world.sync();
    world.sync();
    fire(&mut world);
    assert_eq!(logs.count("unheard"), 0);
}

#[test]
fn with_no_plugin_every_call_does_nothing() {
    let mut world = World::new(None, scratch::folder());
    let node = add_gun(&mut world);
    assert_eq!(
        world.graph()[node].try_get_script::<Gun>().unwrap().reports,
        [Skip::NoPlugin.into()]
    );
    let report = Impacts::of(world.resources())
        .footstep(world.scene_mut(), Footstep::below(Vector3::zeros()));
    assert_eq!((report, world.graph().node_count()), (Skip::NoPlugin.into(), 5));
}

#[test]
fn adding_the_plugin_twice_is_harmless() {
    let mut world = World::plain("");
    world.rig.engine.add_plugin(ImpactPlugin::default());
    let node = add_gun(&mut world);
    assert!(world.graph()[node].try_get_script::<Gun>().unwrap().reports[0].decal.is_ok());
    let (found, target) = (Impacts::of(world.resources()), world.aim(0.0, 0.0));
    assert!(found.impact(world.scene_mut(), Hit::from(&target)).decal.is_ok());
}

/// A game's own plugin: fires when it can, then reports when the decal has gone.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    impacts: Impacts,
    #[visit(skip)]
    #[reflect(hidden)]
    lifetimes: Sender<f32>,
    wall: Handle<Node>,
    fired_at: Option<f32>,
}

impl Plugin for Game {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let scene: &mut Scene = ctx.scenes.iter_mut().next().unwrap();
        let (is_ready, live) = self
            .impacts
            .with(scene, |i| (i.is_ready(), i.counts(DecalKind::Impact).total()))
            .unwrap();
        match self.fired_at {
            None if is_ready => {
                self.impacts.impact(scene, Hit::near(self.wall, v(0.0, 0.0, -0.1))).decal.unwrap();
                self.fired_at = Some(ctx.elapsed_time);
            }
            Some(fired_at) if live == 0 => {
                self.lifetimes.send(ctx.elapsed_time - fired_at).unwrap();
                ctx.loop_controller.exit();
            }
            _ => assert!(ctx.elapsed_time < 60.0, "the plugin never ticked"),
        }
        Ok(())
    }
}

#[test]
fn under_the_real_executor_another_plugin_fires_through_the_handle() {
    let mut world = World::plain("lifetime: 0.25");
    let wall = world.wall().collider;
    let mut executor = Executor::new(None);
    executor.set_resource_hot_reloading_enabled(false);
    executor.set_throttle_threshold(f32::MAX);
    let index = executor.resource_manager.state().resource_registry.clone();
    index.lock().set_path(world.path("@/resources.registry"));
    let (scene, handles) = world.scene_mut().clone_one_to_one();
    executor.scenes.add(scene);

    let plugin = ImpactPlugin::new(world.path("@/1.surfaces"));
    let (sender, lifetimes) = channel();
    let game = Game {
        impacts: plugin.impacts().clone(),
        lifetimes: sender,
        wall: handles.inner()[&wall],
        fired_at: None,
    };
    executor.add_plugin(plugin);
    executor.add_plugin(game);
    executor.run();
    assert!((0.24..0.29).contains(&lifetimes.recv().unwrap()));
}
