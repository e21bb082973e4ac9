use super::{is_default, AssetRef, DecalEntry, Setting, Space, Spin, Wrap};
use serde::{Deserialize, Serialize};

/// A kind of surface: how to recognise it, and what a hit leaves on it.
///
/// Fields from `decals` on are inherited from `base` where they are unset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurfaceClass {
    /// The name that markers, hits and cue events use.
    pub id: String,
    /// Former ids, which still find this surface.
    #[serde(skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    /// The surface that supplies what this one leaves unset.
    #[serde(skip_serializing_if = "is_default")]
    pub base: Option<String>,

    /// Node tags that mean this surface.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Parts of the name of a material file, diffuse texture, mesh node or model file.
    #[serde(skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// Materials, diffuse textures and models that are this surface, whatever their names.
    #[serde(skip_serializing_if = "is_default")]
    pub assets: Vec<AssetRef>,
    /// Whole names of mesh nodes that are this surface.
    #[serde(skip_serializing_if = "is_default")]
    pub meshes: Vec<String>,
    /// Folders whose materials, diffuse textures and models are this surface.
    #[serde(skip_serializing_if = "is_default")]
    pub folders: Vec<String>,

    /// The decals to pick from. An empty list leaves none.
    #[serde(skip_serializing_if = "is_default")]
    pub decals: Setting<Vec<DecalEntry>>,
    /// The prefab to spawn at the point.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Setting<AssetRef>,
    /// The id of the audio cue to publish.
    #[serde(skip_serializing_if = "is_default")]
    pub cue: Setting<String>,
    /// The decal's longer side in metres. Unset, it is 0.1, or a prefab's own.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<f32>,
    /// The least and greatest random factor on the size. Unset, both are 1.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<(f32, f32)>,
    /// Seconds until a decal is gone. Unset, there is no limit, or a prefab's own.
    #[serde(skip_serializing_if = "is_default")]
    pub lifetime: Setting<f32>,
    /// How much of a decal may hang over an edge, from 0 to 0.5 (no test). Unset, it is 0.25.
    #[serde(skip_serializing_if = "is_default")]
    pub allowed_edge_overlap: Option<f32>,
    /// How decals are turned. Unset, at random.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: Option<Spin>,
    /// When batched decals bend round corners. Unset, for blasts.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: Option<Wrap>,
    /// How many decals may lie on one spot before the oldest of them goes. Unset, any number.
    #[serde(skip_serializing_if = "is_default")]
    pub stack_limit: Setting<u32>,
    /// Whether newer decals wear these away. Unset, they do.
    #[serde(skip_serializing_if = "is_default")]
    pub weathering: Option<bool>,
    /// What decals are fixed to. Unset, their receiver.
    #[serde(skip_serializing_if = "is_default")]
    pub space: Option<Space>,
    /// Instances of each decal prefab to make ahead; effects get a quarter, at least 4. Unset, 16.
    #[serde(skip_serializing_if = "is_default")]
    pub initial_pool_size: Option<u32>,
    /// What particular impact classes do differently.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: Vec<OverrideRow>,
}

impl SurfaceClass {
    /// A surface with nothing set but its id.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    pub(super) fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetRef> {
        let rows = self.overrides.iter_mut();
        let rows = rows.map(|row| (&mut row.decals, &mut row.effect));
        let own = std::iter::once((&mut self.decals, &mut self.effect));
        let responses = own.chain(rows).flat_map(|(decals, effect)| {
            let decals = decals.get_mut().into_iter().flatten();
            decals.flat_map(DecalEntry::assets_mut).chain(effect.get_mut())
        });
        responses.chain(&mut self.assets)
    }
}

/// What one impact class does differently on a surface. Unset fields fall through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OverrideRow {
    /// The impact class.
    pub class: String,
    /// Replaces the decal list.
    #[serde(skip_serializing_if = "is_default")]
    pub decals: Setting<Vec<DecalEntry>>,
    /// Replaces the effect.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Setting<AssetRef>,
    /// Replaces the cue.
    #[serde(skip_serializing_if = "is_default")]
    pub cue: Setting<String>,
    /// Multiplies the size.
    #[serde(skip_serializing_if = "is_default")]
    pub size_multiplier: Option<f32>,
    /// Multiplies the lifetime.
    #[serde(skip_serializing_if = "is_default")]
    pub lifetime_multiplier: Option<f32>,
    /// Replaces the range of the random factor on the size.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<(f32, f32)>,
    /// Replaces the edge overlap.
    #[serde(skip_serializing_if = "is_default")]
    pub allowed_edge_overlap: Option<f32>,
    /// Replaces the spin.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: Option<Spin>,
    /// Replaces the wrap.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: Option<Wrap>,
}

impl OverrideRow {
    /// A row that changes nothing yet.
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into(), ..Self::default() }
    }
}
