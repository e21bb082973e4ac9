//! Our main-thread time in the frames that are most likely to hitch. The baseline is a budget.

use crate::{editor, milliseconds, quantile, Row};
use executor::rig::TICK;
use fyrox::{
    core::algebra::Vector3,
    rand::{Rng, SeedableRng},
};
use fyrox_impacts::{class, DecalKind, Hit, Skip};
use fyrox_impacts_tests::{grid, sphere, v, World};
use rand_pcg::Pcg32;
use std::{thread::sleep, time::Duration};

const BUDGET_MS: f64 = 8.0;

pub fn run() -> Vec<Row> {
    let starter = || std::fs::read_to_string(executor::STARTER_REGISTRY).unwrap();
    let cases = [
        ("first_hit_1m", first_hits()),
        ("reload", reloads(&starter())),
        ("reload_200x10", reloads(&editor::registry().replace("@/", "data/impacts/"))),
        ("1000_hits", barrages()),
    ];
    let rows = cases.iter().flat_map(|(case, frames)| {
        [("p99", 0.99), ("worst", 1.0)].map(|(name, part)| {
            Row::new(
                &format!("{case}_{name}"),
                [quantile(frames.iter().copied(), part), BUDGET_MS],
                "ms",
            )
        })
    });
    rows.collect()
}

fn tick(world: &mut World) {
    world.rig.impacts.system().unwrap().tick(&mut world.rig.engine.scenes, TICK);
}

/// Every frame from a new receiver's first hit until its decal has landed.
fn first_hits() -> Vec<f64> {
    let (mut world, mut frames) = (World::plain(""), Vec::new());
    for round in 1..=5 {
        // The engine bakes the collider in a frame of its own, and ours only hears of it later.
        let impacts = std::mem::take(&mut world.rig.impacts);
        let centre = v(0.0, 100.0 * round as f32, 0.0);
        world.trimesh(centre, sphere(10.0, 1_000_000));
        let target = world.aim(1.0, centre.y);
        world.rig.impacts = impacts;
        frames.push(milliseconds(|| {
            assert_eq!(world.hit(Hit::from(&target)).decal, Err(Skip::Pending))
        }));
        while world.counts().total() < round {
            sleep(Duration::from_millis(2));
            frames.push(milliseconds(|| tick(&mut world)));
        }
    }
    frames
}

/// For each reload of the file, its worst frame.
fn reloads(text: &str) -> Vec<f64> {
    let mut world = World::starter();
    world.use_registry(text);
    world.wall();
    let reload = |_| {
        let registry = world.rig.impacts.system().unwrap().registry().unwrap();
        let address = || std::ptr::from_ref(&**registry.data_ref()).addr();
        let (before, mut worst) = (address(), 0.0f64);
        world.resources().state().reload_resource(registry.clone().into_untyped());
        loop {
            sleep(Duration::from_millis(2));
            let has_come = registry.is_ok() && address() != before;
            worst = worst.max(milliseconds(|| {
                tick(&mut world);
                world.fire(0.0, 0.0);
            }));
            if has_come && world.with(|impacts| impacts.is_ready()) {
                return worst;
            }
        }
    };
    (0..100).map(reload).collect()
}

/// The starter pack's bullets, with their effects and sounds, on a curved mesh and a flat one.
fn barrages() -> Vec<f64> {
    let (mut world, mut rng) = (World::starter(), Pcg32::seed_from_u64(6));
    world.trimesh(Vector3::zeros(), sphere(10.0, 100_000));
    world.trimesh(v(0.0, 0.0, 5.0), grid(Vector3::zeros(), 40.0, 20));
    world.settle();
    let frame = |_| {
        let targets: Vec<_> = (0..1000)
            .map(|_| world.aim(rng.gen_range(-12.0..12.0), rng.gen_range(-12.0..12.0)))
            .collect();
        let time = milliseconds(|| {
            targets.iter().for_each(|target| _ = world.hit(Hit::from(target).class(class::BULLET)));
            tick(&mut world);
        });
        world.rig.step(TICK);
        time
    };
    let frames = (0..300).map(frame).collect();
    assert!(world.with(|impacts| impacts.counts(DecalKind::Impact)).total() >= 4000);
    frames
}
