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
fn a_warm_hit_with_a_stack_limit_allocates_nothing_wherever_it_lands() {
    let mut world = World::plain("size: 0.08, stack_limit: 4");
    world.wall();
    let spread = |step: f32, hit: usize| (hit as f32 * step).fract() * 0.8;
    let targets: Vec<_> =
        (0..30_000).map(|n| world.aim(spread(0.755, n), spread(0.5698, n))).collect();
    let mut fire = |targets: &[_]| {
        targets.iter().for_each(|target| _ = world.hit(Hit::from(target)).decal.unwrap());
        heap::allocations()
    };
    let (warm, later) = targets.split_at(20_000);
    assert_eq!(fire(warm), fire(later));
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
    // A stack limit has a table of its own, which may add a hundred.
    let plain = [10_000, 30_000, 100_000].map(|count| (count, "", 600));
    for (count, fields, most) in plain.into_iter().chain([(30_000, "stack_limit: 4", 700)]) {
        let mut world = World::empty();
        world.use_plain(
            "limits: (decals: (decal_limit: 100000)),",
            &format!("lifetime: 600, size: 0.01, {fields}"),
        );
        world.wall();
        world.mark(0.0, 0.0);
        let before = heap::held();
        let along = |step: isize| step as f32 * 0.01 - 1.7;
        (0..count).for_each(|hit| _ = world.mark(along(hit % 300), along(hit / 300)));
        let each = (heap::held() - before) / count;
        (0..603).for_each(|_| world.with(|impacts| impacts.tick(1.0)));
        let left = heap::held() - before;
        assert!(each <= most && left < 500_000, "{count}: {each} bytes each, and {left} left");
    }
}
