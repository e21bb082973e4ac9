use super::{AssetRef, Look};
use serde::{Deserialize, Serialize};

/// One entry of a decal list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "games build and match it with no box")]
pub enum DecalEntry {
    /// Textures laid on the receiver's own triangles, with no node of their own.
    Batched(Look),
    /// Pooled instances of a prefab that holds a `Decal` or a quad mesh.
    Prefab(AssetRef),
}

impl DecalEntry {
    pub(super) fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetRef> {
        let (look, prefab) = match self {
            Self::Batched(look) => (Some(look), None),
            Self::Prefab(prefab) => (None, Some(prefab)),
        };
        look.into_iter().flat_map(Look::assets_mut).chain(prefab)
    }
}

/// How a decal is turned about the normal. Footprints always face the way they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spin {
    /// Any angle.
    #[default]
    Random,
    /// The picture's top points up a wall, or along +Z on a floor or ceiling.
    Fixed,
    /// The picture's top points along the hit's direction. Like `Fixed` for a head-on hit.
    AlongDirection,
}

/// What a decal is fixed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    /// It moves, hides and goes with its receiver.
    #[default]
    Receiver,
    /// It stays where it fell.
    World,
}

/// When a batched decal bends round corners, and on to whatever stands within its reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    /// For [`Hit::around`](crate::Hit::around) only.
    #[default]
    Blasts,
    /// For every hit.
    Always,
    /// It stays on faces that look its way, and runs on only across flush seams.
    Never,
}
