use crate::{
    batch::{Cutout, Sprite, Style},
    pool::{Prefab, Role},
    stores::Stores,
    DecalEntry, Fading, Skip,
};
use fyrox::{core::color::Color, resource::texture::Texture};
use std::sync::Arc;

/// One thing that an entry of a decal list can show, with its assets requested.
#[derive(Clone)]
pub(crate) enum Variant {
    Batched(BatchedLook),
    Prefab(Prefab),
    Unusable,
}

#[derive(Clone)]
pub(crate) struct BatchedLook {
    pub sprite: Arc<Sprite>,
    pub tints: (Color, Color),
    pub style: Style,
}

impl Variant {
    /// One for each frame of the entry's sheet.
    pub fn all(entry: &DecalEntry, stores: &mut Stores) -> Vec<Self> {
        let look = match entry {
            DecalEntry::Prefab(asset) => return vec![Self::Prefab(Prefab::request(asset, stores))],
            DecalEntry::Batched(look) => look,
        };
        let maps = look.maps().map(|map| stores.request::<Texture>(map?));
        let first = look.maps().iter().position(Option::is_some);
        if first.is_none() {
            // Reports the empty entry.
            stores.request::<Texture>(&look.texture);
        }
        if first.is_none() || first != maps.iter().position(Option::is_some) {
            return vec![Self::Unusable];
        }
        let (columns, rows) = look.sheet.unwrap_or((1, 1));
        let ages = look.glow.is_some() || look.fading == Fading::Erode;
        let frame = |frame| {
            let cutout = Cutout { maps: maps.clone(), sheet: [columns, rows], frame, ages };
            Self::Batched(BatchedLook {
                sprite: stores.atlas.sprite(cutout),
                tints: (look.tint.0, look.tint_to.unwrap_or(look.tint).0),
                style: Style::of(look),
            })
        };
        (0..columns * rows).map(frame).collect()
    }

    /// Whether it can be shown, now or once it has loaded.
    pub fn is_usable(&self, stores: &mut Stores) -> bool {
        let failure = match self {
            Self::Batched(look) => look.sprite.cell().err(),
            Self::Prefab(prefab) => stores.blueprint(prefab, Role::Decal).err(),
            Self::Unusable => Some(Skip::MissingAsset),
        };
        failure != Some(Skip::MissingAsset)
    }
}
