//! Play-tests, sprays and checks scenes. The tests and benchmarks drive the engine through it too.

pub mod check;
mod open_io;
mod output;
pub mod play;
pub mod rig;
pub mod spray;
pub mod stage;

/// The starter pack's registry.
pub const STARTER_REGISTRY: &str = "data/impacts/default.surfaces";
/// The scene that opens when none is named.
pub const RANGE: &str = "data/range.rgs";
