//! Changes to the list of surfaces.

use super::{free_name, Lens};
use crate::{document::Rename, model::Model};
use fyrox::fxhash::FxHashSet;
use fyrox_impacts::{same_id, AssetRef, RegistryData, SurfaceClass};

impl Model {
    /// The first surface becomes the default, and the base of later ones.
    pub fn add_surface(&mut self, id: &str) {
        let base = self.data().default_surface.clone();
        let surface = SurfaceClass { base, ..SurfaceClass::new(id.trim()) };
        self.insert_surface(self.data().surfaces.len(), surface);
    }

    /// The copy claims nothing, since the original would win each claim.
    pub fn duplicate_surface(&mut self) {
        let Some(original) = self.surface() else {
            return;
        };
        let copy = SurfaceClass {
            id: free_name(&format!("{} copy", original.id), |id| self.data().surface(id).is_some()),
            aliases: Vec::new(),
            tags: Vec::new(),
            keywords: Vec::new(),
            assets: Vec::new(),
            meshes: Vec::new(),
            folders: Vec::new(),
            ..original.clone()
        };
        self.insert_surface(self.selection.surface + 1, copy);
    }

    /// Its heirs pass to its own base.
    pub fn delete_surface(&mut self) {
        let (index, Some(gone)) = (self.selection.surface, self.surface().cloned()) else {
            return;
        };
        self.edit(format!("delete {}", gone.id), |data| {
            data.surfaces.remove(index);
            repoint(data, &gone, gone.base.as_deref());
        });
    }

    pub fn move_surface(&mut self, places: isize) {
        let from = self.selection.surface;
        let to = from.checked_add_signed(places).filter(|&to| to < self.data().surfaces.len());
        if let Some(to) = to.filter(|&to| self.edit("reorder", |data| data.surfaces.swap(from, to)))
        {
            self.selection.surface = to;
        }
    }

    /// The old id stays as an alias, for the markers of scenes that are not open.
    pub fn rename_surface(&mut self, index: usize, id: &str) {
        let id = id.trim().to_owned();
        let Some(old) = self.data().surfaces.get(index).filter(|old| old.id != id).cloned() else {
            return;
        };
        let rename = Rename { from: old.id.clone(), to: id.clone() };
        self.edit_renaming(format!("rename {}", old.id), Some(rename), |data| {
            repoint(data, &old, Some(&id));
            if let Some(surface) = data.surfaces.get_mut(index) {
                surface.aliases.push(old.id);
                surface.aliases.retain(|alias| !same_id(alias, &id));
                surface.id = id;
            }
        });
    }

    /// Gives the selected surface an empty row for the class, which keeps the class in the file.
    pub fn add_class(&mut self, class: &str) {
        let class = class.trim();
        let is_new = !self.classes().iter().any(|known| same_id(known, class));
        if is_new
            && !Lens::surface(self.selection.surface).row(class).edit(self, "add a class", |_| ())
        {
            return;
        }
        if let Some(known) = self.classes().into_iter().find(|known| same_id(known, class)) {
            self.selection.class = known;
        }
    }

    /// Moves claims on these assets and mesh names to one surface.
    pub fn assign(&mut self, id: &str, assets: Vec<AssetRef>, meshes: Vec<String>) -> bool {
        let key = |name: &str| name.trim().to_lowercase();
        let paths: FxHashSet<_> = assets.iter().map(|a| key(&a.path())).collect();
        let names: FxHashSet<_> = meshes.iter().map(|name| key(name)).collect();
        self.edit(format!("assign to {id}"), |data| {
            for surface in &mut data.surfaces {
                surface.assets.retain(|asset| !paths.contains(&key(&asset.path())));
                surface.meshes.retain(|name| !names.contains(&key(name)));
            }
            if let Some(surface) = data.surfaces.iter_mut().find(|surface| surface.answers_to(id)) {
                surface.assets.extend(assets);
                surface.meshes.extend(meshes);
            }
        })
    }

    fn insert_surface(&mut self, index: usize, surface: SurfaceClass) {
        let is_added = self.edit(format!("add {}", surface.id), |data| {
            if data.surfaces.is_empty() {
                data.default_surface = Some(surface.id.clone());
            }
            data.surfaces.insert(index, surface);
        });
        if is_added {
            self.selection.search.clear();
            self.select_surface(index);
        }
    }
}

/// Makes the default and the bases that name `old` name `new`.
fn repoint(data: &mut RegistryData, old: &SurfaceClass, new: Option<&str>) {
    let bases = data.surfaces.iter_mut().map(|surface| &mut surface.base);
    for id in bases.chain([&mut data.default_surface]) {
        if id.as_ref().is_some_and(|id| old.answers_to(id)) {
            *id = new.map(str::to_owned);
        }
    }
}
