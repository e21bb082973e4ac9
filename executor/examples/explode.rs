//! A game's own plugin reports a blast, which needs no ray.

mod common;

use fyrox::core::algebra::Vector3;
use fyrox_impacts::{class::EXPLOSIVE, Hit, Impacts};

fn main() {
    common::run(|ctx, _| {
        let impacts = Impacts::of(ctx.resource_manager);
        let blast = Hit::around(Vector3::new(0.0, 0.3, 0.0), 2.0).class(EXPLOSIVE);
        let scorch = impacts.impact(common::level(ctx), blast).decal.expect("the floor is near");
        println!("The blast left a scorch {:.1} m across", scorch.size);
        ctx.loop_controller.exit();
    });
}
