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

mod moves;

use fyrox_impacts::ImpactPlugin;
use fyroxed_base::Editor;

/// Registers the scripts and the `.surfaces` resource, and keeps registries pointing at assets
/// that are moved or renamed.
///
/// An editor without this opens scenes with no markers, and saves them that way.
pub fn install(editor: &mut Editor) {
    editor.add_game_plugin(ImpactPlugin::default());
    editor.add_editor_plugin(moves::MoveFollower::default());
}
