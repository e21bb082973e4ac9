//! One ledger of stages, deadlines and budgets for every kind of decal. It knows no engine type.

mod fade;
mod ledger;
mod queue;
mod slots;
#[cfg(test)]
mod tests;

pub(crate) use fade::{lifetime_alpha, Expiry, Fade, Wear, Weather};
pub(crate) use ledger::{Admission, Change, Clocks, Ledger, Standing};

use serde::{Deserialize, Serialize};

/// Names one decal. An id whose decal is gone is harmless. Older ids order first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DecalId {
    // Unique across scenes, so that an id never names another scene's decal.
    serial: u64,
    slot: u32,
}

impl DecalId {
    pub(crate) fn serial(self) -> u64 {
        self.serial
    }
}

/// The budget that a decal is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DecalKind {
    /// Left by a hit.
    Impact,
    /// Left by a footstep.
    Footprint,
}

/// How far newer arrivals have pushed a decal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Untouched.
    Active,
    /// One step fainter with each arrival.
    Weathered,
    /// Easing out over time.
    Fading,
}

/// How many decals of one kind a scene keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    /// Decals at full strength. 100 by default.
    pub decal_limit: u32,
    /// Decals being worn away by newer ones; 0 skips the stage. 20 by default.
    pub weathered_limit: u32,
    /// Decals in all stages together. Unset, it is twice the sum of the two limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard_cap: Option<u32>,
}

impl Budget {
    /// A budget with the default hard cap.
    pub fn new(decal_limit: u32, weathered_limit: u32) -> Self {
        Self { decal_limit, weathered_limit, hard_cap: None }
    }

    /// The hard cap in force.
    pub fn cap(&self) -> usize {
        let limits = self.decal_limit.saturating_add(self.weathered_limit);
        self.hard_cap.unwrap_or(limits.saturating_mul(2)) as usize
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(100, 20)
    }
}

/// Live decals by stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageCounts {
    /// At full strength, those with weathering off included.
    pub active: usize,
    /// Being worn away by newer ones.
    pub weathered: usize,
    /// In their final fade.
    pub fading: usize,
}

impl StageCounts {
    /// All stages together.
    pub fn total(&self) -> usize {
        self.active + self.weathered + self.fading
    }
}
