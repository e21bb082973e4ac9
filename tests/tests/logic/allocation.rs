//! What hits and ticks allocate.

use fyrox_impacts::{Hit, Step};
use fyrox_impacts_tests::{grid, heap, v, World};

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

#[test]
fn a_warm_hit_allocates_nothing() {
    let mut world =
        World::plain(r#"keywords: ["concrete"], cue: "tick", lifetime: 60, spin: Fixed"#);
    let wall = world.trimesh(v(0.0, 0.0, 0.0), grid(v(0.0, 0.0, 0.0), 4.0, 8));
    world.graph()[wall.mesh].set_name("Wall_CONCRETE");
    let target = world.aim(0.3, 0.2);
    let mut fire = |count| {
        for _ in 0..count {
            let report = world.hit(Hit::from(&target).class("Bullet"));
            assert!(report.decal.is_ok() && report.surface.is_ok_and(|s| s.step == Step::Material));
        }
    };
    fire(5000);
    let before = heap::allocations();
    fire(5000);
    assert_eq!(heap::allocations(), before);
}

#[test]
fn memory_levels_off_under_a_hard_cap() {
    let mut world = World::empty();
    world.use_plain("limits: (decals: (hard_cap: 64)),", "lifetime: 1000");
    world.wall();
    let mut held_after = |hits: u32| {
        for hit in 0..hits {
            world.mark((hit % 100) as f32 * 0.03 - 1.5, 0.0);
            if hit % 50 == 0 {
                world.run(1.0 / 60.0);
            }
        }
        heap::held()
    };
    let (warm, later) = (held_after(3000), held_after(10_000));
    assert!(later - warm < 16_384, "{warm} bytes grew to {later}");
}
