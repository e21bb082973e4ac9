//! Places a picture of the game's own choosing, whatever the surface.

mod common;

use fyrox::core::algebra::Vector3;
use fyrox_impacts::{DecalEntry, DirectDecal, Hit, Impacts, Look, Skip};

fn main() {
    common::run(|ctx, _| {
        let picture = DecalEntry::Batched(Look::new("data/impacts/textures/plasma.png"));
        let tag = DirectDecal { size: Some(0.6), ..DirectDecal::new(picture) };
        Impacts::of(ctx.resource_manager).with(common::level(ctx), |impacts| {
            match impacts.place_decal(Hit::around(Vector3::new(0.0, 0.2, 0.0), 0.5), &tag) {
                Ok(_) => println!("The tag is there"),
                Err(Skip::Pending) => println!("The tag lands once its texture has loaded"),
                Err(reason) => panic!("{reason}"),
            }
        });
        ctx.loop_controller.exit();
    });
}
