//! Links `fyrox-impacts` dynamically, for games that hot-reload their code.
//!
//! Otherwise the game's library has a copy of its own, and the nodes that a hit makes there point
//! into code that the next reload unloads. Write `use fyrox_impacts_dylib as _;` in the game, the
//! executor and the editor.

pub use fyrox_impacts::*;
