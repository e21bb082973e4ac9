//! Play-tests and sprays scenes. The tests and benchmarks drive the engine through it too.

mod open_io;
pub mod play;
pub mod rig;
pub mod spray;
pub mod stage;

/// The starter pack's registry.
pub const STARTER_REGISTRY: &str = "data/impacts/default.surfaces";
/// The scene that opens when none is named.
pub const RANGE: &str = "data/range.rgs";
