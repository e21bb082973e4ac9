//! A typed registry names assets by path alone, so a move has to be written into its text.

use crate::{document::replace, project::is_registry};
use fyrox::{
    core::{log::Log, uuid::Uuid},
    engine::ApplicationLoopController,
};
use fyrox_impacts::{AssetRef, RegistryData};
use fyroxed_base::{plugin::EditorPlugin, Editor};
use std::{
    collections::{BTreeMap, HashMap},
    error::Error,
    path::{Path, PathBuf},
};

/// From an asset's old path to its new one.
type Moves = HashMap<PathBuf, PathBuf>;

#[derive(Default)]
pub(crate) struct MoveFollower {
    /// The project's assets as they were at the last update.
    index: BTreeMap<Uuid, PathBuf>,
    /// Also of assets that have left the index: a move can show as a removal, then an arrival.
    last_paths: HashMap<Uuid, PathBuf>,
}

impl EditorPlugin for MoveFollower {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let index = editor.engine.resource_manager.state().resource_registry.clone();
        match index.lock().inner() {
            current if *current == self.index => return,
            current => self.index.clone_from(current),
        }
        let moved = self.index.iter().filter_map(|(&id, path)| {
            let old = self.last_paths.insert(id, path.clone())?;
            // A file copied with its `.meta` takes over the id, but the original has not moved.
            (old != *path && !old.exists()).then(|| (old, path.clone()))
        });
        let moves: Moves = moved.collect();
        if moves.is_empty() {
            return;
        }
        for registry in self.index.values().filter(|path| is_registry(path)) {
            if let Err(error) = follow(registry, &moves) {
                Log::err(format!("{} cannot follow moved assets: {error}", registry.display()));
            }
        }
    }
}

fn follow(registry: &Path, moves: &Moves) -> Result<(), Box<dyn Error>> {
    let moved = |asset: &AssetRef| Some(asset.moved_to(moves.get(Path::new(&asset.path()))?));
    let contents = std::fs::read(registry)?;
    if let Some(text) = RegistryData::repoint(&contents, moved)? {
        if !replace(registry, &contents, text.as_bytes())? {
            return Err("it is being changed by something else".into());
        }
        Log::info(format!("{} now names the moved assets.", registry.display()));
    }
    Ok(())
}
