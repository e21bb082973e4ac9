//! What a call made, or why it made nothing.

use crate::{DecalId, Name, Resolution};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    scene::node::Node,
};

/// The outcome of a hit or a footstep. Ignoring it is fine.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The surface, and how it was found.
    pub surface: Result<Resolution, Skip>,
    /// The decal.
    pub decal: Result<PlacedDecal, Skip>,
    /// The root of the effect's instance. It is the game's only until the effect ends.
    pub effect: Result<Handle<Node>, Skip>,
    /// The id of the cue that was published.
    pub cue: Result<Name, Skip>,
}

impl From<Skip> for Report {
    fn from(reason: Skip) -> Self {
        Self { surface: Err(reason), decal: Err(reason), effect: Err(reason), cue: Err(reason) }
    }
}

/// A decal as it was at the moment it landed. Vectors are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedDecal {
    /// Names it to [`ImpactSystem`](crate::ImpactSystem) from now on.
    pub id: DecalId,
    /// The mesh or terrain that it lies on, or the collider if that has none.
    pub receiver: Handle<Node>,
    /// The root of its instance, if it is a prefab.
    pub node: Option<Handle<Node>>,
    /// Its place in the list that it was picked from, where a sheet counts as its frames.
    pub variant: usize,
    /// Its longer side in metres.
    pub size: f32,
    /// Its centre.
    pub position: Vector3<f32>,
    /// The way it faces.
    pub normal: Vector3<f32>,
    /// The way the top of its picture points.
    pub up: Vector3<f32>,
    /// Whether its picture is flipped left to right.
    pub mirrored: bool,
    /// Its tint; white for a prefab.
    pub tint: Color,
    /// Whether it was made smaller, or kept off a neighbour, because more than 16,384 triangles
    /// or 128 meshes were within its reach.
    pub is_cut_short: bool,
}

/// Why there is no surface, decal, effect or cue. Converts to a `snake_case` `&'static str`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, strum_macros::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Skip {
    /// The engine has no [`ImpactPlugin`](crate::ImpactPlugin).
    #[error("the impact plugin is not added")]
    NoPlugin,
    /// There is no registry, or it is still loading or broken.
    #[error("no registry is loaded")]
    NoRegistry,
    /// A point, direction, size or setting is not a usable number.
    #[error("the hit holds a number that cannot be used")]
    BadInput,
    /// The rays of a footstep, blast or splatter met nothing.
    #[error("nothing is in reach")]
    NothingThere,
    /// The same foot of the same walker came down less than 0.1 s ago.
    #[error("that foot has just stepped")]
    RepeatedStep,
    /// Nothing matched, and the registry has no default surface.
    #[error("no surface matches and there is no default")]
    NoSurface,
    /// The surface has none of this for the impact class.
    #[error("the surface has none for this impact class")]
    NoneAuthored,
    /// A [`SurfaceMarker`](crate::SurfaceMarker) has `allow_decals` off.
    #[error("a marker forbids decals here")]
    MarkerForbids,
    /// The registry has `fallback_allows_decals` off.
    #[error("the registry forbids decals on fallback hits")]
    FallbackForbids,
    /// The collider is not in the scene.
    #[error("the collider is gone")]
    NoCollider,
    /// The receiver is scaled to nothing, or has no face that looks toward the hit.
    #[error("the receiver has no face to mark")]
    NoFace,
    /// The decal failed the edge test.
    #[error("too close to an edge")]
    OverEdge,
    /// Even at a hundredth of its size, the decal has more than 16,384 triangles within reach.
    #[error("the mesh is too dense for a decal this large")]
    TooDense,
    /// The decal lands by itself once its textures, prefab or receiver are ready.
    #[error("waiting for an asset or a mesh; it lands when they are ready")]
    Pending,
    /// The asset is still loading, and this one will not wait for it.
    #[error("the asset is still loading")]
    StillLoading,
    /// The asset is missing or broken, or is a decal prefab with nothing to show.
    #[error("the asset is missing, broken or empty")]
    MissingAsset,
    /// The [`Limits`](crate::Limits) allow none at all.
    #[error("the limits allow none")]
    NoBudget,
}
