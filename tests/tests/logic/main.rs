//! Behaviour, through a headless engine.

mod acceptance;
mod allocation;
mod audio;
mod auditing;

mod crowding;
mod edges;
mod effects;
mod fixtures;
mod folding;
mod footsteps;
mod fuzzing;
mod lifetime;
mod materials;
mod placing;
mod plugin;
mod pools;
mod quads;
mod range;
mod rayless;
mod registry_assets;
mod registry_text;
mod resolving;
mod saves;
mod skins;
mod spreading;
mod terrain;
mod variants;

use fyrox_impacts_tests::{rounds, Kind, KINDS, PREFAB_KINDS};
use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner},
};

/// Checks a property on the same cases in every run.
fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    if let Err(failure) = TestRunner::new_with_rng(config, rng).run(&strategy, test) {
        panic!("{failure}");
    }
}
