//! Behaviour, through a headless engine.

mod acceptance;
mod allocation;
mod audio;
mod auditing;
mod crowding;
mod edges;
mod effects;
mod folding;
mod footsteps;
mod lifetime;
mod materials;
mod placing;
mod plugin;
mod pools;
mod range;
mod rayless;
mod registry_assets;
mod registry_text;
mod resolving;
mod skins;
mod spreading;
mod terrain;
mod variants;

use fyrox_impacts_tests::{prefabs, World};
use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner},
};

/// The ways that a decal can be made. Each is twice as wide as it is high.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Batched,
    StockDecal,
    Quad,
}

const KINDS: [Kind; 3] = [Kind::Batched, Kind::StockDecal, Kind::Quad];
const PREFAB_KINDS: [Kind; 2] = [Kind::StockDecal, Kind::Quad];

impl Kind {
    /// Saves `@/<name>.png` or `@/<name>.rgs`, and returns its entry for a decal list.
    fn entry(self, world: &World, name: &str) -> String {
        let prefab = |mut scene| {
            format!("Prefab({:?})", world.save_scene(&format!("@/{name}.rgs"), &mut scene))
        };
        match self {
            Self::StockDecal => prefab(prefabs::stock_decal(world, "@/red.png")),
            Self::Quad => prefab(prefabs::quad(world, "@/red.png")),
            Self::Batched => {
                let picture = image::RgbaImage::from_pixel(16, 8, image::Rgba([255, 0, 0, 255]));
                format!(
                    "Batched(texture: {:?})",
                    world.save_picture(&format!("@/{name}.png"), &picture)
                )
            }
        }
    }

    /// Like [`World::plain`], with one decal of this kind called `mark`.
    fn world(self, top: &str, fields: &str) -> World {
        let mut world = World::empty();
        world.use_plain(top, &format!("decals: [{}], {fields}", self.entry(&world, "mark")));
        world
    }
}

/// Checks a property on the same cases in every run.
fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    if let Err(failure) = TestRunner::new_with_rng(config, rng).run(&strategy, test) {
        panic!("{failure}");
    }
}
