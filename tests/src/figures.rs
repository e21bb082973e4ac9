//! Skinned things to shoot at.

use crate::{surface, v, World};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3, Vector4},
        math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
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
use std::f32::consts::TAU;

/// A tube from the origin along +X, with a chain of bones that each have a capsule. Like an
/// imported one, it is modelled in centimetres and scaled down.
pub struct Arm {
    pub root: Handle<Node>,
    pub mesh: Handle<Node>,
    pub bones: Vec<Handle<Node>>,
    pub hit_boxes: Vec<crate::Solid>,
}

impl Arm {
    /// In metres.
    pub const RADIUS: f32 = 0.06;
    pub const BONE: f32 = 0.4;
}

const CENTIMETRES: f32 = 100.0;

impl World {
    pub fn arm(&mut self, bone_count: u8, triangles: u32) -> Arm {
        let graph = self.graph();
        let root: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        graph[root].set_uniform_scale(1.0 / CENTIMETRES);
        let (length, mut bones) = (Arm::BONE * CENTIMETRES, Vec::new());
        for index in 0..bone_count {
            let unbind = Matrix4::new_translation(&v(-length * f32::from(index), 0.0, 0.0));
            let bone: Handle<Node> =
                PivotBuilder::new(BaseBuilder::new().with_inv_bind_pose_transform(unbind))
                    .build(graph)
                    .to_base();
            graph[bone].set_position_xyz(if index == 0 { 0.0 } else { length }, 0.0, 0.0);
            graph.link_nodes(bone, *bones.last().unwrap_or(&root));
            bones.push(bone);
        }
        let mut skin = surface(tube(bone_count, triangles));
        skin.bones.set_value_and_mark_modified(bones.clone());
        let mesh = self.mesh(vec![skin]);
        self.graph().link_nodes(mesh, root);
        let hit_box = |&bone: &Handle<Node>| {
            let shape = ColliderShape::capsule(
                Vector3::zeros(),
                Vector3::x() * Arm::BONE,
                Arm::RADIUS + 0.02,
            );
            let solid = self.solid(Vector3::zeros(), shape, Handle::NONE);
            self.graph()[solid.body].as_rigid_body_mut().set_body_type(RigidBodyType::Static);
            self.graph().link_nodes(solid.body, bone);
            solid
        };
        let hit_boxes = bones.iter().map(hit_box).collect();
        self.sync();
        self.settle();
        Arm { root, mesh, bones, hit_boxes }
    }
}

fn tube(bones: u8, triangles: u32) -> SurfaceData {
    let length = Arm::BONE * f32::from(bones);
    let round = (triangles as f32 / 2.0 * TAU * Arm::RADIUS / length).sqrt().ceil() as u32;
    let rings = triangles.div_ceil(2 * round);
    let vertices = (0..(rings + 1) * round).map(|index| {
        let tex_coord = Vector2::new(
            (index / round) as f32 / rings as f32,
            (index % round) as f32 / round as f32,
        );
        let (sin, cos) = (tex_coord.y * TAU).sin_cos();
        // Half of each bone's length is shared with its neighbours.
        let along = (tex_coord.x * f32::from(bones) - 0.5).clamp(0.0, f32::from(bones - 1));
        let (bone, weight) = (along as u8, (along.fract() * 2.0 - 0.5).clamp(0.0, 1.0));
        AnimatedVertex {
            position: v(tex_coord.x * length, cos * Arm::RADIUS, sin * Arm::RADIUS) * CENTIMETRES,
            tex_coord,
            normal: v(0.0, cos, sin),
            tangent: Vector4::new(1.0, 0.0, 0.0, 1.0),
            bone_weights: [1.0 - weight, weight, 0.0, 0.0],
            bone_indices: [bone, (bone + 1).min(bones - 1), 0, 0],
        }
    });
    let vertices: Vec<_> = vertices.collect();
    let quads = (0..rings * round).map(|a| (a, a / round * round + (a + 1) % round));
    let indices = quads.flat_map(|(a, b)| [[a, b, a + round], [b, b + round, a + round]]);
    SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).unwrap(),
        TriangleBuffer::new(indices.map(TriangleDefinition).collect()),
    )
}
