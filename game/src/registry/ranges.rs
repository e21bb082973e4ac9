//! The values that the registry's numbers can have.

use std::ops::RangeInclusive;

/// A decal's size in metres.
pub const SIZE: RangeInclusive<f32> = 0.001..=100.0;
/// Scales and multipliers.
pub const FACTOR: RangeInclusive<f32> = 0.001..=1000.0;
/// A decal's lifetime, or its time to cool or dry, in seconds.
pub const LIFETIME: RangeInclusive<f32> = 0.001..=1_000_000.0;
/// The allowed edge overlap.
pub const OVERLAP: RangeInclusive<f32> = 0.0..=0.5;
/// Roughness, metallic and other parts of a whole.
pub const UNIT: RangeInclusive<f32> = 0.0..=1.0;
/// The two limits of a budget.
pub const DECAL_COUNT: RangeInclusive<u32> = 0..=1_000_000;
/// A budget's hard cap.
pub const HARD_CAP: RangeInclusive<u32> = 0..=4_000_000;
/// Pool sizes, effects, voices, and decals on a character.
pub const NODE_COUNT: RangeInclusive<u32> = 0..=10_000;
/// The rate of the final fade, per second.
pub const FADE_SPEED: RangeInclusive<f32> = 0.01..=1000.0;
/// A cue's gain.
pub const GAIN: RangeInclusive<f32> = 0.0..=16.0;
/// A cue's pitch.
pub const PITCH: RangeInclusive<f32> = 0.05..=20.0;
/// A cue's radius in metres.
pub const RADIUS: RangeInclusive<f32> = 0.01..=10_000.0;
/// The columns or rows of a sprite sheet.
pub const SHEET: RangeInclusive<u32> = 1..=16;
/// A decal's draw distance in metres.
pub const DISTANCE: RangeInclusive<f32> = 0.1..=100_000.0;
/// Decals on one spot.
pub const STACK: RangeInclusive<u32> = 1..=64;
