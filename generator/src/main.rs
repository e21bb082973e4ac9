//! Writes the starter pack's textures, sounds and prefabs, and the range. Run it from the
//! repository's root; arguments pick parts. Assets that exist keep their ids.

mod canvas;
mod decals;
mod figure;
mod ground;
mod materials;
mod meshing;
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

type Part = fn() -> Result<()>;

fn main() -> Result<()> {
    ensure!(Path::new(executor::STARTER_REGISTRY).is_file(), "run this from the repository's root");
    Log::set_log_info(false);
    let parts: [(&str, Part); 5] = [
        ("decals", decals::write),
        ("walls", walls::write),
        ("sounds", sounds::write),
        ("prefabs", || prefabs::write(&Project::open()?)),
        ("range", || range::write(&Project::open()?)),
    ];
    let (names, wanted) =
        (parts.map(|(name, _)| name), std::env::args().skip(1).collect::<Vec<_>>());
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "the parts are {names:?}");
    for (_, write) in
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name))
    {
        write()?;
    }
    // Opening the project gives new assets their ids.
    Project::open()?;
    project::copy_pack_to_editor()
}
