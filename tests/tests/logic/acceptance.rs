//! One walk through the product on limits of 4 and 2, for each kind of decal.

use crate::{Kind, KINDS};
use fyrox::{core::algebra::UnitQuaternion, graph::SceneGraph, scene::collider::ColliderShape};
use fyrox_impacts::{Foot, Footstep, Hit, Skip, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, cube, prefabs, surface, v, Solid, World};
use std::collections::HashSet;

const WOOD: f32 = -2.0;
const METAL: f32 = 0.0;
const NO_DECALS: f32 = 2.0;

/// Three walls in a row, two metres square, standing on a floor.
fn level(kind: Kind) -> World {
    let mut world = World::empty();
    let [wood_a, wood_b, metal, print] =
        ["wood_a", "wood_b", "metal", "print"].map(|n| kind.entry(&world, n));
    world.save_scene("@/burst.rgs", &mut prefabs::burst());
    world.use_registry(&format!(
        r#"(
            default_surface: "wood",
            limits: (decals: (decal_limit: 4, weathered_limit: 2)),
            surfaces: [
                (
                    id: "wood", decals: [{wood_a}, {wood_b}], effect: "@/burst.rgs", cue: "thud", size: 0.2,
                    overrides: [
                        (class: "footstep", decals: [{print}]),
                        (class: "slug", allowed_edge_overlap: 0.5),
                    ],
                ),
                (id: "metal", base: "wood", decals: [{metal}], cue: "ping", size: 0.1),
            ],
        )"#
    ));
    world.floor();
    let markers = [
        SurfaceMarker::new("wood"),
        SurfaceMarker::new("metal"),
        SurfaceMarker::new("metal").without_decals(),
    ];
    for (x, marker) in [WOOD, METAL, NO_DECALS].into_iter().zip(markers) {
        let wall = world.block(v(x, 1.0, 0.1), v(2.0, 2.0, 0.2));
        world.graph()[wall.body].add_script(marker);
    }
    world
}

fn each_kind(step: impl Fn(&mut World, Kind)) {
    for kind in KINDS {
        println!("with {kind:?} decals");
        step(&mut level(kind), kind);
    }
}

#[test]
fn wood_and_metal_differ_and_the_no_decal_wall_gets_only_effect_and_cue() {
    each_kind(|world, kind| {
        let [wood, metal, bare] = [WOOD, METAL, NO_DECALS].map(|x| world.fire(x, 1.0));

        assert_eq!((&*wood.surface.unwrap().surface, &*wood.cue.unwrap()), ("wood", "thud"));
        world.drawn(&wood.decal.unwrap()).assert_sides(0.2, 0.1);
        assert_eq!((&*metal.surface.unwrap().surface, &*metal.cue.unwrap()), ("metal", "ping"));
        world.drawn(&metal.decal.unwrap()).assert_sides(0.1, 0.05);
        if kind != Kind::Batched {
            assert_eq!(world.pool("@/metal.rgs").in_use, 1);
        }

        assert_eq!(bare.decal, Err(Skip::MarkerForbids));
        assert!(world.graph().is_valid_handle(bare.effect.unwrap()));
        assert_eq!(&*bare.cue.unwrap(), "ping");
    });
}

#[test]
fn spin_varies_and_no_variant_repeats() {
    each_kind(|world, _| {
        let (mut slopes, mut last) = (HashSet::new(), None);
        for _ in 0..20 {
            let decal = world.mark(WOOD, 1.0);
            assert_ne!(last.replace(decal.variant), Some(decal.variant));
            slopes.insert((world.drawn(&decal).edges[0].normalize().x.abs() * 100.0) as u32);
        }
        assert!(slopes.len() > 10, "{slopes:?}");
    });
}

#[test]
fn prints_face_forward_and_one_side_mirrors() {
    each_kind(|world, kind| {
        let forward = v(0.6, 0.0, 0.8);
        for foot in [Foot::Left, Foot::Right] {
            let step = Footstep::below(v(0.0, 0.1, -3.0)).facing(forward).foot(foot);
            let print = world.with(|impacts| impacts.footstep(step)).decal.unwrap();
            let drawn = world.drawn(&print);
            let [right, up] = drawn.edges.map(|edge| edge.normalize());

            assert_eq!(print.mirrored, foot == Foot::Left);
            assert_near!(print.up, forward);
            assert_near!(up.dot(&forward).abs(), 1.0);
            if kind != Kind::Batched {
                assert_near!(up, forward);
                assert_near!(right.cross(&up).y, if foot == Foot::Left { -1.0 } else { 1.0 });
            }
        }
    });
}

#[test]
fn the_centre_passes_and_the_ledge_is_rejected_unless_overlap_is_a_half() {
    each_kind(|world, _| {
        assert!(world.fire(WOOD, 1.0).decal.is_ok());
        assert_eq!(world.fire(WOOD, 1.99).decal, Err(Skip::OverEdge));
        assert!(world.fire_class("slug", WOOD, 1.99).decal.is_ok());
    });
}

#[test]
fn uniform_and_stretched_movers_both_carry_their_decals() {
    each_kind(|world, _| {
        for (x, scale) in [(5.0, v(2.0, 2.0, 2.0)), (9.0, v(2.0, 0.8, 0.3))] {
            let mesh = world.mesh(vec![surface(cube(v(1.0, 1.0, 1.0)))]);
            world.graph()[mesh].set_scale(scale);
            let shape = ColliderShape::cuboid(scale.x / 2.0, scale.y / 2.0, scale.z / 2.0);
            let Solid { body, .. } = world.solid(v(x, 2.0, 0.0), shape, mesh);
            let target = world.aim(x, 2.0);
            let decal = world.hit(Hit::from(&target)).decal.unwrap();

            let turn = UnitQuaternion::from_euler_angles(0.3, 1.0, -0.4);
            world.graph()[body]
                .local_transform_mut()
                .set_position(v(x, 6.0, 3.0))
                .set_rotation(turn);
            world.run(1.0 / 60.0);

            let drawn = world.drawn(&decal);
            drawn.assert_sides(0.2, 0.1);
            assert_near!(drawn.centre, v(x, 6.0, 3.0) + turn * v(0.0, 0.0, -scale.z / 2.0), 0.003);
            assert_near!(drawn.normal, turn * v(0.0, 0.0, -1.0));
        }
    });
}

#[test]
fn weathering_goes_in_arrival_order_freezes_and_returns_instances() {
    each_kind(|world, kind| {
        let ids: Vec<_> = (0..6).map(|_| world.mark(METAL, 1.0).id).collect();
        for _ in 0..2 {
            for (&id, expected) in ids.iter().zip([1.0 / 3.0, 2.0 / 3.0, 1.0, 1.0, 1.0, 1.0]) {
                assert_near!(world.alpha(id).unwrap(), expected);
            }
            world.run(5.0);
        }

        world.mark(METAL, 1.0);
        assert_eq!(world.counts().fading, 1);
        world.run(1.0);
        assert_eq!(world.alpha(ids[0]), None);
        assert_near!(world.alpha(ids[1]).unwrap(), 1.0 / 3.0);
        assert_near!(world.alpha(ids[2]).unwrap(), 2.0 / 3.0);

        assert_eq!(world.pool("@/burst.rgs").in_use, 0);
        if kind != Kind::Batched {
            let pool = world.pool("@/metal.rgs");
            assert_eq!((pool.in_use, pool.idle, pool.peak, pool.misses), (6, 10, 7, 0));
        }
    });
}
