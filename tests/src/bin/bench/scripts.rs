//! A hit from a script, against the same hit through the handle.

use crate::{milliseconds, quantile, Row};
use executor::rig::TICK;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::graph::physics::Intersection,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{Hit, ImpactContext};
use fyrox_impacts_tests::World;

const HITS: usize = 200;
const ROUNDS: usize = 200;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c41d7e98-2b6a-4f03-9e57-8a1f60d3b2c4")]
struct Gun {
    #[visit(skip)]
    #[reflect(hidden)]
    targets: Vec<Intersection>,
    #[visit(skip)]
    #[reflect(hidden)]
    volleys: Vec<f64>,
}

impl ScriptTrait for Gun {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let fire = |target| _ = ctx.impact(Hit::from(target)).decal.unwrap();
        let time = milliseconds(|| self.targets.iter().for_each(fire));
        self.volleys.push(time);
        Ok(())
    }
}

pub fn run() -> Row {
    let mut world = World::plain("size: 0.08");
    let wall = world.wall();
    let targets: Vec<_> = (0..HITS).map(|n| world.aim(n as f32 * 0.015 - 1.5, 0.3)).collect();
    world.graph()[wall.body].add_script(Gun { targets: targets.clone(), volleys: Vec::new() });
    let round = |_| {
        world.rig.step(TICK);
        milliseconds(|| targets.iter().for_each(|t| _ = world.hit(Hit::from(t)).decal.unwrap()))
    };
    let by_handle = (0..ROUNDS).map(round).collect();
    let by_script = world.graph()[wall.body].try_get_script::<Gun>().unwrap().volleys.clone();
    let each = |volleys: Vec<f64>| quantile(volleys, 0.5) * 1e3 / HITS as f64;
    Row::new("hit_from_script", [each(by_script), each(by_handle)], "us")
}
