//! Everything that a game can do, in any order. It has a process to itself, to weigh its memory.

use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    rand::{seq::SliceRandom, Rng, SeedableRng},
    scene::{decal::Decal, Scene},
};
use fyrox_impacts::{Budget, DecalKind, Foot, Footstep, Hit, Limits, Role};
use fyrox_impacts_tests::{heap, prefabs, rounds, v, Kind, Solid, World};
use rand_pcg::Pcg32;

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

const BLOCKS: usize = 6;
const HITS_PER_ROUND: u32 = 50;
/// Seconds for which the engine keeps a resource that nothing uses, and a little more.
const ENGINE_GRACE: f32 = 70.0;

struct Chaos {
    world: World,
    blocks: Vec<Solid>,
    registries: [String; 2],
    rng: Pcg32,
}

impl Chaos {
    fn new() -> Self {
        let mut world = World::empty();
        let [batched, prefab] = [Kind::Batched, Kind::StockDecal].map(|k| k.entry(&world, "mark"));
        world.save_scene("@/burst.rgs", &mut prefabs::burst());
        let registries = ["lifetime: 2, stack_limit: 2", "space: World, weathering: false"].map(|fields| {
            world.use_registry(&format!(
                r#"(default_surface: "a", surfaces: [(id: "a", decals: [{batched}, {batched}, {prefab}],
                    effect: "@/burst.rgs", initial_pool_size: 2, {fields},
                    overrides: [(class: "footstep", decals: [{batched}]), (class: "blast", size_multiplier: 12)])])"#
            ))
        });
        Self { world, blocks: Vec::new(), registries, rng: Pcg32::seed_from_u64(3) }
    }

    fn round(&mut self) {
        self.blocks.retain(|block| self.world.graph().is_valid_handle(block.collider));
        while self.blocks.len() < BLOCKS {
            let centre = self.point();
            self.blocks.push(self.world.block(centre, Vector3::repeat(1.0)));
        }
        (0..HITS_PER_ROUND).for_each(|_| self.hit());
        self.upset();
        self.world.rig.step(self.rng.gen_range(0.001..0.3));
        self.check();
    }

    fn point(&mut self) -> Vector3<f32> {
        Vector3::from_fn(|_, _| self.rng.gen_range(-2.0..2.0))
    }

    fn hit(&mut self) {
        let (point, block) = (self.point(), *self.blocks.choose(&mut self.rng).unwrap());
        let above = self.world.graph()[block.body].global_position() + v(0.0, 0.6, 0.0);
        let step = Footstep::below(above + point.component_mul(&v(0.2, 0.0, 0.2))).foot(Foot::Left);
        match self.rng.gen_range(0..20) {
            0 => self.world.hit(Hit::around(point, 2.0).class("blast")),
            1..4 => self.world.with(|impacts| impacts.footstep(step)),
            _ => self.world.hit(Hit::near(block.collider, point).class("bullet")),
        };
    }

    fn upset(&mut self) {
        let Self { world, blocks, registries, rng } = self;
        let [a, b] = [(); 2].map(|()| *blocks.choose(rng).unwrap());
        match rng.gen_range(0..16) {
            0 => world.graph().remove_node(a.body),
            1 if world.graph().is_valid_handle(a.mesh) => world.graph().remove_node(a.mesh),
            2 if world.graph().is_valid_handle(a.mesh) => world.graph().link_nodes(a.mesh, b.body),
            3 => _ = world.graph()[a.body].set_visibility(rng.gen()),
            4 => {
                world.rig.impacts.system().unwrap().set_registry(&**registries.choose(rng).unwrap())
            }
            5 => {
                let registry = world.rig.impacts.system().unwrap().registry();
                registry
                    .into_iter()
                    .for_each(|r| world.resources().state().reload_resource(r.into_untyped()));
            }
            6 | 7 => {
                let [decals, footprints] = [(); 2].map(|()| Budget {
                    hard_cap: rng.gen::<bool>().then(|| rng.gen_range(0..90)),
                    ..Budget::new(rng.gen_range(0..40), rng.gen_range(0..10))
                });
                let limits = Limits {
                    decals,
                    footprints,
                    effects: rng.gen_range(0..9),
                    ..Limits::default()
                };
                world.with(|impacts| impacts.set_limits(limits)).unwrap();
            }
            8 => *world.scene_mut().enabled = false,
            9 | 10 => *world.scene_mut().enabled = true,
            11 => {
                let counts = world.counts();
                world.save_and_load();
                assert_eq!(world.counts(), counts);
            }
            12 if rng.gen_ratio(1, 4) => self.unload(),
            13 => _ = world.with(|impacts| impacts.clear_receiver(a.body)),
            _ => {}
        }
    }

    fn unload(&mut self) {
        self.world.rig.engine.scenes.remove(self.world.scene);
        self.world.scene = self.world.rig.add_scene(Scene::new());
        self.blocks.clear();
    }

    fn check(&mut self) {
        let world = &mut self.world;
        let (limits, ids, pools) = world.with(|i| (i.limits(), i.decal_ids(), i.pools()));
        let [decals, prints] = [DecalKind::Impact, DecalKind::Footprint]
            .map(|kind| world.with(|i| i.counts(kind)).total());
        assert!(decals <= limits.decals.cap() && prints <= limits.footprints.cap());
        assert_eq!((ids.len(), world.decals().len()), (decals + prints, decals + prints));

        let in_use =
            |role| pools.iter().filter(|p| p.role == role).map(|p| p.in_use).sum::<usize>();
        let batched = ids.iter().filter(|&&id| !world.triangles(id).is_empty()).count();
        assert_eq!(batched + in_use(Role::Decal), ids.len());
        assert_eq!(in_use(Role::Effect), world.with(|impacts| impacts.effects_playing()));
        assert!(in_use(Role::Effect) <= limits.effects as usize);

        if *world.scene_mut().enabled {
            let nodes: Vec<_> = world.graph().linear_iter().collect();
            let holders = nodes.iter().filter(|node| node.name() == "ImpactInstance").count();
            assert_eq!(holders, pools.iter().map(|pool| pool.idle + pool.in_use).sum::<usize>());
            assert!(
                nodes.iter().filter(|n| n.cast::<Decal>().is_some()).count() <= in_use(Role::Decal)
            );
        }
        assert_eq!(world.rig.impacts.system().unwrap().scene_count(), 1);
    }

    /// What the process holds with the level unloaded.
    fn memory_after(&mut self, rounds: u32) -> isize {
        (0..rounds).for_each(|_| self.round());
        self.unload();
        self.world.open_registry(&self.registries[0]);
        (0..3).for_each(|_| self.world.rig.step(ENGINE_GRACE));
        self.world.settle();
        heap::held_by_all()
    }
}

#[test]
fn caps_hold_counts_agree_with_the_graph_and_memory_is_level() {
    let mut chaos = Chaos::new();
    let (warm, later) = (chaos.memory_after(200), chaos.memory_after(rounds(400)));
    println!("{warm} bytes, then {later}");
    assert!(later - warm < 32_768, "{warm} bytes grew to {later}");
}
