//! The stack limit.

use crate::KINDS;
use fyrox_impacts_tests::v;

#[test]
fn a_magazine_emptied_into_one_spot_retires_only_what_it_buries() {
    for kind in KINDS {
        let limits = "limits: (decals: (decal_limit: 10, weathered_limit: 0)),";
        let mut world = kind.world(limits, "size: 0.25, scale: (0.8, 1), stack_limit: 3");
        let wall = world.wall();
        world.graph()[wall.mesh].set_scale(v(1.0, 5.0, 1.0));
        world.sync();
        let others = [world.mark(1.5, 0.0), world.mark(0.0, 0.15)];
        let pile: Vec<_> =
            (0..30).map(|shot| world.mark(0.01 * (shot % 3 - 1) as f32, 0.0)).collect();
        assert!(others.iter().chain(&pile[27..]).all(|decal| world.alpha(decal.id) == Some(1.0)));
        assert_eq!(world.counts().total(), 5, "{kind:?}");
    }
}

#[test]
fn small_decals_do_not_bury_a_large_one_and_nothing_is_buried_unless_asked() {
    let large = r#"overrides: [(class: "explosive", size_multiplier: 10)]"#;
    for (limit, left) in [("stack_limit: 1,", 2), ("", 6)] {
        let mut world = fyrox_impacts_tests::World::plain(&format!("{limit} {large}"));
        world.wall();
        world.fire_class("explosive", 0.0, 0.0).decal.unwrap();
        (0..5).for_each(|_| _ = world.mark(0.0, 0.0));
        assert_eq!(world.counts().total(), left);
    }
}
