//! Writes down a scene's decals.

use super::decals::{Decals, Form};
use crate::{
    batch::{Cutout, Sprite},
    save::{AssetIndex, Record, Save, SavedCutout, SavedDecal, SavedForm},
};
use fyrox::{asset::untyped::UntypedResource, fxhash::FxHashMap};
use std::sync::Arc;

/// Gives each asset one place in the save.
#[derive(Default)]
struct AssetList {
    assets: Vec<UntypedResource>,
    places: FxHashMap<u64, AssetIndex>,
}

impl AssetList {
    fn place(&mut self, asset: &UntypedResource) -> AssetIndex {
        *self.places.entry(asset.key()).or_insert_with(|| {
            self.assets.push(asset.clone());
            AssetIndex(self.assets.len() - 1)
        })
    }
}

impl Decals {
    /// `None` if there is nothing to keep.
    pub fn save(&mut self) -> Option<Save> {
        if !self.is_saved || (self.ledger.iter().next().is_none() && !self.has_own_limits) {
            return None;
        }
        let (mut assets, mut cutouts) = (AssetList::default(), Vec::new());
        let mut entries: Vec<_> = self.ledger.iter().collect();
        entries.sort_unstable_by_key(|&(id, _)| id);
        let mut decals = Vec::with_capacity(entries.len());
        for &(id, entry) in &entries {
            let form = match entry.body.form {
                Form::Batched(ref receivers) => {
                    SavedForm::Batched(Vec::with_capacity(receivers.len()))
                }
                Form::Prefab(key) => match self.prefabs.placements.get(key) {
                    Some((prefab, placement)) => {
                        SavedForm::Prefab(assets.place(prefab), *placement)
                    }
                    None => SavedForm::Placed(self.ledger.alpha(id)?),
                },
            };
            let (standing, anchor) = (entry.standing(), entry.body.anchor);
            decals.push(SavedDecal {
                standing,
                anchor,
                form,
                stacks: Vec::new(),
                characters: Vec::new(),
            });
        }
        let mut by_id: FxHashMap<_, _> =
            entries.iter().map(|&(id, _)| id).zip(&mut decals).collect();

        let mut numbers = FxHashMap::default();
        let number = |sprite: &Arc<Sprite>| {
            *numbers.entry(Arc::as_ptr(sprite)).or_insert_with(|| {
                let Cutout { ref maps, sheet, frame, ages } = sprite.cutout;
                let maps = maps.each_ref().map(|map| Some(assets.place(map.as_ref()?)));
                cutouts.push(SavedCutout { maps, sheet, frame, ages });
                cutouts.len() - 1
            })
        };
        self.batches.pieces(number, |id, piece| {
            if let Some(SavedDecal { form: SavedForm::Batched(pieces), .. }) = by_id.get_mut(&id) {
                pieces.push(piece);
            }
        });
        for (id, tenancy) in self.stacks.tenancies() {
            by_id.entry(id).and_modify(|decal| decal.stacks.push(tenancy));
        }
        for (id, mark) in self.characters.marks() {
            by_id.entry(id).and_modify(|decal| decal.characters.push(mark));
        }

        let record = Record {
            limits: self.limits,
            has_own_limits: self.has_own_limits,
            clocks: self.ledger.clocks(),
            cutouts,
            decals,
        };
        Some(Save { assets: assets.assets, record })
    }
}
