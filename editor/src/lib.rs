//! Editor support for `fyrox-impacts`.
//!
//! ```no_run
//! use fyroxed_base::{fyrox::event_loop::EventLoop, Editor};
//!
//! let mut editor = Editor::new(None);
//! fyrox_impacts_editor::install(&mut editor);
//! editor.run(EventLoop::new().unwrap());
//! ```

#![deny(missing_docs)]

// The registry being edited.
mod audit;
mod document;
mod edits;
mod model;
mod moves;
mod project;
mod starter;

// What shows it.
mod dialogs;
mod inspector;
mod level;
mod panels;
mod preview;
mod ui;

// What ties them to the editor.
mod asset_search;
mod plugin;
mod workbench;

pub use starter::write_starter_pack;

use fyrox_impacts::ImpactPlugin;
use fyroxed_base::Editor;

/// Adds the Surfaces, Impact Preview and Scene Surfaces windows to the View menu, registers the
/// scripts and the `.surfaces` resource, and keeps registries pointing at assets that move.
///
/// An editor without this opens scenes with no markers, and saves them that way.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(ImpactPlugin::default());
    editor.add_editor_plugin(moves::MoveFollower::default());
    let workbench = workbench::Workbench::new(editor);
    editor.add_editor_plugin(workbench);
}
