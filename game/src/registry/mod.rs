//! The registry: plain data that says what each surface is and what a hit leaves on it.

mod asset;
mod cue;
mod decal;
mod error;
mod format;
mod limits;
mod locate;
mod look;
mod lookup;
pub mod ranges;
mod resource;
mod setting;
mod surface;
mod validate;

pub use asset::AssetRef;
pub use cue::Cue;
pub use decal::{DecalEntry, Space, Spin, Wrap};
pub use error::RegistryError;
pub use format::FormatVersion;
pub use limits::Limits;
pub use look::{Drying, Fading, Finish, Glow, Look, Tint};
pub use resource::{SurfaceRegistry, SurfaceRegistryResource};
pub use setting::Setting;
pub use surface::{OverrideRow, SurfaceClass};

pub(crate) use asset::normalize_path;
pub(crate) use resource::{plugin_of, register, Origin};

use crate::Foot;
use serde::{Deserialize, Serialize};

/// The contents of a `.surfaces` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RegistryData {
    /// The version of the file format.
    pub version: FormatVersion,
    /// The surface of a hit that nothing else answers. With none, such a hit ends quietly.
    #[serde(skip_serializing_if = "is_default")]
    pub default_surface: Option<String>,
    /// Whether hits that fell to the default surface, or carry no class, leave a decal.
    pub fallback_allows_decals: bool,
    /// The foot whose prints are mirrored, so that one picture serves both.
    pub mirrored_foot: Option<Foot>,
    /// The budgets that each scene starts with.
    pub limits: Limits,
    /// The surface classes. Their order breaks ties between equal matches.
    pub surfaces: Vec<SurfaceClass>,
    /// What the optional sound player plays for each cue id.
    #[serde(skip_serializing_if = "is_default")]
    pub cues: Vec<Cue>,
}

impl Default for RegistryData {
    fn default() -> Self {
        Self {
            version: FormatVersion::CURRENT,
            default_surface: None,
            fallback_allows_decals: true,
            mirrored_foot: Some(Foot::Left),
            limits: Limits::default(),
            surfaces: Vec::new(),
            cues: Vec::new(),
        }
    }
}

impl RegistryData {
    /// Every reference to an asset in the registry.
    pub fn assets_mut(&mut self) -> impl Iterator<Item = &mut AssetRef> {
        let clips = self.cues.iter_mut().flat_map(|cue| &mut cue.clips);
        let surfaces = self.surfaces.iter_mut();
        surfaces.flat_map(SurfaceClass::assets_mut).chain(clips)
    }
}

/// Keeps what is unset out of saved files.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
