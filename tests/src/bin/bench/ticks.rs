//! A tick with nothing fading. Here the baseline is our own tick with one decal.

use crate::{race, Row, Side};
use fyrox_impacts_tests::World;

pub fn run() -> Row {
    let [mut many, mut one] = [100_000, 1].map(|decals| {
        let mut world = World::empty();
        world.use_plain(
            "limits: (decals: (decal_limit: 99000, weathered_limit: 1000)),",
            "lifetime: 1000",
        );
        world.wall();
        (0..decals).for_each(|hit| _ = world.mark((hit % 300) as f32 * 0.01 - 1.5, 0.0));
        assert_eq!(world.counts().total(), decals);
        Quiet(world)
    });
    Row::new("tick_100000_against_1", race([&mut many, &mut one]), "us")
}

struct Quiet(World);

impl Side for Quiet {
    fn operate(&mut self, _: usize) {
        self.0.with(|impacts| impacts.tick(0.001));
    }

    fn rest(&mut self) {}
}
