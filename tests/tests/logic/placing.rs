//! Where a decal lies, how large it is, and how it follows its receiver.

use crate::{for_all, Kind, KINDS};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::{vertex::StaticVertex, Mesh},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use fyrox_impacts::{DecalEntry, DirectDecal, Hit, Look, PlacedDecal, Skip, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, cube, grid, sphere, surface, v, Solid, World};
use proptest::prelude::*;
use std::{cell::RefCell, collections::HashSet};

const THREE_LOOKS: &str = r##"decals: [
    Batched(texture: "@/red.png", tint: "#000000", tint_to: "#ffffff"),
    Batched(texture: "@/green.png", tint: "#000000", tint_to: "#ffffff"),
    Batched(texture: "@/blue.png", tint: "#000000", tint_to: "#ffffff"),
], scale: (0.5, 2)"##;

/// A cube that is a metre wide before its node's scale, with a collider of its own triangles.
fn scaled_cube(
    world: &mut World,
    side: f32,
    scale: Vector3<f32>,
    turn: UnitQuaternion<f32>,
) -> Solid {
    let mesh = world.mesh(vec![surface(cube(Vector3::repeat(side)))]);
    world.graph()[mesh].local_transform_mut().set_scale(scale).set_rotation(turn);
    world.solid(Vector3::zeros(), ColliderShape::trimesh(vec![GeometrySource(mesh)]), mesh)
}

#[test]
fn a_decal_lies_flush_on_all_six_faces() {
    for kind in KINDS {
        let mut world = kind.world("", "size: 0.2");
        world.block(Vector3::zeros(), v(2.0, 2.0, 2.0));
        for normal in
            [Vector3::x(), Vector3::y(), Vector3::z()].into_iter().flat_map(|axis| [axis, -axis])
        {
            let target = world.ray(normal * 5.0, -normal);
            let decal = world.hit(Hit::from(&target)).decal.unwrap();
            let drawn = world.drawn(&decal);
            drawn.assert_sides(0.2, 0.1);
            assert_near!(drawn.normal, normal);
            assert_near!(drawn.centre, normal, 0.0021);
        }
    }
}

#[test]
fn no_turn_or_scale_of_the_receiver_changes_a_decal() {
    let scale = || prop_oneof![0.2f32..5.0, -5.0f32..-0.2];
    let cases = (
        [scale(), scale(), scale()],
        prop::array::uniform6(-3.0f32..3.0),
        prop::sample::select(vec![1.0, 0.005, 100.0]),
    );
    for kind in KINDS {
        let world = RefCell::new(kind.world("", "size: 0.1"));
        for_all(40, cases.clone(), |(scale, [a, b, c, d, e, f], unit)| {
            let world = &mut *world.borrow_mut();
            let turn = UnitQuaternion::from_euler_angles(a, b, c);
            let solid = scaled_cube(world, unit, Vector3::from(scale) / unit, turn);
            let normal = turn * Vector3::z();
            let target = world.ray(normal * 9.0, -normal);
            let decal = world.hit(Hit::from(&target)).decal.unwrap();

            let moved = UnitQuaternion::from_euler_angles(d, e, f);
            world.graph()[solid.body]
                .local_transform_mut()
                .set_position(v(d, e, f))
                .set_rotation(moved);
            world.run(1.0 / 60.0);
            let drawn = world.drawn(&decal);
            drawn.assert_sides(0.1, 0.05);
            assert_near!(drawn.normal, moved * normal);
            assert_near!(drawn.centre, v(d, e, f) + moved * target.position.coords, 0.0025);
            world.graph().remove_node(solid.body);
            Ok(())
        });
    }
}

