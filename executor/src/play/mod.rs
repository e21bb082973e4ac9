//! Adds a walker, weapons and a HUD to whatever scene it is given.

mod hud;
mod input;
mod session;
mod walker;
mod weapons;

use crate::{open_io::OpenIo, rig::Display, stage};
use anyhow::{ensure, Result};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    engine::{executor::Executor, GraphicsContextParams},
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext},
    window::WindowAttributes,
};
use fyrox_impacts::Impacts;
use session::Session;
use std::{cell::RefCell, fmt, path::PathBuf, rc::Rc, sync::Arc};

#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// The scene or model to play. The editor's Play button passes this.
    #[arg(long = "override-scene", visible_alias = "scene", value_name = "SCENE", default_value = crate::RANGE)]
    pub scene: PathBuf,
    #[command(flatten)]
    pub stage: stage::Options,
}

/// Opens a window, and plays until it is closed.
pub fn run(options: Options) -> Result<()> {
    ensure!(options.scene.is_file(), "there is no file at {}", options.scene.display());
    let plugin = options.stage.plugin()?.with_sound();
    let window_attributes = WindowAttributes::default()
        .with_title(format!("Impacts: {}", options.scene.display()))
        .with_inner_size(LogicalSize::new(1280, 720));
    let graphics = GraphicsContextParams { window_attributes, ..Default::default() };
    let mut executor = Executor::from_params(Some(Display::open()?.0), graphics);
    executor.resource_manager.state().set_resource_io(Arc::new(OpenIo));

    let failure = Rc::default();
    let game = Game {
        options,
        impacts: plugin.impacts().clone(),
        session: None,
        failure: Rc::clone(&failure),
    };
    executor.add_plugin(plugin);
    executor.add_plugin(PlayTest(game));
    executor.run();
    failure.take().map_or(Ok(()), Err)
}

struct Game {
    options: Options,
    impacts: Impacts,
    session: Option<Session>,
    failure: Rc<RefCell<Option<anyhow::Error>>>,
}

#[derive(Visit, Reflect)]
#[reflect(non_cloneable)]
struct PlayTest(
    #[visit(skip)]
    #[reflect(hidden)]
    Game,
);

impl fmt::Debug for PlayTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("PlayTest")
    }
}

impl Plugin for PlayTest {
    fn init(&mut self, _scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        let game = &mut self.0;
        match Session::start(&game.options, game.impacts.clone(), &mut context) {
            Ok(session) => game.session = Some(session),
            Err(error) => {
                game.failure.replace(Some(error));
                context.loop_controller.exit();
            }
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // The engine watches the project's files but never acts on it. This makes edits live.
        context.resource_manager.state().process_filesystem_events();
        if let Some(session) = &mut self.0.session {
            session.update(context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        if let Some(session) = &mut self.0.session {
            session.input.handle(event, context.graphics_context);
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if let Some(session) = &mut self.0.session {
            session.watch_frame_rate(context.graphics_context);
        }
        Ok(())
    }
}
