//! The impacts of one scene.

mod characters;
mod controls;
mod decals;
mod effects;
mod firing;
mod loading;
mod pending;
mod placing;
mod placing_batched;
mod placing_prefabs;
mod prefab_decals;
mod saving;
mod stacks;
mod state;
mod upkeep;

pub use controls::DecalState;

pub(crate) use decals::{Anchor, Decals};
pub(crate) use prefab_decals::Placement;
pub(crate) use stacks::Tenancy;
pub(crate) use state::SceneState;

use crate::{audio::Subscribers, source::RegistrySource, stores::Stores};
use fyrox::scene::Scene;

/// Everything that can be done with the impacts of one scene.
///
/// It comes from [`ImpactContext::with_impacts`](crate::ImpactContext::with_impacts),
/// [`Impacts::with`](crate::Impacts::with) or [`ImpactSystem::scene`](crate::ImpactSystem::scene).
pub struct SceneImpacts<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) state: &'a mut SceneState,
    pub(crate) stores: &'a mut Stores,
    pub(crate) registry: &'a mut RegistrySource,
    pub(crate) subscribers: &'a Subscribers,
    pub(crate) plays_sound: bool,
}
