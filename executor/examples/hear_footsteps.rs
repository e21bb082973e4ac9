//! A game with sound of its own listens for cues.

mod common;

use fyrox::core::algebra::Vector3;
use fyrox_impacts::{Foot, Footstep, Impacts};

fn main() {
    common::run(|ctx, _| {
        let impacts = Impacts::of(ctx.resource_manager);
        let cues = impacts.subscribe();
        let step = Footstep::below(Vector3::new(0.0, 0.1, 0.0)).facing(Vector3::z());
        impacts.footstep(common::level(ctx), step.foot(Foot::Left));
        let heard = cues.try_recv().expect("the floor has a cue for footsteps");
        println!("Play {} for a step on {}", heard.cue, heard.surface);
        ctx.loop_controller.exit();
    });
}
