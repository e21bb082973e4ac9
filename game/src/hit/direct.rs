use crate::{fold::DecalSettings, DecalEntry, Foot, Setting, Space, Spin, Wrap};

/// A decal that game code chooses itself, with no registry and none of its gates.
///
/// The fields mean what those of a [`SurfaceClass`](crate::SurfaceClass) do.
#[derive(Clone, Debug, PartialEq)]
pub struct DirectDecal {
    /// The textures or the prefab.
    pub entry: DecalEntry,
    /// The longer side in metres.
    pub size: Option<f32>,
    /// The least and greatest random factor on the size.
    pub scale: (f32, f32),
    /// Seconds until it is gone.
    pub lifetime: Setting<f32>,
    /// How much of it may hang over an edge, from 0 to 0.5.
    pub allowed_edge_overlap: f32,
    /// How it is turned, unless it is a footprint.
    pub spin: Spin,
    /// When it bends round corners.
    pub wrap: Wrap,
    /// How many may lie on one spot.
    pub stack_limit: Option<u32>,
    /// Whether newer decals wear it away.
    pub weathering: bool,
    /// What it is fixed to.
    pub space: Space,
    /// The foot whose prints are mirrored.
    pub mirrored_foot: Option<Foot>,
}

impl DirectDecal {
    /// A decal with the settings of a surface that sets nothing.
    pub fn new(entry: DecalEntry) -> Self {
        let unset = DecalSettings::default();
        Self {
            entry,
            size: unset.size,
            scale: unset.scale,
            lifetime: unset.lifetime,
            allowed_edge_overlap: unset.overlap,
            spin: unset.spin,
            wrap: unset.wrap,
            stack_limit: unset.stack_limit,
            weathering: unset.weathering,
            space: unset.space,
            mirrored_foot: Some(Foot::Left),
        }
    }

    pub(crate) fn settings(&self) -> DecalSettings {
        DecalSettings {
            size: self.size,
            scale: self.scale,
            lifetime: self.lifetime,
            overlap: self.allowed_edge_overlap,
            spin: self.spin,
            wrap: self.wrap,
            stack_limit: self.stack_limit,
            weathering: self.weathering,
            space: self.space,
            ..DecalSettings::default()
        }
    }
}
