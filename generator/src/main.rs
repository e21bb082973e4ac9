//! Writes the starter pack's textures, sounds and prefabs, and the range. Run it from the
//! repository's root. Assets that exist keep their ids.

mod canvas;
mod decals;
mod prefabs;
mod project;
mod range;
mod shapes;
mod sounds;
mod walls;

use anyhow::{ensure, Result};
use fyrox::core::log::Log;
use project::Project;
use std::path::Path;

fn main() -> Result<()> {
    ensure!(Path::new(executor::STARTER_REGISTRY).is_file(), "run this from the repository's root");
    Log::set_log_info(false);
    decals::write()?;
    walls::write()?;
    sounds::write()?;
    let project = Project::open()?;
    prefabs::write(&project)?;
    range::write(&project)
}
