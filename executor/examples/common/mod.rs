//! The game around each example: it runs the range with no window.

use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
};
use fyrox_impacts::{ImpactPlugin, Impacts};

/// Colliders join the ray casts a few frames after their scene is added.
const SETTLING_FRAMES: u32 = 3;

/// Calls `frame` with 0, 1, 2 and so on once the range is ready, until it exits the loop.
pub fn run(frame: fn(&mut PluginContext, u32)) {
    Log::set_log_info(false);
    let mut executor = Executor::new(None);
    executor.add_plugin(ImpactPlugin::new("data/impacts/default.surfaces"));
    executor.add_plugin(Game { frame, ready_frames: 0 });
    executor.run();
}

pub fn level<'a>(ctx: &'a mut PluginContext) -> &'a mut Scene {
    ctx.scenes.iter_mut().next().expect("the range has loaded")
}

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    frame: fn(&mut PluginContext, u32),
    ready_frames: u32,
}

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        ctx.load_scene_or_ui::<Self>("data/range.rgs");
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let impacts = Impacts::of(ctx.resource_manager);
        let is_ready = |scene| impacts.with(scene, |impacts| impacts.is_ready()) == Some(true);
        if ctx.scenes.iter_mut().any(is_ready) {
            self.ready_frames += 1;
            if let Some(frame) = self.ready_frames.checked_sub(SETTLING_FRAMES) {
                (self.frame)(ctx, frame);
            }
        }
        Ok(())
    }
}
