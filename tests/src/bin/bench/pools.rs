//! Taking a prefab from a warm pool and returning it. Our side pays for the rest of a hit too.

use crate::{race, Row, Side};
use executor::rig::TICK;
use fyrox::{
    core::algebra::UnitQuaternion,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::physics::Intersection, Scene},
};
use fyrox_impacts::Hit;
use fyrox_impacts_tests::{prefabs, World};

const PREFAB: &str = "@/prefab.rgs";

pub fn run() -> [Row; 3] {
    let decal = compare(
        |world| prefabs::stock_decal(world, "@/red.png"),
        &format!("decals: [Prefab({PREFAB:?})], allowed_edge_overlap: 0.5"),
    );
    let effect = compare(prefabs::four_node_effect, &format!("decals: [], effect: {PREFAB:?}"));
    let ratio = |[ours, baseline]: [f64; 2]| baseline / ours;
    [
        Row::new("pooled_prefab", if ratio(decal) < ratio(effect) { decal } else { effect }, "us"),
        Row::new("pooled_prefab_decal", decal, "us"),
        Row::new("pooled_prefab_effect", effect, "us"),
    ]
}

fn compare(prefab: impl Fn(&World) -> Scene, fields: &str) -> [f64; 2] {
    let level = || {
        let mut world = World::empty();
        world.wall();
        world.save_scene(PREFAB, &mut prefab(&world));
        (world.aim(0.3, 0.2), world)
    };
    let (target, mut world) = level();
    // At a cap of one, each hit returns the instance of the hit before.
    world.use_plain("limits: (effects: 1, decals: (hard_cap: 1)),", fields);
    let mut ours = Ours { world, target };
    let (target, world) = level();
    let mut baseline = Baseline { prefab: world.load(PREFAB), world, target };

    let times = race([&mut ours, &mut baseline]);
    let pool = ours.world.pool(PREFAB);
    assert_eq!((pool.in_use, pool.misses), (1, 0));
    times
}

struct Ours {
    world: World,
    target: Intersection,
}

impl Side for Ours {
    fn operate(&mut self, _: usize) {
        let report = self.world.hit(Hit::from(&self.target));
        assert!(report.decal.is_ok() || report.effect.is_ok());
    }

    fn rest(&mut self) {
        self.world.rig.step(TICK);
    }
}

struct Baseline {
    world: World,
    target: Intersection,
    prefab: ModelResource,
}

impl Side for Baseline {
    fn operate(&mut self, _: usize) {
        let scene = self.world.scene_mut();
        let instance = self.prefab.instantiate_at(
            scene,
            self.target.position.coords,
            UnitQuaternion::identity(),
        );
        scene.graph.remove_node(instance);
    }

    fn rest(&mut self) {
        self.world.rig.step(TICK);
    }
}
