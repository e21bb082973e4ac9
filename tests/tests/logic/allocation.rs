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

#[test]
fn a_quiet_tick_allocates_nothing() {
    let mut world = World::plain("lifetime: 600");
    world.wall();
    (0..120).for_each(|hit| _ = world.mark(hit as f32 * 0.01, 0.0));
    world.run(0.1);
    let before = heap::allocations();
    (0..300).for_each(|_| world.with(|impacts| impacts.tick(1.0 / 60.0)));
    assert_eq!(heap::allocations(), before);
}

#[test]
fn a_decal_on_a_flat_wall_takes_under_600_bytes_which_come_back() {
    for count in [10_000, 30_000, 100_000] {
        let mut world = World::empty();
        world.use_plain("limits: (decals: (decal_limit: 100000)),", "lifetime: 600");
        world.wall();
        world.mark(0.0, 0.0);
        let before = heap::held();
        (0..count).for_each(|hit| _ = world.mark((hit % 300) as f32 * 0.01 - 1.5, 0.0));
        let each = (heap::held() - before) / count;
        (0..603).for_each(|_| world.with(|impacts| impacts.tick(1.0)));
        let left = heap::held() - before;
        assert!(each <= 600 && left < 500_000, "{count}: {each} bytes each, and {left} left");
    }
}
