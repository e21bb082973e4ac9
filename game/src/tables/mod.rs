//! The registry, compiled into what a hit reads.

mod choice;
mod compiler;
mod variant;

pub(crate) use choice::{Choice, Dice};
pub(crate) use compiler::Compiler;
pub(crate) use variant::{BatchedLook, Variant};

use crate::{
    fold::DecalSettings,
    name::IdMap,
    pool::{Prefab, Role},
    resolve::Matcher,
    Cue, Name, RegistryData,
};
use fyrox::asset::untyped::UntypedResource;
use std::sync::Arc;

/// A surface's place in the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SurfaceIndex(pub usize);

/// What one impact class leaves on one surface.
pub(crate) struct Response {
    /// `None` for hits that no row applies to.
    pub class: Option<Name>,
    pub decals: Arc<Choice<Variant>>,
    pub effect: Option<Prefab>,
    pub cue: Option<Name>,
    pub settings: DecalSettings,
}

pub(crate) struct Surface {
    pub id: Name,
    plain: Arc<Response>,
    by_class: IdMap<Arc<Response>>,
}

impl Surface {
    pub fn response(&self, class: Option<&str>) -> &Arc<Response> {
        class.and_then(|class| self.by_class.get(class)).unwrap_or(&self.plain)
    }
}

pub(crate) struct Playable {
    pub cue: Cue,
    pub clips: Choice<Option<UntypedResource>>,
}

/// How many instances of a prefab to have ready.
#[derive(Clone)]
pub(crate) struct Stock {
    pub prefab: Prefab,
    pub role: Role,
    pub count: usize,
}

pub(crate) struct Tables {
    pub source: Arc<RegistryData>,
    pub default: Option<SurfaceIndex>,
    pub ids: IdMap<SurfaceIndex>,
    pub tags: IdMap<SurfaceIndex>,
    pub classes: IdMap<Name>,
    pub matcher: Matcher,
    pub cues: IdMap<Playable>,
    pub stocks: Vec<Stock>,
    surfaces: Vec<Surface>,
}

impl Tables {
    pub fn surface(&self, SurfaceIndex(index): SurfaceIndex) -> Option<&Surface> {
        self.surfaces.get(index)
    }
}
