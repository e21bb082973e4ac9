//! All that the panels show and change.

use crate::{
    audit::Audit,
    document::{Document, News, Refusal, Rename},
    level::LevelState,
    preview::PreviewState,
    project::{self, AssetKind},
    ui::Viewports,
};
use fyrox::{asset::manager::ResourceManager, core::pool::Handle, scene::node::Node};
use fyrox_impacts::{class, same_id, RegistryData, SurfaceClass};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Surfaces,
    Overrides,
    Cues,
    Settings,
    Problems,
}

#[derive(Clone, Copy)]
pub(crate) enum WindowId {
    Surfaces,
    Preview,
    Level,
}

pub(crate) type OnAsset = Rc<dyn Fn(&mut Model, &Path)>;

/// What a panel needs the editor itself for.
pub(crate) enum Request {
    Open(WindowId),
    NewRegistry,
    Browse(Vec<AssetKind>, OnAsset),
    RenameMarkers(Rename),
    Mark(Vec<Handle<Node>>, String),
    Select(Vec<Handle<Node>>),
    SetTestFire(bool),
}

/// Numbers are places in lists.
pub(crate) struct Selection {
    pub tab: Tab,
    pub surface: usize,
    pub class: String,
    pub decal: usize,
    pub cue: usize,
    pub search: String,
    /// The grid's leftmost impact class.
    pub first_column: usize,
    /// The field that is shown whole: a long list of claims, or inherited decals.
    pub expanded: Option<&'static str>,
    /// The field that a problem led to.
    pub field: Option<String>,
}

pub(crate) struct Model {
    pub resources: ResourceManager,
    pub document: Option<Document>,
    pub registries: Vec<PathBuf>,
    pub selection: Selection,
    /// Why the last thing asked for did not happen.
    pub notice: Option<String>,
    pub audit: Audit,
    pub preview: PreviewState,
    pub level: LevelState,
    pub viewports: Viewports,
    pub requests: Vec<Request>,
    /// Counts the changes that panels have to show.
    pub revision: u64,
    /// Stands in while no document is open.
    blank: Arc<RegistryData>,
}

impl Model {
    pub fn new(resources: ResourceManager) -> Self {
        Self {
            resources,
            document: None,
            registries: Vec::new(),
            selection: Selection {
                tab: Tab::default(),
                surface: 0,
                class: class::BULLET.to_owned(),
                decal: 0,
                cue: 0,
                search: String::new(),
                first_column: 0,
                expanded: None,
                field: None,
            },
            notice: None,
            audit: Audit::default(),
            preview: PreviewState::default(),
            level: LevelState::default(),
            viewports: Viewports::default(),
            requests: Vec::new(),
            revision: 0,
            blank: Arc::default(),
        }
    }

    pub fn redraw(&mut self) {
        self.revision += 1;
    }

    /// Each version is at an address of its own.
    pub fn data(&self) -> &Arc<RegistryData> {
        self.document.as_ref().map_or(&self.blank, Document::data)
    }

    pub fn surface(&self) -> Option<&SurfaceClass> {
        self.data().surfaces.get(self.selection.surface)
    }

    pub fn select_surface(&mut self, index: usize) {
        let selection = &mut self.selection;
        (selection.surface, selection.decal, selection.expanded, selection.field) =
            (index, 0, None, None);
    }

    /// The built-in impact classes, then the registry's own.
    pub fn classes(&self) -> Vec<String> {
        let mut classes = class::WEAPONS.to_vec();
        classes.extend([class::FOOTSTEP, class::SPLATTER]);
        for row in self.data().surfaces.iter().flat_map(|surface| &surface.overrides) {
            // Nearly all are spelt as they were before, which is much quicker to tell.
            if !classes.contains(&&*row.class)
                && !classes.iter().any(|known| same_id(known, &row.class))
            {
                classes.push(row.class.trim());
            }
        }
        classes.into_iter().map(str::to_owned).collect()
    }

    pub fn open(&mut self, path: PathBuf) {
        if self.document.as_ref().is_none_or(|open| open.path() != path) {
            self.document = Some(Document::open(path, self.resources.clone()));
            self.selection.search.clear();
            self.select_surface(0);
            self.settle(Ok(None));
        }
    }

    /// Says whether the edit stands. `name` follows the word "Undo".
    pub fn edit(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut RegistryData),
    ) -> bool {
        self.edit_renaming(name.into(), None, change)
    }

    pub fn edit_renaming(
        &mut self,
        name: String,
        rename: Option<Rename>,
        change: impl FnOnce(&mut RegistryData),
    ) -> bool {
        let edited = self.document.as_mut().map(|open| open.edit(name, rename.clone(), change));
        edited.is_some_and(|edited| self.settle(edited.map(|()| rename)))
    }

    pub fn undo(&mut self) {
        if let Some(outcome) = self.document.as_mut().map(Document::undo) {
            self.settle(outcome);
        }
    }

    pub fn redo(&mut self) {
        if let Some(outcome) = self.document.as_mut().map(Document::redo) {
            self.settle(outcome);
        }
    }

    pub fn refuse(&mut self, why: impl std::fmt::Display) {
        self.notice = Some(format!("Not done: {why}."));
        self.redraw();
    }

    /// Takes in finished saves.
    pub fn poll(&mut self) {
        let news = self.document.as_mut().and_then(Document::poll);
        self.hear(news);
    }

    /// Takes in what has happened to the project's files, and opens a registry if none is.
    pub fn watch(&mut self) {
        let news = self.document.as_mut().and_then(Document::watch);
        self.hear(news);
        let registries = project::registries(&self.resources);
        if let Some(latest) =
            self.document.is_none().then(|| project::latest(&registries)).flatten()
        {
            self.open(latest.clone());
        }
        if registries != self.registries {
            self.registries = registries;
            self.redraw();
        }
    }

    fn hear(&mut self, news: Option<News>) {
        match news {
            None => {}
            Some(News::Saved) => self.redraw(),
            Some(News::Read) => self.keep_selection_in_range(),
            Some(News::SetAside(copy)) => {
                self.keep_selection_in_range();
                self.notice = Some(format!(
                    "The file was changed outside the editor, and has been read again. \
                     Your version is kept in {}.",
                    copy.display()
                ));
            }
        }
    }

    fn settle(&mut self, outcome: Result<Option<Rename>, Refusal>) -> bool {
        self.keep_selection_in_range();
        match outcome {
            Ok(rename) => {
                self.requests.extend(rename.map(Request::RenameMarkers));
                (self.notice, self.selection.field) = (None, None);
            }
            Err(refusal) => self.refuse(refusal),
        }
        self.notice.is_none()
    }

    fn keep_selection_in_range(&mut self) {
        let (surfaces, cues) = (self.data().surfaces.len(), self.data().cues.len());
        self.selection.surface = self.selection.surface.min(surfaces.saturating_sub(1));
        self.selection.cue = self.selection.cue.min(cues.saturating_sub(1));
        if !self.classes().contains(&self.selection.class) {
            self.selection.class = class::BULLET.to_owned();
        }
        self.redraw();
    }
}
