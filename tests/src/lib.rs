//! Fixtures for the tests and the benchmarks.

mod desk;
mod drawn;
mod figures;
pub mod heap;
mod kinds;
pub mod logs;
pub mod prefabs;
pub mod scratch;
mod solids;
mod terrains;
mod world;

pub use desk::Desk;
pub use drawn::Drawn;
pub use figures::Arm;
pub use kinds::{Kind, KINDS, PREFAB_KINDS};
pub use solids::{cube, grid, sphere, surface, Solid};
pub use world::World;

use fyrox::core::algebra::Vector3;

pub fn v(x: f32, y: f32, z: f32) -> Vector3<f32> {
    Vector3::new(x, y, z)
}

/// How many rounds a randomised test runs: `FYROX_IMPACTS_ROUNDS`, or else a quick number.
pub fn rounds(quick: u32) -> u32 {
    std::env::var("FYROX_IMPACTS_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap())
}

/// Asserts that two numbers or vectors differ by at most a tolerance, 0.001 unless given.
#[macro_export]
macro_rules! assert_near {
    ($actual:expr, $expected:expr) => {
        $crate::assert_near!($actual, $expected, 1e-3)
    };
    ($actual:expr, $expected:expr, $tolerance:expr) => {{
        let (actual, expected) = ($actual, $expected);
        let gap = $crate::Gap::gap(actual, expected);
        assert!(gap <= $tolerance, "{actual:?} is {gap} from {expected:?}");
    }};
}

pub trait Gap {
    fn gap(self, other: Self) -> f32;
}

impl Gap for f32 {
    fn gap(self, other: Self) -> f32 {
        (self - other).abs()
    }
}

impl Gap for Vector3<f32> {
    fn gap(self, other: Self) -> f32 {
        self.metric_distance(&other)
    }
}
