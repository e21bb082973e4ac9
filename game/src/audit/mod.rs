//! Finds what a valid registry, or a scene's markers, would get wrong in a game.

mod assets;
mod claims;

use crate::{same_id, AssetRef, DecalEntry, RegistryData, Setting, SurfaceMarker};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use strum_macros::Display;

/// Something that an author should look at.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// What has the field.
    pub place: Place,
    /// The field as the file spells it, such as `decals[1].texture`.
    pub field: String,
    /// What is wrong, and where.
    pub message: String,
}

/// How bad a [`Problem`] is. Errors order first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    /// Something that was authored will not happen.
    Error,
    /// It works, but probably not as meant.
    Warning,
}

/// Where a [`Problem`] is. Numbers are places in the registry's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The top level of the registry.
    Registry,
    /// A surface.
    Surface(usize),
    /// A surface, and one of its override rows.
    Row(usize, usize),
    /// A cue.
    Cue(usize),
    /// The [`SurfaceMarker`] on a node.
    Marker(Handle<Node>),
}

/// What a surface or a row leaves.
struct Leavings<'a> {
    place: Place,
    decals: &'a [DecalEntry],
    effect: Option<&'a AssetRef>,
    cue: &'a Setting<String>,
}

struct Audit<'a> {
    registry: &'a RegistryData,
    found: Vec<Problem>,
}

impl RegistryData {
    /// Everything that is wrong with the registry, errors first. It loads the assets to see them.
    ///
    /// ```no_run
    /// # use fyrox::{asset::manager::ResourceManager, core::futures::executor::block_on};
    /// # fn check(registry: &fyrox_impacts::RegistryData, resources: &ResourceManager) {
    /// for problem in block_on(registry.problems(resources)) {
    ///     println!("{}: {}", problem.severity, problem.message);
    /// }
    /// # }
    /// ```
    pub async fn problems(&self, resources: &ResourceManager) -> Vec<Problem> {
        let mut audit = Audit { registry: self, found: Vec::new() };
        if let Err(error) = self.validate() {
            audit.report(Severity::Error, Place::Registry, &error.field, &error.to_string());
        }
        if self.default_surface.is_none() {
            let what = "there is no default surface, so hits that match nothing leave nothing";
            audit.report(Severity::Warning, Place::Registry, "default_surface", what);
        }
        audit.assets(resources).await;
        audit.claims();
        audit.cues();
        audit.found.sort_by_key(|problem| problem.severity);
        audit.found
    }

    /// The markers of a scene that name no surface of this registry.
    pub fn marker_problems(&self, graph: &Graph) -> Vec<Problem> {
        let ids = self.ids();
        let problems = graph.pair_iter().filter_map(|(handle, node)| {
            let id = &*node.try_get_script::<SurfaceMarker>()?.surface;
            (!id.trim().is_empty() && ids.get(id).is_none()).then(|| Problem {
                severity: Severity::Error,
                place: Place::Marker(handle),
                field: "surface".to_owned(),
                message: format!("marker on {:?}: no surface has the id {id:?}", node.name()),
            })
        });
        problems.collect()
    }

    fn leavings(&self) -> impl Iterator<Item = Leavings<'_>> {
        self.surfaces.iter().enumerate().flat_map(|(index, s)| {
            let rows = s.overrides.iter().enumerate();
            let rows =
                rows.map(move |(row, r)| (Place::Row(index, row), &r.decals, &r.effect, &r.cue));
            let own = (Place::Surface(index), &s.decals, &s.effect, &s.cue);
            std::iter::once(own).chain(rows).map(|(place, decals, effect, cue)| Leavings {
                place,
                decals: decals.get().map_or(&[], Vec::as_slice),
                effect: effect.get(),
                cue,
            })
        })
    }
}

impl Audit<'_> {
    fn report(&mut self, severity: Severity, place: Place, field: &str, what: &str) {
        let message = match self.name_of(place) {
            Some(name) => format!("{name}: {what}"),
            None => what.to_owned(),
        };
        self.found.push(Problem { severity, place, field: field.to_owned(), message });
    }

    fn name_of(&self, place: Place) -> Option<String> {
        let RegistryData { surfaces, cues, .. } = self.registry;
        Some(match place {
            Place::Surface(index) => surfaces.get(index)?.id.clone(),
            Place::Row(index, row) => {
                let surface = surfaces.get(index)?;
                format!("{}, {} row", surface.id, surface.overrides.get(row)?.class)
            }
            Place::Cue(index) => format!("cue {}", cues.get(index)?.id),
            Place::Registry | Place::Marker(_) => return None,
        })
    }

    fn cues(&mut self) {
        let cues = &self.registry.cues;
        for Leavings { place, cue, .. } in self.registry.leavings() {
            let what = match cue.get() {
                Some(id) if id.trim().is_empty() => "the cue's id is empty".to_owned(),
                // A game with sound of its own lists no cues, and only listens for their ids.
                Some(id) if !cues.is_empty() && !cues.iter().any(|cue| same_id(&cue.id, id)) => {
                    format!("no cue has the id {id:?}, so the sound player plays nothing")
                }
                _ => continue,
            };
            self.report(Severity::Warning, place, "cue", &what);
        }
        for (index, _) in cues.iter().enumerate().filter(|(_, cue)| cue.clips.is_empty()) {
            self.report(Severity::Warning, Place::Cue(index), "clips", "it has no clips");
        }
    }
}
