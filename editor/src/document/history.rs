//! Undo and redo. It is the document's own, since a scene's would end with the scene's tab.

use super::difference::Difference;
use fyrox_impacts::RegistryData;

/// A surface's change of id.
#[derive(Clone, Debug)]
pub(crate) struct Rename {
    pub from: String,
    pub to: String,
}

struct Step {
    name: String,
    rename: Option<Rename>,
    difference: Difference,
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

    pub fn record(&mut self, name: String, rename: Option<Rename>, way_back: Difference) {
        self.done.push(Step { name, rename, difference: way_back });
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
    step.difference.swap(data);
    let rename = step.rename.map(|Rename { from, to }| Rename { from: to, to: from });
    to.push(Step { rename: rename.clone(), ..step });
    rename
}
