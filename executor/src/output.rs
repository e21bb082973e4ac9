//! Writes the files that a command was asked for.

use anyhow::{ensure, Context, Result};
use serde::Serialize;
use std::path::Path;

pub fn save_json(path: &Path, value: &impl Serialize) -> Result<()> {
    save(path, (serde_json::to_string_pretty(value)? + "\n").as_bytes())
}

pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    ensure!(!path.is_dir(), "{} is a folder", path.display());
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, contents));
    written.with_context(|| format!("{} cannot be written", path.display()))
}
