//! A hit in a large world, against our own hit in a small one.

use crate::{hits::Ours, race, Row, Side};
use fyrox::{
    core::algebra::Vector3,
    rand::{Rng, SeedableRng},
};
use fyrox_impacts_tests::{grid, World};
use rand_pcg::Pcg32;

const CELL_METRES: f32 = 0.1;

#[derive(Clone, Copy)]
struct Size {
    triangles: u32,
    surfaces: u32,
    live: usize,
}

pub fn run() -> [Row; 3] {
    let small = Size { triangles: 10_000, surfaces: 10, live: 100 };
    let cases = [
        ("hit_1m_against_10k", Size { triangles: 1_000_000, ..small }),
        ("hit_1000_surfaces", Size { surfaces: 1000, ..small }),
        ("hit_100000_live", Size { live: 100_000, ..small }),
    ];
    cases.map(|(case, size)| {
        let (mut large_side, mut small_side) = (side(size), side(small));
        let times = race([&mut large_side, &mut small_side]);
        large_side.confirm(size.live);
        small_side.confirm(small.live);
        Row::new(case, times, "us")
    })
}

fn side(Size { triangles, surfaces, live }: Size) -> Ours {
    let mut world = World::empty();
    let cells = (triangles as f32 / 2.0).sqrt().ceil();
    let wall =
        world.trimesh(Vector3::zeros(), grid(Vector3::zeros(), cells * CELL_METRES, cells as u32));
    world.graph()[wall.mesh].set_name("Wall word7x");
    let list =
        (1..surfaces).map(|n| format!(r#"(id: "s{n}", base: "base", keywords: ["word{n}x"]),"#));
    world.use_registry(&format!(
        r#"(limits: (decals: (decal_limit: {live}, weathered_limit: 0, hard_cap: {live})), surfaces: [{}
            (id: "base", size: 0.08, lifetime: 600, decals: [Batched(texture: "@/red.png", normal: "@/blue.png")])])"#,
        list.collect::<String>()
    ));
    let (mut rng, half) = (Pcg32::seed_from_u64(4), cells * CELL_METRES / 2.0 - 0.1);
    let targets =
        (0..50_000).map(|_| world.aim(rng.gen_range(-half..half), rng.gen_range(-half..half)));
    let targets = targets.collect();
    let mut side = Ours::new(world, targets);
    (0..live).for_each(|index| side.operate(index));
    side
}
