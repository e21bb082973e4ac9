use super::Frame;
use crate::{
    geometry::{narrow, wide, Affine, Binding, Level, Pose},
    Skip,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::node::Node,
};
use parry3d::glamx::Vec3A;
use serde::{Deserialize, Serialize};

/// A quarter of the size, in the box's coordinates.
const SUPPORT_DEPTH: f32 = 0.5;
/// A neighbour is flush if it tilts by under 15 degrees...
pub(super) const FLUSH_FACING: f32 = 0.966;
/// ...and is off the plane by no more than this part of the decal's size, or these metres.
const FLUSH_PART: f32 = 0.1;
const FLUSH_METRES: f32 = 0.03;

/// Positions and directions are in the receiver's own space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PatchVertex {
    pub position: Vec3A,
    pub normal: Vec3A,
    /// Toward the right of the picture.
    pub tangent: Vec3A,
    /// Its place in the picture and its depth, from -1 to 1 where the decal shows.
    pub in_box: Vec3A,
    /// What its slope leaves of the decal, from 0 to 1.
    pub cover: f32,
}

/// The part of a receiver that a patch lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Seat {
    #[default]
    Rigid,
    /// A surface with bones.
    Skin(usize),
    /// The terrain chunk at this place in the grid.
    Plot(Vector2<i32>),
}

/// The part of one decal that lies on one seat.
pub(crate) struct Patch {
    pub receiver: Handle<Node>,
    pub seat: Seat,
    pub level: Option<Level>,
    pub to_world: Affine,
    pub from_world: Affine,
    /// The `layerIndex` of the receiver's material.
    pub layer: u8,
    pub vertices: Vec<PatchVertex>,
    /// One for each vertex on a skin, else none.
    pub bindings: Vec<Binding>,
    pub triangles: Vec<[u32; 3]>,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            receiver: Handle::NONE,
            seat: Seat::Rigid,
            level: None,
            to_world: Affine::identity(),
            from_world: Affine::identity(),
            layer: 0,
            vertices: Vec::new(),
            bindings: Vec::new(),
            triangles: Vec::new(),
        }
    }
}

/// How many metres off a decal's plane a neighbour can be, and be flush with it.
pub(super) fn flush_tolerance(frame: &Frame) -> f32 {
    (frame.size * FLUSH_PART).min(FLUSH_METRES)
}

impl Patch {
    /// Empties the patch for another seat, and keeps its buffers.
    pub(super) fn start(&mut self, receiver: &Node, seat: Seat) -> Result<(), Skip> {
        (self.receiver, self.seat) = (receiver.handle(), seat);
        self.to_world = match seat {
            Seat::Skin(_) => Affine::identity(),
            Seat::Rigid | Seat::Plot(_) => receiver.global_transform().into(),
        };
        self.from_world = self.to_world.inverse().ok_or(Skip::NoFace)?;
        self.vertices.clear();
        self.bindings.clear();
        self.triangles.clear();
        Ok(())
    }

    pub(super) fn add_quad(&mut self, frame: &Frame) {
        let to_local = self.from_world.after(&frame.box_to_world());
        let [normal, tangent] =
            [frame.normal, frame.right].map(|way| wide(self.from_world.linear * way));
        let corners = corners(1.0).map(|corner| {
            let in_box = corner.push(0.0);
            PatchVertex {
                position: wide(to_local.point(in_box)),
                normal,
                tangent,
                in_box: wide(in_box),
                cover: 1.0,
            }
        });
        self.add_fan(corners.into_iter());
    }

    #[inline]
    pub(super) fn add_fan(&mut self, polygon: impl ExactSizeIterator<Item = PatchVertex>) {
        if polygon.len() < 3 {
            return;
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(polygon);
        let rim = first + 2..self.vertices.len() as u32;
        self.triangles.extend(rim.map(|corner| [first, corner - 1, corner]));
    }

    /// Whether it covers the whole decal, once and close to its plane, as it does away from edges.
    pub(super) fn is_whole(&self) -> bool {
        let doubled = |[a, b, c]: [Vector3<f32>; 3]| (b - a).xy().perp(&(c - a).xy());
        let area = self.in_box().map(doubled).sum::<f32>() / 2.0;
        (area - 4.0).abs() < 1e-4 && self.vertices.iter().all(|v| v.in_box.z.abs() <= SUPPORT_DEPTH)
    }

    /// Whether the patch passes within a quarter of the size of a point of the decal's plane.
    pub(super) fn supports(&self, point: Vector2<f32>) -> bool {
        const SLACK: f32 = 1e-4;
        let depth_at = |corners: [Vector3<f32>; 3]| {
            let [a, b, c] = corners.map(|corner| corner - point.push(0.0));
            let weights =
                Vector3::new(b.xy().perp(&c.xy()), c.xy().perp(&a.xy()), a.xy().perp(&b.xy()));
            let area = weights.sum();
            (weights.min() >= -SLACK * area)
                .then(|| weights.dot(&Vector3::new(a.z, b.z, c.z)) / area)
        };
        self.in_box().filter_map(depth_at).any(|depth| depth.abs() <= SUPPORT_DEPTH)
    }

    /// Whether some of it lies in the decal's plane, as the next piece of a wall or floor does.
    pub(super) fn is_flush(&self, frame: &Frame) -> bool {
        self.in_box().any(|corners| {
            let [a, b, c] = corners.map(|corner| corner.component_mul(&frame.half));
            let wound = (b - a).cross(&(c - a));
            wound.z > FLUSH_FACING * wound.norm()
                && a.z.abs().min(b.z.abs()).min(c.z.abs()) <= flush_tolerance(frame)
        })
    }

    /// Leaves it in the world as it lies now. `pose` is its skin's, if it is on one.
    pub(super) fn freeze(&mut self, pose: &Pose) {
        let (mut bindings, to_world) = (self.bindings.drain(..), self.to_world.wide());
        for vertex in &mut self.vertices {
            let ways = [vertex.normal, vertex.tangent];
            let (position, [normal, tangent]) = match bindings.next() {
                Some(binding) => (
                    pose.point(&binding, vertex.position),
                    ways.map(|way| pose.direction(&binding, way)),
                ),
                None => (
                    to_world.transform_point3a(vertex.position),
                    ways.map(|way| to_world.matrix3 * way),
                ),
            };
            *vertex = PatchVertex { position, normal, tangent, ..*vertex };
        }
        self.seat = Seat::Rigid;
    }

    fn in_box(&self) -> impl Iterator<Item = [Vector3<f32>; 3]> + '_ {
        let corner = |index: u32| Some(narrow(self.vertices.get(index as usize)?.in_box));
        self.triangles
            .iter()
            .filter_map(move |&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]))
    }
}

pub(super) fn corners(extent: f32) -> [Vector2<f32>; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vector2::new(x, y) * extent)
}
