//! Names that two surfaces both claim, and claims that are blank.

use super::{Audit, Place, Severity};
use crate::{name::IdMap, registry::normalize_path, AssetRef, SurfaceClass};

impl Audit<'_> {
    pub(super) fn claims(&mut self) {
        self.claims_in("keywords", "keyword", |s| s.keywords.clone());
        self.claims_in("tags", "tag", |s| s.tags.clone());
        self.claims_in("meshes", "mesh name", |s| s.meshes.clone());
        self.claims_in("folders", "folder", |s| {
            s.folders.iter().map(|f| normalize_path(f)).collect()
        });
        self.claims_in("assets", "asset", |s| s.assets.iter().map(AssetRef::path).collect());
    }

    fn claims_in(&mut self, field: &str, noun: &str, list: impl Fn(&SurfaceClass) -> Vec<String>) {
        let mut owners = IdMap::default();
        for (index, surface) in self.registry.surfaces.iter().enumerate() {
            for claim in list(surface) {
                owners.insert_first(&claim, &surface.id);
                let what = match owners.get(&claim) {
                    _ if claim.trim().is_empty() => format!("an empty {noun} matches nothing"),
                    Some(&first) if *first != surface.id => {
                        format!("the {noun} {claim:?} is claimed by {first:?} too, which wins")
                    }
                    _ => continue,
                };
                self.report(Severity::Warning, Place::Surface(index), field, &what);
            }
        }
    }
}
