use crate::lifecycle::Budget;
use serde::{Deserialize, Serialize};

/// How much of everything one scene holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The budget for the decals of hits.
    pub decals: Budget,
    /// The budget for footprints, which never evict other decals.
    pub footprints: Budget,
    /// Decals on the skin of one character. At the cap its oldest goes.
    pub per_character: u32,
    /// The rate of the final fade: alpha is multiplied by `exp(-fade_speed * seconds)`.
    pub fade_speed: f32,
    /// Effects playing at once. At the cap the oldest ends early.
    pub effects: u32,
    /// Sounds of the optional player at once. At the cap the oldest is cut off.
    pub voices: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            decals: Budget::default(),
            footprints: Budget::default(),
            per_character: 32,
            fade_speed: 10.0,
            effects: 64,
            voices: 32,
        }
    }
}
