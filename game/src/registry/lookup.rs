//! Finding things in a registry by id. Hits do not: they read compiled tables.

use super::{OverrideRow, RegistryData, SurfaceClass};
use crate::{name::IdMap, same_id, tables::SurfaceIndex};

impl RegistryData {
    /// The surface with this id or alias.
    pub fn surface(&self, id: &str) -> Option<&SurfaceClass> {
        self.surfaces.iter().find(|surface| surface.answers_to(id))
    }

    /// A surface, and then its bases from the nearest.
    pub fn lineage<'a>(&'a self, surface: &'a SurfaceClass) -> Vec<&'a SurfaceClass> {
        let lineage = std::iter::successors(Some(surface), |s| self.surface(s.base.as_ref()?));
        // Only a registry that fails validation has a cycle.
        lineage.take(self.surfaces.len() + 1).collect()
    }

    /// Each surface's place, by its id and its aliases.
    pub(crate) fn ids(&self) -> IdMap<SurfaceIndex> {
        let mut ids = IdMap::default();
        for (index, surface) in self.surfaces.iter().enumerate() {
            for id in surface.names() {
                ids.insert_first(id, SurfaceIndex(index));
            }
        }
        ids
    }
}

impl SurfaceClass {
    /// Whether this is its id or one of its aliases.
    pub fn answers_to(&self, id: &str) -> bool {
        self.names().any(|name| same_id(name, id))
    }

    /// Its own row for an impact class.
    pub fn row(&self, class: &str) -> Option<&OverrideRow> {
        self.overrides.iter().find(|row| same_id(&row.class, class))
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.aliases)
    }
}
