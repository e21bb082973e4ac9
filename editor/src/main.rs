//! Opens the scenes named on the command line, or else the range.

use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use std::{error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let mut scenes: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if scenes.is_empty() {
        scenes.push("data/range.rgs".into());
    }
    if let Some(missing) = scenes.iter().find(|scene| !scene.is_file()) {
        let path = missing.display();
        return Err(format!("there is no scene at {path}; run this from the project's root").into());
    }
    let event_loop = EventLoop::new()?;
    let working_directory = std::env::current_dir()?;
    let mut editor =
        Editor::new(Some(StartupData { working_directory, scenes, named_objects: false }));
    fyrox_impacts_editor::install(&mut editor);
    editor.run(event_loop);
    Ok(())
}