#[test]
fn a_box_scaled_one_five_a_fifth_mirrored_or_to_nothing_does_no_harm() {
    for (scale, is_marked) in
        [(v(1.0, 5.0, 0.2), true), (v(-1.0, 5.0, 0.2), true), (Vector3::zeros(), false)]
    {
        for kind in KINDS {
            let mut world = kind.world("", r#"size: 0.1, cue: "tick""#);
            let solid = scaled_cube(
                &mut world,
                1.0,
                v(1.0, 5.0, 0.2),
                UnitQuaternion::from_euler_angles(0.0, 0.0, 0.7),
            );
            let target = world.aim(0.1, 0.1);
            world.graph()[solid.mesh].set_scale(scale);
            world.sync();
            let report = world.hit(Hit::from(&target));
            assert!(report.cue.is_ok());
            match is_marked {
                true => world.drawn(&report.decal.unwrap()).assert_sides(0.1, 0.05),
                false => assert_eq!(report.decal, Err(Skip::NoFace)),
            }
        }
    }
}

#[test]
fn size_is_always_the_whole_product() {
    for kind in KINDS {
        let mut world = kind.world(
            "",
            r#"size: 0.5, scale: (0.5, 1.0), overrides: [(class: "slug", size_multiplier: 2)]"#,
        );
        world.wall();
        let target = world.aim(0.0, 0.0);
        let sizes = (0..40).map(|_| {
            let decal = world.hit(Hit::from(&target).class("slug").size_factor(0.4)).decal.unwrap();
            world.drawn(&decal).assert_sides(decal.size, decal.size / 2.0);
            decal.size
        });
        let (least, most) =
            sizes.fold((f32::MAX, 0.0f32), |(a, b), size| (a.min(size), b.max(size)));
        assert!((0.2..0.23).contains(&least) && (0.37..=0.4).contains(&most), "{least} to {most}");
    }
}

#[test]
fn every_variant_is_used_and_none_twice_running_with_a_history_for_each_list() {
    let mut world =
        World::plain(&format!(r#"{THREE_LOOKS}, overrides: [(class: "slug", {THREE_LOOKS})]"#));
    world.wall();
    let picks: Vec<_> = (0..100)
        .map(|_| ["bullet", "slug"].map(|c| world.fire_class(c, 0.0, 0.0).decal.unwrap().variant))
        .collect();
    assert!(picks.windows(2).all(|pair| pair[0][0] != pair[1][0] && pair[0][1] != pair[1][1]));
    assert!(picks.iter().any(|[bullet, slug]| bullet == slug));
    assert_eq!(picks.iter().flatten().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn a_rejected_decal_does_not_let_a_variant_show_twice_running() {
    let mut world = World::plain(THREE_LOOKS);
    world.wall();
    let mut last = None;
    for _ in 0..40 {
        assert_eq!(world.fire(1.999, 0.0).decal, Err(Skip::OverEdge));
        let variant = world.mark(0.0, 0.0).variant;
        assert_ne!(last.replace(variant), Some(variant));
    }
}

#[test]
fn spin_can_be_fixed_or_follow_the_direction() {
    let mut world =
        World::plain(r#"spin: Fixed, overrides: [(class: "melee", spin: AlongDirection)]"#);
    world.wall();
    let target = world.aim(0.0, 0.0);
    let mut up = |class, direction| {
        world.hit(Hit::from(&target).class(class).direction(direction)).decal.unwrap().up
    };
    assert_near!(up("bullet", v(3.0, 4.0, 9.0)), Vector3::y());
    assert_near!(up("melee", v(3.0, 4.0, 9.0)), v(0.6, 0.8, 0.0));
    assert_near!(up("melee", Vector3::z()), Vector3::y());
}

#[test]
fn a_seed_gives_the_same_decal_on_every_client_and_leaves_the_history_alone() {
    let looks = |decal: PlacedDecal| (decal.variant, decal.size, decal.up, decal.tint);
    let [first, second] = [0, 1].map(|client| {
        let mut world = World::plain(THREE_LOOKS);
        world.rig.impacts.system().unwrap().reseed(client);
        world.wall();
        let target = world.aim(0.0, 0.0);
        let mut last = None;
        let replay = |seed| {
            let unseeded = world.mark(0.0, 0.0).variant;
            assert_ne!(last.replace(unseeded), Some(unseeded));
            looks(world.hit(Hit::from(&target).seed(seed)).decal.unwrap())
        };
        (0..40).map(replay).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    assert_eq!(first.iter().map(|look| look.0).collect::<HashSet<_>>().len(), 3);
    assert!(first.windows(2).all(|pair| pair[0].1 != pair[1].1 && pair[0].2 != pair[1].2));
    assert!(first.iter().map(|look| look.3.r).collect::<HashSet<_>>().len() > 20);
}

#[test]
fn a_decal_swings_with_its_door_goes_with_it_and_frees_its_slot() {
    for kind in KINDS {
        let mut world = kind.world("", "size: 0.2");
        let door = world.wall();
        let decal = world.mark(1.0, 0.0);
        world.graph()[door.body].set_rotation_y(std::f32::consts::FRAC_PI_2);
        world.run(1.0 / 60.0);
        assert_near!(world.drawn(&decal).centre, v(-0.1, 0.0, -0.9), 0.003);

        world.graph().remove_node(door.body);
        assert_eq!((world.alpha(decal.id), world.counts().total()), (None, 0));
    }
}

#[test]
fn in_world_space_a_decal_stays_where_it_fell() {
    for kind in KINDS {
        let mut world = kind.world("", "size: 0.2, space: World");
        let wall = world.wall();
        let decal = world.mark(1.0, 0.0);
        world.graph()[wall.body].set_position(v(5.0, 5.0, 5.0));
        world.sync();
        world.graph().remove_node(wall.body);
        world.sync();
        assert_near!(world.drawn(&decal).centre, v(1.0, 0.0, 0.0), 0.003);
        assert_eq!(world.counts().total(), 1);
    }
}

#[test]
fn a_fast_body_is_marked_where_the_ray_met_it_with_or_without_a_mesh() {
    for has_mesh in [true, false] {
        let mut world = World::plain("");
        let solid = world.block(Vector3::zeros(), v(1.0, 1.0, 1.0));
        if !has_mesh {
            world.graph().remove_node(solid.mesh);
        }
        let body = world.graph()[solid.body].cast_mut::<RigidBody>().unwrap();
        body.set_body_type(RigidBodyType::Dynamic);
        body.set_gravity_scale(0.0);
        body.set_lin_vel(v(-12.0, 0.0, 6.0));
        world.run(0.1);
        let ahead = world.graph()[solid.body].local_transform().position().x;
        let decal = world.mark(ahead + 0.4, 0.0);

        let centre = world.graph()[solid.body].global_position();
        assert_near!(world.drawn(&decal).centre - centre, v(0.4, 0.0, -0.5));
    }
}

#[test]
fn a_decal_wraps_a_curve_and_stays_on_it() {
    let mut world = World::plain("size: 0.2");
    world.trimesh(Vector3::zeros(), sphere(0.5, 20_000));
    world.settle();
    let decal = world.mark(0.1, 0.2);
    assert!(world
        .triangles(decal.id)
        .iter()
        .flatten()
        .all(|corner| (corner.norm() - 0.5).abs() < 1e-3));
    assert!((0.04..0.042).contains(&world.area(decal.id)));
}

#[test]
fn a_receiver_with_no_mesh_gets_a_flat_quad_that_follows_its_collider() {
    let mut world = World::plain("");
    let bare = world.solid(Vector3::zeros(), ColliderShape::cuboid(1.0, 1.0, 1.0), Handle::NONE);
    assert_eq!(world.fire(0.999, 0.0).decal, Err(Skip::OverEdge));
    let decal = world.mark(0.0, 0.0);
    world.graph()[bare.body].set_position(v(0.0, 3.0, 0.0));
    world.sync();
    world.drawn(&decal).assert_sides(0.1, 0.1);
    assert_near!(world.drawn(&decal).centre, v(0.0, 3.0, -1.0));
}

#[test]
fn a_hit_on_a_mesh_with_no_tree_yet_is_pending_and_lands_where_the_mesh_has_gone() {
    let mut world = World::plain(r#"cue: "tick""#);
    let solid = world.block(Vector3::zeros(), v(2.0, 2.0, 0.02));
    let target = world.aim(0.5, 0.0);
    world.graph()[solid.mesh].cast_mut::<Mesh>().unwrap().set_surfaces(vec![surface(grid(
        Vector3::zeros(),
        2.0,
        400,
    ))]);
    let report = world.hit(Hit::from(&target));
    assert_eq!((report.decal, report.cue.as_deref()), (Err(Skip::Pending), Ok("tick")));

    world.graph()[solid.body].set_position(v(0.0, 7.0, 0.0));
    world.graph().update_hierarchical_data();
    world.settle();
    assert_eq!(world.counts().total(), 1);
    assert_eq!(world.with(|impacts| impacts.clear_sphere(v(0.5, 7.0, 0.0), 0.001)), 1);
}

#[test]
fn trees_are_built_before_the_first_shot_and_a_dense_decal_is_made_smaller() {
    let mut world = World::plain(r#"overrides: [(class: "explosive", size_multiplier: 15)]"#);
    world.trimesh(Vector3::zeros(), grid(Vector3::zeros(), 2.0, 200));
    world.settle();
    assert!(!world.mark(0.0, 0.0).is_cut_short);
    let decal = world.fire_class("explosive", 0.0, 0.0).decal.unwrap();
    assert!(decal.is_cut_short && (0.4..0.91).contains(&decal.size), "{decal:?}");
    assert_near!(world.area(decal.id), decal.size.powi(2));
}

#[test]
fn broken_triangles_cost_only_themselves() {
    let mut world = World::plain("");
    let solid = world.wall();
    let (mut broken, mut collapsed) =
        (grid(v(0.0, 0.0, -0.1), 4.0, 40), grid(Vector3::zeros(), 0.0, 40));
    broken.vertex_buffer.modify().cast_data_mut::<StaticVertex>().unwrap()[0].position.x = f32::NAN;
    collapsed.geometry_buffer.modify().push(fyrox::core::math::TriangleDefinition([
        0,
        1,
        u32::MAX,
    ]));
    world.graph()[solid.mesh]
        .cast_mut::<Mesh>()
        .unwrap()
        .set_surfaces(vec![surface(broken), surface(collapsed)]);
    world.fire(0.0, 0.0);
    world.settle();
    let decal = world.mark(0.0, 0.0);
    assert_near!(world.area(decal.id), 0.01, 1e-5);
}

#[test]
fn a_direct_call_needs_no_registry_and_passes_the_gates() {
    let mut world = World::empty();
    let wall = world.wall();
    world.graph()[wall.body].add_script(SurfaceMarker::default().without_decals());
    let target = world.aim(0.0, 0.0);
    let entry = DecalEntry::Batched(Look::new(world.path("@/red.png").as_str()));
    let direct = DirectDecal { size: Some(0.3), ..DirectDecal::new(entry) };
    let place = |world: &mut World, direct: &DirectDecal| {
        world.with(|i| i.place_decal(Hit::from(&target), direct))
    };

    assert_eq!(place(&mut world, &direct), Err(Skip::Pending));
    world.settle();
    let decal = place(&mut world, &direct).unwrap();
    world.drawn(&decal).assert_sides(0.3, 0.3);
    assert_eq!(world.counts().total(), 2);
    assert_eq!(
        place(&mut world, &DirectDecal { size: Some(f32::NAN), ..direct }),
        Err(Skip::BadInput)
    );
    assert_eq!(world.fire(0.0, 0.0), Skip::NoRegistry.into());
}

#[test]
fn odd_normals_and_rays_give_a_decal_where_one_makes_sense() {
    let mut world = World::plain(r#"cue: "tick""#);
    let wall = world.wall();
    let inside = world.ray(v(0.5, 0.5, 0.01), Vector3::z());
    let normals = [
        Vector3::zeros(),
        Vector3::repeat(f32::NAN),
        v(0.0, 0.0, -1e-30),
        v(0.0, 0.0, -1e30),
        v(0.0, 0.0, -7.0),
    ];
    for hit in normals
        .map(|normal| Hit::at(wall.collider, v(0.5, 0.5, 0.0), normal))
        .into_iter()
        .chain([Hit::from(&inside)])
    {
        let decal = world.hit(hit).decal.unwrap();
        assert_near!(world.drawn(&decal).centre, v(0.5, 0.5, 0.0), 0.003);
        assert_near!(world.drawn(&decal).normal, -Vector3::z());
    }

    let target = world.aim(0.0, 0.0);
    assert_eq!(
        world.hit(Hit::at(wall.collider, Vector3::repeat(f32::NAN), Vector3::z())),
        Skip::BadInput.into()
    );
    for factor in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(world.hit(Hit::from(&target).size_factor(factor)).decal, Err(Skip::BadInput));
    }
    world.graph().remove_node(wall.body);
    let stale = world.hit(Hit::from(&target));
    assert_eq!((stale.decal, stale.cue.as_deref()), (Err(Skip::NoCollider), Ok("tick")));
}

#[test]
fn no_numbers_make_a_hit_panic_or_leave_a_broken_decal() {
    let number = || prop_oneof![4 => -3.0f32..3.0, 1 => prop::num::f32::ANY, 1 => Just(0.0)];
    let vector = || [number(), number(), number()].prop_map(Vector3::from);
    for kind in [Kind::Batched, Kind::Quad] {
        let mut world = kind.world("", r#"spin: AlongDirection, effect: "@/mark.rgs""#);
        let ball = world.mesh(vec![surface(sphere(1.0, 200))]);
        let solids = [
            world.wall(),
            world.trimesh(v(0.0, 0.0, -2.0), sphere(1.0, 200)),
            world.solid(v(2.0, 0.0, -2.0), ColliderShape::capsule_y(0.2, 1.0), ball),
        ];
        let world = RefCell::new(world);
        for_all(
            1500,
            (0..9usize, vector(), vector(), vector(), number()),
            |(route, point, normal, direction, amount)| {
                let world = &mut *world.borrow_mut();
                let collider = solids[route % 3].collider;
                let hit = [
                    Hit::at(collider, point, normal),
                    Hit::near(collider, point),
                    Hit::around(point, amount),
                ][route / 3];
                if let Ok(decal) =
                    world.hit(hit.direction(direction).size_factor(amount.abs())).decal
                {
                    prop_assert!(world
                        .triangles(decal.id)
                        .iter()
                        .flatten()
                        .flatten()
                        .all(|part| part.is_finite()));
                    prop_assert!(
                        (decal.normal.norm() - 1.0).abs() < 1e-3
                            && decal.up.dot(&decal.normal).abs() < 1e-3
                    );
                }
                world.run(1.0 / 60.0);
                Ok(())
            },
        );
    }
}
