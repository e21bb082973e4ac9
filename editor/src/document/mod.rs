//! An open registry file. Each edit is checked, can be undone, and is saved in the background.

mod comments;
mod difference;
mod file;
mod history;
mod saver;

pub(crate) use file::{create_new, replace};
pub(crate) use history::Rename;

use crate::project;
use difference::Difference;
use file::Stamp;
use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, uuid::Uuid},
};
use fyrox_impacts::{RegistryData, RegistryError};
use history::History;
use saver::{Original, Outcome, Saver};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Why an edit was not made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{}", .0.message)]
    Invalid(#[from] RegistryError),
    #[error("the file cannot be edited until it can be read")]
    Unreadable,
    #[error("the file was changed outside the editor, and has been read again; redo your edit")]
    Outdated,
}

/// What has happened to the file.
pub(crate) enum News {
    /// It was read again, or found unreadable.
    Read,
    /// It changed under an edit, which is in this other file instead.
    SetAside(PathBuf),
    Saved,
}

pub(crate) struct Document {
    path: PathBuf,
    id: Option<Uuid>,
    resources: ResourceManager,
    /// The last good contents, while the file is unreadable.
    data: Arc<RegistryData>,
    /// The version before, which the next is made of.
    spare: Arc<RegistryData>,
    history: History,
    /// `Err` says why the file cannot be read.
    saver: Result<Saver, String>,
    save_error: Option<String>,
    stamp: Option<Stamp>,
}

impl Document {
    pub fn open(path: PathBuf, resources: ResourceManager) -> Self {
        let mut document = Self {
            id: project::id_of(&resources, &path),
            path,
            resources,
            data: Arc::default(),
            spare: Arc::default(),
            history: History::default(),
            saver: Err(String::new()),
            save_error: None,
            stamp: None,
        };
        document.read();
        document
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Each version is at an address of its own.
    pub fn data(&self) -> &Arc<RegistryData> {
        &self.data
    }

    pub fn read_error(&self) -> Option<&str> {
        self.saver.as_ref().err().map(String::as_str)
    }

    pub fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }

    pub fn is_saving(&self) -> bool {
        self.saver.as_ref().is_ok_and(Saver::is_busy)
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    pub fn edit(
        &mut self,
        name: String,
        rename: Option<Rename>,
        change: impl FnOnce(&mut RegistryData),
    ) -> Result<(), Refusal> {
        self.check_file()?;
        let mut edited = self.draft();
        change(&mut edited);
        if let Some(way_back) = Difference::between(&edited, &self.data) {
            edited.validate()?;
            self.history.record(name, rename, way_back);
            self.adopt(edited);
        }
        Ok(())
    }

    /// Gives the rename that markers have to follow, if the step was one.
    pub fn undo(&mut self) -> Result<Option<Rename>, Refusal> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Result<Option<Rename>, Refusal> {
        self.travel(History::redo)
    }

    /// Takes in a finished save.
    pub fn poll(&mut self) -> Option<News> {
        let outcome = self.saver.as_mut().ok()?.poll()?;
        self.save_error = None;
        Some(match outcome {
            Outcome::Saved(stamp) => {
                self.stamp = stamp;
                News::Saved
            }
            Outcome::SetAside(copy) => {
                self.read();
                News::SetAside(copy)
            }
            Outcome::Failed(why) => {
                self.save_error = Some(why);
                News::Saved
            }
        })
    }

    /// Reads the file again if something else has changed or moved it, or retries a failed save.
    pub fn watch(&mut self) -> Option<News> {
        if self.is_saving() {
            return None;
        }
        if self.save_error.is_some() {
            self.save();
            return None;
        }
        let stamp = Stamp::of(&self.path);
        if stamp.is_none() {
            let moved = self.id.and_then(|id| self.resources.uuid_to_resource_path(id));
            if let Some(moved) = moved.filter(|moved| moved.is_file()) {
                self.path = moved;
                self.read();
                return Some(News::Read);
            }
        }
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return None;
        }
        // Something that only touched the file must not cost the history.
        let contents = std::fs::read(&self.path).ok();
        if self.saver.as_ref().is_ok_and(|saver| Some(saver.on_disk()) == contents.as_deref()) {
            return None;
        }
        self.read();
        Some(News::Read)
    }

    /// Waits until every edit is in a file.
    pub fn flush(&mut self) {
        if let Ok(saver) = &mut self.saver {
            saver.wait();
        }
    }

    fn check_file(&mut self) -> Result<(), Refusal> {
        let was_read = self.watch().is_some();
        match &self.saver {
            Err(_) => Err(Refusal::Unreadable),
            Ok(_) if was_read => Err(Refusal::Outdated),
            Ok(_) => Ok(()),
        }
    }

    fn travel(
        &mut self,
        step: fn(&mut History, &mut RegistryData) -> Option<Rename>,
    ) -> Result<Option<Rename>, Refusal> {
        self.check_file()?;
        let mut data = self.draft();
        let rename = step(&mut self.history, &mut data);
        if data != *self.data {
            self.adopt(data);
        }
        Ok(rename)
    }

    /// A copy to edit. Making and freeing a whole one would take most of an edit's time.
    fn draft(&mut self) -> RegistryData {
        let mut draft = Arc::into_inner(std::mem::take(&mut self.spare)).unwrap_or_default();
        if let Some(mut missed) = Difference::between(&draft, &self.data) {
            missed.swap(&mut draft);
        }
        draft
    }

    fn adopt(&mut self, data: RegistryData) {
        self.spare = std::mem::replace(&mut self.data, Arc::new(data));
        self.save();
    }

    fn save(&mut self) {
        if let Ok(saver) = &mut self.saver {
            saver.save(self.data.clone());
        }
    }

    /// Steps from before a change outside would overwrite it, so the history starts anew.
    fn read(&mut self) {
        self.history = History::default();
        self.stamp = Stamp::of(&self.path);
        let path = self.path.display();
        let contents = std::fs::read(&self.path).map_err(|error| format!("{path}: {error}"));
        self.saver = contents.and_then(|contents| {
            let file = Some(self.path.clone());
            let mut data = RegistryData::parse(&contents)
                .map_err(|error| RegistryError { file, ..error }.to_string())?;
            for asset in data.assets_mut().filter(|asset| asset.id().is_some()) {
                block_on(asset.locate(&self.resources));
            }
            self.data = Arc::new(data);
            Ok(Saver::new(self.path.clone(), Original { contents, data: self.data.clone() }))
        });
    }
}
