//! One whole hit at a full budget.

use crate::{race, Row, Side};
use executor::rig::TICK;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    material::Material,
    rand::{Rng, SeedableRng},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        graph::physics::{Intersection, RayCastOptions},
        mesh::Mesh,
        node::Node,
    },
};
use fyrox_impacts::{class, Hit, Step};
use fyrox_impacts_tests::{prefabs, sphere, v, Solid, World};
use rand_pcg::Pcg32;
use std::{collections::VecDeque, hint::black_box};

const SIZE: f32 = 0.08;
const MAPS: &str = r#"normal: "@/blue.png", roughness: "@/red.png""#;
const TARGETS: usize = 8192;

pub fn run() -> [Row; 4] {
    let ball = |triangles| {
        move |world: &mut World| world.trimesh(Vector3::zeros(), sphere(10.0, triangles))
    };
    let block = |world: &mut World| world.block(Vector3::zeros(), v(20.0, 20.0, 20.0));
    [
        Row::new("hit", compare(ball(100_000), 120), "us"),
        Row::new("hit_box_collider", compare(block, 120), "us"),
        Row::new("hit_10000_live", compare(ball(100_000), 10_000), "us"),
        Row::new("hit_1m_triangles", compare(ball(1_000_000), 120), "us"),
    ]
}

fn compare(receiver: impl Fn(&mut World) -> Solid, budget: usize) -> [f64; 2] {
    let level = || {
        let mut world = World::empty();
        let solid = receiver(&mut world);
        let material = world.save_material("@/Wall_Concrete_02.material", Material::standard());
        world.graph()[solid.mesh].cast_mut::<Mesh>().unwrap().surfaces_mut()[0]
            .set_material(material);
        let mut rng = Pcg32::seed_from_u64(3);
        let targets = (0..TARGETS).map(|_| {
            let outward = Vector3::from_fn(|_, _| rng.gen_range(-1.0f32..1.0)).normalize();
            world.ray(outward * 30.0, -outward)
        });
        (targets.collect::<Vec<_>>(), world)
    };

    let (targets, mut world) = level();
    world.use_registry(&format!(
        r#"(limits: (decals: (decal_limit: {}, weathered_limit: 20, hard_cap: {})), surfaces: [
            (id: "base", size: {SIZE}, overrides: [(class: "bullet", lifetime_multiplier: 2)], lifetime: 600),
            (id: "metal", base: "base", keywords: ["metal", "steel"], tags: ["Robot"]),
            (id: "wood", base: "base", keywords: ["wood", "plank"]),
            (id: "concrete", base: "base", keywords: ["concrete", "rebar", "rock"],
             decals: [Batched(texture: "@/red.png", {MAPS}), Batched(texture: "@/green.png", {MAPS}), Batched(texture: "@/blue.png", {MAPS})]),
        ])"#,
        budget - 20,
        budget + 1,
    ));
    assert_eq!(world.hit(Hit::from(&targets[0])).surface.unwrap().step, Step::Material);
    let mut ours = Ours::new(world, targets);

    let (targets, world) = level();
    let prefab =
        world.load(&world.save_scene("@/mark.rgs", &mut prefabs::stock_decal(&world, "@/red.png")));
    let mut baseline =
        Baseline { world, targets, prefab, budget, live: VecDeque::new(), found: Vec::new() };

    let times = race([&mut ours, &mut baseline]);
    ours.confirm(budget);
    assert_eq!(baseline.live.len(), budget);
    times
}

pub struct Ours {
    world: World,
    targets: Vec<Intersection>,
    placed: usize,
    fired: usize,
}

impl Ours {
    pub fn new(world: World, targets: Vec<Intersection>) -> Self {
        Self { world, targets, placed: 0, fired: 0 }
    }

    pub fn confirm(&mut self, budget: usize) {
        assert!(self.placed * 100 >= self.fired * 99 && self.world.counts().total() >= budget);
    }
}

impl Side for Ours {
    fn operate(&mut self, index: usize) {
        let hit = Hit::from(&self.targets[index % self.targets.len()]).class(class::BULLET);
        self.placed += usize::from(black_box(self.world.hit(hit)).decal.is_ok());
        self.fired += 1;
    }

    fn rest(&mut self) {
        self.world.rig.step(TICK);
    }
}

struct Baseline {
    world: World,
    targets: Vec<Intersection>,
    prefab: ModelResource,
    budget: usize,
    live: VecDeque<Handle<Node>>,
    found: Vec<Intersection>,
}

impl Side for Baseline {
    fn operate(&mut self, index: usize) {
        let Intersection { position, normal, .. } = self.targets[index % TARGETS];
        let scene = self.world.scene_mut();
        let flush = UnitQuaternion::rotation_between(&Vector3::y(), &normal).unwrap_or_default();
        let is_supported =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].into_iter().all(|(x, z)| {
                let options = RayCastOptions {
                    ray_origin: position + flush * v(x, 1.0, z) * SIZE / 4.0,
                    ray_direction: -normal,
                    max_len: SIZE / 2.0,
                    groups: Default::default(),
                    sort_results: false,
                };
                scene.graph.physics.cast_ray(options, &mut self.found);
                !self.found.is_empty()
            });
        if is_supported {
            self.live.push_back(self.prefab.instantiate_at(scene, position.coords, flush));
        }
        if self.live.len() > self.budget {
            self.live.pop_front().into_iter().for_each(|oldest| scene.graph.remove_node(oldest));
        }
    }

    fn rest(&mut self) {
        self.world.rig.step(TICK);
    }
}
