//! The names that a level's colliders use, and what each resolves to.

use crate::{
    model::{Model, Request},
    project,
};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_impacts::{Name, NameSource, ScannedPart, Step};
use std::{
    cmp::Reverse,
    path::Path,
    time::{Duration, Instant},
};

/// A run of edits is scanned once, this long after the last.
const SETTLING: Duration = Duration::from_millis(250);

/// What a row of the scan is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Named(NameSource, Name),
    /// Colliders of this name that have no mesh, which only a marker can speak for.
    Bare(Name),
}

pub(crate) struct ScanRow {
    pub subject: Subject,
    pub surface: Option<Name>,
    pub is_unmatched: bool,
    /// That of the first use.
    pub reason: String,
    pub uses: usize,
    /// The meshes, or the bare colliders.
    pub nodes: Vec<Handle<Node>>,
}

#[derive(Default)]
pub(crate) struct LevelState {
    pub has_scene: bool,
    pub is_firing: bool,
    pub shows_colors: bool,
    /// The last test shot in words, each line with whether it went well.
    pub shot: Vec<(String, bool)>,
    pub rows: Vec<ScanRow>,
    pub picked: FxHashSet<Subject>,
    /// When the scan is to be run again.
    due: Option<Instant>,
}

impl LevelState {
    pub fn rescan(&mut self) {
        self.due = Some(Instant::now());
    }

    pub fn is_outdated(&self) -> bool {
        self.due.is_some()
    }

    pub fn toggle(&mut self, subject: &Subject) {
        if !self.picked.remove(subject) {
            self.picked.insert(subject.clone());
        }
    }

    pub fn pick_unmatched(&mut self) {
        self.picked = self
            .rows
            .iter()
            .filter(|row| row.is_unmatched)
            .map(|row| row.subject.clone())
            .collect();
    }

    pub fn picked_rows(&self) -> impl Iterator<Item = &ScanRow> {
        self.rows.iter().filter(|row| self.picked.contains(&row.subject))
    }

    pub(super) fn outdate(&mut self) {
        self.due = Some(Instant::now() + SETTLING);
    }

    pub(super) fn is_due(&mut self) -> bool {
        self.due.take_if(|due| *due <= Instant::now()).is_some()
    }

    pub(super) fn list(&mut self, rows: Vec<ScanRow>) {
        self.rows = rows;
        self.picked = self.picked_rows().map(|row| row.subject.clone()).collect();
    }
}

impl Model {
    /// Names are claimed in the registry. Bare colliders get markers.
    pub fn assign_picked(&mut self, id: &str) {
        let (mut assets, mut meshes, mut bare) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = FxHashSet::default();
        for row in self.level.picked_rows() {
            match &row.subject {
                Subject::Bare(_) => bare.extend(&row.nodes),
                named if !seen.insert(named) => {}
                Subject::Named(NameSource::MeshNode, name) => meshes.push(name.to_string()),
                Subject::Named(_, path) => {
                    assets.push(project::reference(&self.resources, Path::new(&**path)))
                }
            }
        }
        if self.assign(id, assets, meshes) {
            self.requests.push(Request::Mark(bare, id.to_owned()));
            self.level.picked.clear();
        }
    }
}

/// One row for each name and outcome: unmatched first, then the most used.
pub(super) fn rows(graph: &Graph, parts: &[ScannedPart]) -> Vec<ScanRow> {
    let mut rows = Vec::new();
    let mut places: FxHashMap<(Subject, Option<(Name, Step)>), usize> = FxHashMap::default();
    for part in parts {
        let (subject, node) = match part.name.clone() {
            Some((source, name)) => (Subject::Named(source, name), part.mesh),
            None => {
                let name = graph.try_get_node(part.collider).map_or("", |node| node.name());
                (Subject::Bare(name.into()), part.collider)
            }
        };
        let found = part.resolution.as_ref();
        let outcome = found.map(|found| (found.surface.clone(), found.step));
        let place = *places.entry((subject.clone(), outcome)).or_insert_with(|| {
            rows.push(ScanRow {
                subject,
                surface: found.map(|found| found.surface.clone()),
                is_unmatched: part.is_unmatched(),
                reason: found.map_or("nothing matches".to_owned(), |found| found.explain(graph)),
                uses: 0,
                nodes: Vec::new(),
            });
            rows.len() - 1
        });
        if let Some(row) = rows.get_mut(place) {
            row.uses += 1;
            row.nodes.push(node);
        }
    }
    rows.sort_by_key(|row| (!row.is_unmatched, Reverse(row.uses)));
    rows
}
