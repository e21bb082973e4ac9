//! Decals on skinned meshes.

use crate::{for_all, Kind};
use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderShape, GeometrySource},
        mesh::vertex::AnimatedVertex,
        node::Node,
        ragdoll::{Limb, RagdollBuilder},
    },
};
use fyrox_impacts::{Hit, Skip, Step};
use fyrox_impacts_tests::{assert_near, v, Arm, World};
use proptest::{prop_assert, prop_assert_eq};
use std::f32::consts::FRAC_PI_2;

fn bend(world: &mut World, bone: Handle<Node>, angle: f32) {
    world.graph()[bone].set_rotation_z(angle);
    world.sync();
}

fn middle(triangles: &[[Vector3<f32>; 3]]) -> Vector3<f32> {
    let area = |[a, b, c]: &[Vector3<f32>; 3]| (b - a).cross(&(c - a)).norm();
    let weighed = triangles.iter().map(|t| t.iter().sum::<Vector3<f32>>() / 3.0 * area(t));
    weighed.sum::<Vector3<f32>>() / triangles.iter().map(area).sum::<f32>()
}

#[test]
fn a_forearm_is_marked_mid_pose_and_its_decal_stays_on_that_point_of_the_skin() {
    for kind in [Kind::Batched, Kind::StockDecal] {
        let mut world = kind.world("", r#"size: 0.03, keywords: ["sleeve"]"#);
        let arm = world.arm(2, 4000);
        world.graph()[arm.mesh].set_name("Sleeve");
        bend(&mut world, arm.bones[1], 0.5);
        let on_skin = |world: &mut World| {
            world.graph()[arm.bones[1]]
                .global_transform()
                .transform_point(&Point3::new(25.0, 0.0, -6.0))
                .coords
        };
        let point = on_skin(&mut world);
        let report = world.fire(point.x, point.y);
        let decal = report.decal.unwrap();
        assert_eq!((decal.receiver, report.surface.unwrap().step), (arm.mesh, Step::Material));
        assert_near!(decal.position, point, 0.002);

        bend(&mut world, arm.bones[1], 0.5 + FRAC_PI_2);
        let drawn = match kind {
            Kind::Batched => middle(&world.triangles(decal.id)),
            _ => world.drawn(&decal).centre,
        };
        assert_near!(drawn, on_skin(&mut world), 0.002);
        assert_near!(
            world.with(|i| i.decal(decal.id)).unwrap().position,
            on_skin(&mut world),
            0.002
        );
        world.graph().remove_node(arm.root);
        assert_eq!(world.counts().total(), 0);
    }
}

#[test]
fn in_any_pose_the_hit_finds_the_nearest_skin_and_leaves_the_far_side_clean() {
    let world = std::cell::RefCell::new(World::plain("size: 0.3"));
    let arm = world.borrow_mut().arm(3, 1500);
    for_all(40, ([-1.2f32..1.2, -1.2..1.2], 0..3usize, 0.0f32..0.4), |(angles, bone, along)| {
        let world = &mut *world.borrow_mut();
        bend(world, arm.bones[1], angles[0]);
        bend(world, arm.bones[2], angles[1]);
        let graph = world.graph();
        let aim = graph[arm.bones[bone]].global_transform().transform_point(&Point3::new(
            along * 100.0,
            0.0,
            -8.0,
        ));
        let poses = arm
            .bones
            .iter()
            .map(|&b| graph[b].global_transform() * graph[b].inv_bind_pose_transform());
        let (poses, data) =
            (poses.collect::<Vec<_>>(), graph[arm.mesh].as_mesh().surfaces()[0].data());
        let skinned = |vertex: &AnimatedVertex| -> Vector3<f32> {
            let pulls = vertex.bone_indices.iter().zip(vertex.bone_weights);
            pulls
                .map(|(&b, w)| {
                    poses[b as usize].transform_point(&vertex.position.into()).coords * w
                })
                .sum()
        };
        let vertices =
            data.data_ref().vertex_buffer.cast_data_ref::<AnimatedVertex>().unwrap().to_vec();
        let nearest = vertices
            .iter()
            .map(|vertex| skinned(vertex).metric_distance(&aim.coords))
            .fold(f32::MAX, f32::min);

        let decal = world
            .hit(Hit::at(arm.hit_boxes[bone].collider, aim.coords, -Vector3::z()))
            .decal
            .unwrap();
        prop_assert_eq!(decal.receiver, arm.mesh);
        prop_assert!(decal.position.metric_distance(&aim.coords) <= nearest + 0.002);
        let triangles = world.triangles(decal.id);
        prop_assert!(
            !triangles.is_empty() && triangles.iter().flatten().all(|corner| corner.z < 0.02)
        );
        Ok(())
    });
}

#[test]
fn a_ragdolls_limb_and_a_trimesh_of_the_bind_pose_find_the_skin_too() {
    let mut world = World::plain("size: 0.03");
    let arm = world.arm(2, 400);
    let [upper, fore] = [0, 1].map(|index| arm.hit_boxes[index].body);
    let limb = Limb { bone: arm.bones[1], physical_bone: fore.to_variant(), children: Vec::new() };
    let ragdoll = RagdollBuilder::new(BaseBuilder::new()).with_root_limb(limb).build(world.graph());
    world.graph().link_nodes(fore, ragdoll);
    world.graph().remove_node(upper);
    world.sync();
    let hit = Hit::at(arm.hit_boxes[1].collider, v(0.6, 0.0, -0.08), -Vector3::z());
    assert_eq!(world.hit(hit).decal.unwrap().receiver, arm.mesh);

    world.graph().remove_node(ragdoll);
    world.solid(
        Vector3::zeros(),
        ColliderShape::trimesh(vec![GeometrySource(arm.mesh)]),
        Handle::NONE,
    );
    bend(&mut world, arm.bones[1], FRAC_PI_2);
    assert!(world.mark(0.75, 0.0).position.x < Arm::BONE + Arm::RADIUS + 0.001);
}

#[test]
fn each_character_keeps_its_newest_decals_up_to_its_cap() {
    let mut world = World::empty();
    world.use_plain("limits: (per_character: 3),", "size: 0.03");
    let other = world.arm(1, 400);
    world.graph()[other.root].set_position_xyz(0.0, 1.0, 0.0);
    world.arm(2, 400);
    world.block(v(0.0, -1.0, 0.0), v(1.0, 0.5, 0.5));
    let elsewhere = [world.mark(0.2, 1.0), world.mark(0.0, -1.0)];
    let decals: Vec<_> = (1..8).map(|step| world.mark(0.1 * step as f32, 0.0)).collect();
    let are_live: Vec<_> =
        elsewhere.iter().chain(&decals).map(|d| world.alpha(d.id).is_some()).collect();
    assert_eq!(are_live, [true, true, false, false, false, false, true, true, true]);

    world.use_plain("limits: (per_character: 0),", "");
    assert_eq!(world.fire(0.2, 0.0).decal, Err(Skip::NoBudget));
}

#[test]
fn a_skin_has_no_edge_test_and_a_decal_in_the_worlds_space_stays_behind() {
    let mut world = World::plain("size: 0.5, allowed_edge_overlap: 0, space: World");
    let arm = world.arm(2, 400);
    let decal = world.mark(0.6, 0.0);
    let before = world.triangles(decal.id);
    assert_near!(middle(&before).xy().push(0.0), v(0.575, 0.0, 0.0), 0.03);
    bend(&mut world, arm.bones[1], 1.0);
    assert_eq!(world.triangles(decal.id), before);
}

#[test]
fn splatter_passes_the_victims_other_limbs() {
    let mut world = World::plain(
        r#"overrides: [(class: "splatter", decals: [Batched(texture: "@/red.png")])]"#,
    );
    let (arm, wall) = (world.arm(3, 400), world.block(v(0.0, 0.0, 2.0), v(4.0, 4.0, 0.2)));
    world.graph()[arm.root].set_rotation(UnitQuaternion::from_euler_angles(0.0, -FRAC_PI_2, 0.0));
    world.sync();
    let target = world.aim(0.0, 0.0);
    assert_eq!(
        world.hit(Hit::behind(&target, Vector3::z(), 3.0)).decal.unwrap().receiver,
        wall.mesh
    );
}
