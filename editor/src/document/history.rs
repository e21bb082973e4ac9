//! Undo and redo. It is the document's own, since a scene's would end with the scene's tab.

use fyrox_impacts::{RegistryData, SurfaceClass};
use std::ops::Range;

/// A surface's change of id.
#[derive(Clone, Debug)]
pub(crate) struct Rename {
    pub from: String,
    pub to: String,
}

/// The other side of an edit. Swapping it in gives the step back.
struct Step {
    name: String,
    rename: Option<Rename>,
    /// Has only the surfaces that stand in for `changed`.
    other: RegistryData,
    changed: Range<usize>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn undo_name(&self) -> Option<&str> {
        Some(&self.done.last()?.name)
    }

    pub fn redo_name(&self) -> Option<&str> {
        Some(&self.undone.last()?.name)
    }

    pub fn record(
        &mut self,
        name: String,
        rename: Option<Rename>,
        old: &RegistryData,
        new: &RegistryData,
    ) {
        let (before, after) = (&old.surfaces, &new.surfaces);
        let is_same = |(a, b): &(&SurfaceClass, &SurfaceClass)| a == b;
        let head = before.iter().zip(after).take_while(is_same).count();
        let tails = before[head..].iter().rev().zip(after[head..].iter().rev());
        let tail = tails.take_while(is_same).count();
        let other = RegistryData {
            surfaces: before[head..before.len() - tail].to_vec(),
            default_surface: old.default_surface.clone(),
            cues: old.cues.clone(),
            ..*old
        };
        self.done.push(Step { name, rename, other, changed: head..after.len() - tail });
        self.undone.clear();
    }

    pub fn undo(&mut self, data: &mut RegistryData) -> Option<Rename> {
        travel(&mut self.done, &mut self.undone, data)
    }

    pub fn redo(&mut self, data: &mut RegistryData) -> Option<Rename> {
        travel(&mut self.undone, &mut self.done, data)
    }
}

fn travel(from: &mut Vec<Step>, to: &mut Vec<Step>, data: &mut RegistryData) -> Option<Rename> {
    let mut step = from.pop()?;
    let mut surfaces = std::mem::take(&mut data.surfaces);
    let incoming = std::mem::take(&mut step.other.surfaces);
    let arrived = step.changed.start..step.changed.start + incoming.len();
    data.surfaces = surfaces.splice(step.changed, incoming).collect();
    std::mem::swap(data, &mut step.other);
    data.surfaces = surfaces;

    let rename = step.rename.map(|Rename { from, to }| Rename { from: to, to: from });
    to.push(Step { changed: arrived, rename: rename.clone(), ..step });
    rename
}
