use crate::{
    batch::Sprite,
    pool::{Prefab, Role},
    stores::Stores,
    DecalEntry, Finish, Skip,
};
use fyrox::{core::color::Color, resource::texture::Texture};
use std::sync::Arc;

/// An entry of a decal list, with its assets requested.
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
    pub finish: Option<Finish>,
}

impl Variant {
    pub fn new(entry: &DecalEntry, stores: &mut Stores) -> Self {
        let look = match entry {
            DecalEntry::Prefab(asset) => return Self::Prefab(Prefab::request(asset, stores)),
            DecalEntry::Batched(look) => look,
        };
        let Some(color) = stores.request::<Texture>(&look.texture) else {
            return Self::Unusable;
        };
        let normal = look.normal.as_ref().and_then(|n| stores.request::<Texture>(n));
        Self::Batched(BatchedLook {
            sprite: stores.atlas.sprite(color, normal),
            tints: (look.tint.0, look.tint_to.unwrap_or(look.tint).0),
            finish: look.finish,
        })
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
