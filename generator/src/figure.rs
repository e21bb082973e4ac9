//! A skinned dummy that sways and waves. It is flesh by its root's tag, each limb has a collider
//! under its bone, and a marker makes its helmet metal.

use crate::{
    canvas::ramp,
    materials::Materials,
    meshing,
    shapes::{add_body, add_mesh, at, surface, there_and_back, ORIGIN},
};
use anyhow::{anyhow, Result};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{
        animation::prelude::*,
        collider::ColliderShape,
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::SurfaceData,
            vertex::AnimatedVertex,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use fyrox_impacts::SurfaceMarker;

/// Metres over which limbs melt into each other.
const FILLET: f32 = 0.035;
const GRAIN: f32 = 0.024;

/// A tapered capsule, and the bone at its start. The dummy faces -Z.
#[derive(Clone, Copy)]
struct Limb {
    name: &'static str,
    parent: Option<usize>,
    ends: [Vector3<f32>; 2],
    radii: [f32; 2],
    /// Euler angles at the two ends of its sway.
    sway: [[f32; 3]; 2],
}

fn limbs() -> Vec<Limb> {
    let limb = |name, parent, [from, to]: [[f32; 3]; 2], radii, sway| Limb {
        name,
        parent,
        ends: [from.into(), to.into()],
        radii,
        sway,
    };
    let still = [ORIGIN; 2];
    let mut all = vec![
        limb("Hips", None, [[0.0, 0.95, 0.0], [0.0, 1.1, 0.0]], [0.125, 0.105], still),
        limb(
            "Torso",
            Some(0),
            [[0.0, 1.12, 0.0], [0.0, 1.36, 0.0]],
            [0.105, 0.135],
            [[0.0, -0.3, 0.0], [-0.08, 0.35, 0.0]],
        ),
        limb(
            "Neck",
            Some(1),
            [[0.0, 1.48, 0.0], [0.0, 1.56, 0.0]],
            [0.04, 0.04],
            [[0.0, 0.2, 0.0], [0.1, -0.2, 0.0]],
        ),
        limb("Face", Some(2), [[0.0, 1.62, -0.012], [0.0, 1.69, 0.0]], [0.068, 0.088], still),
    ];
    for side in [-1.0f32, 1.0] {
        let x = |points: [[f32; 3]; 2]| points.map(|[x, y, z]| [x * side, y, z]);
        let raised = if side > 0.0 { 1.0 } else { 0.25 };
        let arm = all.len();
        all.extend([
            limb("Flank", Some(1), x([[0.04, 1.17, 0.0], [0.1, 1.38, 0.0]]), [0.085, 0.095], still),
            limb(
                "Arm",
                Some(arm),
                x([[0.2, 1.41, 0.0], [0.36, 1.18, 0.01]]),
                [0.058, 0.043],
                [[0.0, 0.0, -0.3 * side], [0.5 * raised, 0.0, 0.3 * raised * side]],
            ),
            limb(
                "Forearm",
                Some(arm + 1),
                x([[0.36, 1.18, 0.01], [0.49, 0.97, -0.01]]),
                [0.043, 0.028],
                [[0.2, 0.0, 0.0], [1.4 * raised, 0.0, 0.0]],
            ),
            limb(
                "Hand",
                Some(arm + 2),
                x([[0.5, 0.95, -0.01], [0.54, 0.885, -0.015]]),
                [0.034, 0.028],
                still,
            ),
            limb(
                "Thigh",
                Some(0),
                x([[0.08, 0.9, 0.0], [0.125, 0.5, -0.01]]),
                [0.088, 0.056],
                still,
            ),
            limb(
                "Shin",
                Some(arm + 4),
                x([[0.128, 0.44, 0.005], [0.14, 0.08, 0.02]]),
                [0.06, 0.034],
                still,
            ),
            limb(
                "Foot",
                Some(arm + 5),
                x([[0.14, 0.04, 0.02], [0.16, 0.03, -0.13]]),
                [0.042, 0.034],
                still,
            ),
        ]);
    }
    all
}

pub fn add(graph: &mut Graph, materials: &Materials, place: [f32; 3]) -> Result<()> {
    let root: Handle<Node> =
        PivotBuilder::new(at("Dummy", place).with_tag("Enemy".to_owned())).build(graph).to_base();
    let (limbs, mut bones, mut animation) = (limbs(), Vec::new(), Animation::default());
    for limb in &limbs {
        let [start, end] = limb.ends;
        // A scene file keeps no bind poses, so each bone rests at the dummy's origin, under a joint.
        let bone: Handle<Node> =
            PivotBuilder::new(at(limb.name, (-start).into())).build(graph).to_base();
        let joint = PivotBuilder::new(at("Joint", start.into()).with_child(bone)).build(graph);
        graph.link_nodes(joint, limb.parent.map_or(root, |parent| bones[parent]));
        bones.push(bone);

        let shape = ColliderShape::capsule(start, end, limb.radii[0].max(limb.radii[1]));
        // Physics would move a kinematic body off its bone.
        let body = add_body(
            graph,
            at("Hit Box", ORIGIN),
            RigidBodyType::Static,
            Handle::NONE,
            shape,
            ORIGIN,
        );
        graph.link_nodes(body, bone);
        if limb.sway != [ORIGIN; 2] {
            let track = there_and_back(Track::new_rotation(), limb.sway[0], limb.sway[1]);
            animation.add_track_with_binding(TrackBinding::new(joint.to_base()), track);
        }
    }

    let mut skin = surface(skin(&limbs)?, &materials.skin);
    skin.bones.set_value_and_mark_modified(bones.clone());
    let skin = add_mesh(graph, at("Skin", ORIGIN), vec![skin]);
    graph.link_nodes(skin, root);

    let dome = SurfaceData::make_sphere(
        20,
        20,
        0.112,
        &Matrix4::new_nonuniform_scaling(&Vector3::new(1.0, 0.8, 1.08)),
    );
    let helmet = add_mesh(graph, at("Helmet", ORIGIN), vec![surface(dome, &materials.painted)]);
    let base = at("Head", [0.0, 1.735, 0.01]).with_script(SurfaceMarker::new("metal"));
    let head =
        add_body(graph, base, RigidBodyType::Static, helmet, ColliderShape::ball(0.115), ORIGIN);
    graph.link_nodes(head, bones[3]);

    animation.set_name("Sway");
    animation.set_speed(2.0);
    animation.fit_length_to_content();
    let mut animations = AnimationContainer::new();
    animations.add(animation);
    let player = AnimationPlayerBuilder::new(at("Dummy Animation", ORIGIN))
        .with_animations(animations)
        .build(graph);
    graph.link_nodes(player, root);
    Ok(())
}

impl Limb {
    fn distance(&self, point: Vector3<f32>) -> f32 {
        let [start, end] = self.ends;
        let along =
            ((point - start).dot(&(end - start)) / (end - start).norm_squared()).clamp(0.0, 1.0);
        point.metric_distance(&start.lerp(&end, along))
            - self.radii[0]
            - (self.radii[1] - self.radii[0]) * along
    }
}

fn skin(limbs: &[Limb]) -> Result<SurfaceData> {
    let melted =
        |a: f32, b: f32| a.min(b) - (FILLET - (a - b).abs()).max(0.0).powi(2) / (4.0 * FILLET);
    let distance = |point| limbs.iter().map(|limb| limb.distance(point)).fold(f32::MAX, melted);
    let (corners, triangles) = meshing::surface(
        distance,
        [Vector3::new(-0.65, -0.06, -0.24), Vector3::new(0.65, 1.85, 0.24)],
        GRAIN,
    );
    let vertices = corners.into_iter().map(|(position, normal)| {
        let mut pulls: Vec<_> =
            (0..).zip(limbs).map(|(bone, limb)| (limb.distance(position), bone)).collect();
        pulls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let weights = [0, 1, 2, 3].map(|rank| ramp(0.05, 0.0, pulls[rank].0 - pulls[0].0).powi(2));
        AnimatedVertex {
            position,
            tex_coord: Vector2::new(position.x + position.z, position.y),
            normal,
            tangent: Default::default(),
            bone_weights: weights.map(|weight| weight / weights.iter().sum::<f32>()),
            bone_indices: [0, 1, 2, 3].map(|rank| pulls[rank].1),
        }
    });
    let vertices: Vec<_> = vertices.collect();
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).map_err(|error| anyhow!("{error}"))?;
    let mut data = SurfaceData::new(
        vertices,
        TriangleBuffer::new(triangles.into_iter().map(TriangleDefinition).collect()),
    );
    data.calculate_tangents()?;
    Ok(data)
}
