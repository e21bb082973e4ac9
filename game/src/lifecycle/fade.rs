//! A decal's alpha as a function of two stamps. `batch/decal.vert` computes the same.

use super::Stage;
use serde::{Deserialize, Serialize};

/// The final fade ends at this alpha.
const INVISIBLE: f32 = 1.0 / 255.0;
/// The part of a lifetime, at its end, over which a decal fades.
const FADING_PART: f32 = 0.2;

/// The stamps that a decal's alpha follows from. They change at most twice in its life.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fade {
    pub expiry: Option<Expiry>,
    pub wear: Wear,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expiry {
    pub at: f64,
    pub lifetime: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wear {
    Fresh,
    /// `since` is [`Weather::moves`] just before the decal was moved.
    Weathered {
        since: u64,
    },
    Fading {
        ends: f64,
        speed: f32,
    },
}

/// The arrivals clock of one budget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Weather {
    /// How many decals have ever been moved to the weathered queue.
    pub moves: u64,
    /// The alpha that each move takes away.
    pub step: f32,
}

pub(crate) fn lifetime_alpha(remaining: f32, lifetime: f32) -> f32 {
    (remaining / (lifetime * FADING_PART)).clamp(0.0, 1.0)
}

impl Expiry {
    pub fn fade_seconds(&self) -> f32 {
        self.lifetime * FADING_PART
    }
}

impl Fade {
    pub fn alpha(&self, now: f64, weather: Weather) -> f32 {
        let by_time = |expiry: Expiry| lifetime_alpha((expiry.at - now) as f32, expiry.lifetime);
        self.expiry.map_or(1.0, by_time) * self.wear.alpha(now, weather)
    }

    pub fn deadline(&self) -> Option<f64> {
        let faded = match self.wear {
            Wear::Fading { ends, .. } => Some(ends),
            Wear::Fresh | Wear::Weathered { .. } => None,
        };
        let expired = self.expiry.map(|expiry| expiry.at);
        faded.into_iter().chain(expired).reduce(f64::min)
    }
}

impl Wear {
    pub fn alpha(self, now: f64, weather: Weather) -> f32 {
        match self {
            Self::Fresh => 1.0,
            Self::Weathered { since } => 1.0 - (weather.moves - since) as f32 * weather.step,
            Self::Fading { ends, speed } => (speed * (ends - now) as f32).exp() * INVISIBLE,
        }
        .clamp(0.0, 1.0)
    }

    /// The final fade, starting now from the present alpha.
    pub fn fading(self, now: f64, weather: Weather, speed: f32) -> Self {
        let seconds = (self.alpha(now, weather) / INVISIBLE).ln().max(0.0) / speed;
        Self::Fading { ends: now + f64::from(seconds), speed }
    }

    pub fn stage(self) -> Stage {
        match self {
            Self::Fresh => Stage::Active,
            Self::Weathered { .. } => Stage::Weathered,
            Self::Fading { .. } => Stage::Fading,
        }
    }
}
