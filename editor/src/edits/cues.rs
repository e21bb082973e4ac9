//! Changes to the list of cues.

use crate::model::Model;
use fyrox_impacts::{same_id, Cue, RegistryData, Setting};

impl Model {
    pub fn add_cue(&mut self, id: &str) {
        let cue = Cue { id: id.trim().to_owned(), ..Cue::default() };
        if self.edit(format!("add cue {}", cue.id), |data| data.cues.push(cue)) {
            self.selection.cue = self.data().cues.len().saturating_sub(1);
        }
    }

    /// Surfaces go on publishing its id, which the game may listen for.
    pub fn delete_cue(&mut self) {
        let index = self.selection.cue;
        if let Some(cue) = self.data().cues.get(index) {
            self.edit(format!("delete cue {}", cue.id), |data| _ = data.cues.remove(index));
        }
    }

    pub fn rename_cue(&mut self, index: usize, id: &str) {
        let id = id.trim();
        self.edit("rename a cue", |data| {
            if let Some(cue) = data.cues.get_mut(index) {
                let old = std::mem::replace(&mut cue.id, id.to_owned());
                uses(data, &old).for_each(|named| *named = id.to_owned());
            }
        });
    }
}

/// Each place where a surface or a row names a cue.
pub(super) fn uses<'a>(
    data: &'a mut RegistryData,
    id: &'a str,
) -> impl Iterator<Item = &'a mut String> {
    let settings = data.surfaces.iter_mut().flat_map(|surface| {
        surface.overrides.iter_mut().map(|row| &mut row.cue).chain([&mut surface.cue])
    });
    settings.filter_map(Setting::get_mut).filter(move |named| same_id(named, id))
}
