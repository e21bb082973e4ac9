//! A script casts a ray, and reports the hit.

mod common;

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{class::BULLET, first_solid_hit, Hit, ImpactContext};

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b1f4e9a2-57c3-4d86-a0e7-92d5c3b8f146")]
struct Gun;

impl ScriptTrait for Gun {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (muzzle, aim) = (Vector3::new(0.0, 1.5, 0.0), Vector3::z());
        let target = first_solid_hit(&ctx.scene.graph, muzzle, aim, 100.0, ctx.handle);
        let target = target.expect("there is a wall ahead");
        let report = ctx.impact(Hit::from(&target).class(BULLET).direction(aim));
        let found = report.surface.expect("the starter pack has a default surface");
        println!("The bullet hit {}, and left {:?}", found.surface, report.decal.map(|d| d.size));
        Ok(())
    }
}

fn main() {
    common::run(|ctx, frame| match frame {
        0 => {
            _ = PivotBuilder::new(BaseBuilder::new().with_script(Gun))
                .build(&mut common::level(ctx).graph)
        }
        _ => ctx.loop_controller.exit(),
    });
}
