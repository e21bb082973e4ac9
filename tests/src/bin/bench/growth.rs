//! Whether cost grows faster than the work. The baseline is ten times our cost for a tenth of it.

use crate::{milliseconds, quantile, Row};
use executor::rig::TICK;
use fyrox::{core::pool::Handle, scene::collider::ColliderShape};
use fyrox_impacts::{class, DecalKind, Footsteps, Hit};
use fyrox_impacts_tests::{prefabs, v, World};

pub fn run() -> [Row; 5] {
    let row = |case, work: u32, time: fn(u32) -> f64| {
        Row::new(case, [time(work), 10.0 * time(work / 10)], "ms")
    };
    [
        row("save_10000", 10_000, save),
        row("load_10000", 10_000, load),
        row("blast_50_meshes", 50, blast),
        row("walkers_100", 100, walkers),
        row("effects_200", 200, effects),
    ]
}

fn median_of(tries: u32, mut time: impl FnMut() -> f64) -> f64 {
    quantile((0..tries).map(|_| time()), 0.5)
}

fn marked(decals: u32) -> World {
    let mut world = World::empty();
    world.use_plain("limits: (decals: (decal_limit: 10000)),", "lifetime: 600");
    world.wall();
    (0..decals).for_each(|hit| _ = world.mark((hit % 300) as f32 * 0.01 - 1.5, 0.0));
    world
}

fn save(decals: u32) -> f64 {
    let mut world = marked(decals);
    median_of(15, || milliseconds(|| _ = world.save_game()))
}

/// From the file to the decals being back.
fn load(decals: u32) -> f64 {
    let mut world = marked(decals);
    let save = world.save_game();
    let path = world.write("@/save.rgs", save);
    median_of(15, || {
        milliseconds(|| {
            world.load_game(&path);
            assert_eq!(world.counts().total(), decals as usize);
        })
    })
}

/// One scorch over a floor of boards.
fn blast(boards: u32) -> f64 {
    let mut world = World::plain("size: 4, spin: Fixed");
    let width = 3.9 / boards as f32;
    for board in 0..boards {
        world.block(v((board as f32 + 0.5) * width - 1.95, -0.05, 0.0), v(width, 0.1, 5.0));
    }
    let blast = || Hit::around(v(0.01, 0.3, 0.0), 2.0).class(class::EXPLOSIVE);
    let scorch = world.hit(blast()).decal.unwrap();
    assert!(world.triangles(scorch.id).len() >= 2 * boards as usize);
    median_of(200, || milliseconds(|| _ = world.hit(blast())))
}

/// The mean of what the `Footsteps` scripts add to an update.
fn walkers(count: u32) -> f64 {
    const FRAMES: u32 = 600;
    let [walking, bare] = [true, false].map(|has_script| {
        let mut world = World::plain(
            r#"overrides: [(class: "footstep", decals: [Batched(texture: "@/red.png")])]"#,
        );
        world.block(v(0.0, -0.1, 0.0), v(220.0, 0.2, 100.0));
        let walker =
            |n| world.solid(v(n as f32, 0.5, 0.0), ColliderShape::ball(0.45), Handle::NONE).body;
        let bodies: Vec<_> = (0..count).map(walker).collect();
        for &body in bodies.iter().filter(|_| has_script) {
            world.graph()[body].add_script(Footsteps::default());
        }
        let frames = (0..FRAMES).map(|frame| {
            for (n, &body) in bodies.iter().enumerate() {
                world.graph()[body].set_position(v(n as f32, 0.5, frame as f32 * 3.0 * TICK));
            }
            milliseconds(|| world.rig.step(TICK))
        });
        let mean = frames.sum::<f64>() / f64::from(FRAMES);
        assert_eq!(
            world.with(|impacts| impacts.counts(DecalKind::Footprint)).total() > 0,
            has_script
        );
        mean
    });
    walking - bare
}

/// A whole update, the engine's particles included, in which a twentieth of them start.
fn effects(count: u32) -> f64 {
    let mut world = World::empty();
    world.save_scene("@/burst.rgs", &mut prefabs::burst());
    world
        .use_plain(&format!("limits: (effects: {count}),"), r#"decals: [], effect: "@/burst.rgs""#);
    world.wall();
    let time = median_of(300, || {
        milliseconds(|| {
            (0..count / 20).for_each(|_| _ = world.fire(0.0, 0.0));
            world.rig.step(TICK);
        })
    });
    assert_eq!(world.with(|impacts| impacts.effects_playing()), count as usize);
    time
}
