//! Reused instances of decal and effect prefabs.

mod blueprint;
mod duration;
mod face;
mod fader;
mod flaws;
mod instance;
mod part;
mod pools;
mod pose;
mod scripts;
mod stand_in;

pub use pools::PoolStats;
pub use scripts::{Checkout, PooledEffect, PooledHitDecal};

pub(crate) use blueprint::{Blueprint, Blueprints, Prefab};
pub(crate) use duration::clip_seconds;
pub(crate) use flaws::flaw;
pub(crate) use instance::{Instance, InstanceKey};
pub(crate) use pools::Pools;

/// What a prefab is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// A mark that stays until it weathers away.
    Decal,
    /// A burst that plays once.
    Effect,
}
