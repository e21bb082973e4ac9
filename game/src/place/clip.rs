//! Cuts a receiver's triangles down to a decal's box.

use super::Frame;
use crate::{
    geometry::{Affine, Triangles},
    Skip,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        arrayvec::ArrayVec,
        pool::Handle,
    },
    scene::node::Node,
};
use parry3d::{bounding_volume::Aabb, partitioning::Bvh};

const MOST_TRIANGLES: usize = 8192;
/// Faces turned more than 75 degrees from the decal would only show a streak.
const LEAST_FACING: f32 = 0.26;
/// A quarter of the size, in the box's coordinates.
const SUPPORT_DEPTH: f32 = 0.5;

/// Each of the box's six sides adds at most one corner to a triangle.
type Polygon = ArrayVec<PatchVertex, 9>;

/// Positions and normals are in the receiver's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchVertex {
    pub position: Vector3<f32>,
    pub normal: Vector3<f32>,
    pub in_box: Vector3<f32>,
}

/// The part of one decal that lies on one receiver.
pub(crate) struct Patch {
    pub receiver: Handle<Node>,
    pub to_world: Affine,
    pub from_world: Affine,
    /// The `layerIndex` of the receiver's material.
    pub layer: u8,
    pub vertices: Vec<PatchVertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            receiver: Handle::NONE,
            to_world: Affine::identity(),
            from_world: Affine::identity(),
            layer: 0,
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }
}

impl Patch {
    /// Empties the patch for another receiver, and keeps its buffers.
    pub(super) fn start(&mut self, handle: Handle<Node>, receiver: &Node) -> Result<(), Skip> {
        self.receiver = handle;
        self.to_world = receiver.global_transform().into();
        self.from_world = self.to_world.inverse().ok_or(Skip::NoFace)?;
        self.layer = 0;
        self.vertices.clear();
        self.triangles.clear();
        Ok(())
    }

    pub(super) fn add_quad(&mut self, frame: &Frame) {
        let to_local = self.from_world.after(&frame.box_to_world());
        let normal = self.from_world.linear * frame.normal;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let in_box = Vector3::new(x, y, 0.0);
            PatchVertex { position: to_local.point(in_box), normal, in_box }
        });
        self.add_fan(&corners);
    }

    /// Adds the triangles that wind as `winding` says when seen from the decal's side. The far
    /// side of a thin wall winds the other way.
    pub(super) fn add_clipped(
        &mut self,
        frame: &Frame,
        triangles: &Triangles,
        tree: &Bvh,
        winding: f32,
    ) -> Result<(), Skip> {
        let box_to_local = self.from_world.after(&frame.box_to_world());
        let bounds = box_to_local.bounds(Vector3::zeros(), Vector3::repeat(1.0));
        let bounds = Aabb::new(bounds.min.into(), bounds.max.into());
        // Metres along the decal's axes. Centring first keeps precision far from the origin.
        let to_frame = frame.axes().transpose() * self.to_world.linear;
        let centre = box_to_local.offset;
        let flat_normal = self.from_world.linear * frame.normal;
        let outward = self.to_world.linear.tr_mul(&frame.normal);

        for index in tree.intersect_aabb(&bounds) {
            let Some(corners) = triangles.corners(index) else {
                continue;
            };
            let [a, b, c] = corners.map(|corner| to_frame * (corner - centre));
            let wound = (b - a).cross(&(c - a));
            if wound.z * winding <= LEAST_FACING * wound.norm() {
                continue;
            }
            let in_box = [a, b, c].map(|corner| corner.component_div(&frame.half));
            let outside = in_box.map(|corner| sides_passed(&corner));
            if outside[0] & outside[1] & outside[2] != 0 {
                continue;
            }

            let normals = triangles.normals(index).unwrap_or([flat_normal; 3]);
            let normals = match normals.iter().sum::<Vector3<f32>>().dot(&outward) {
                toward if toward > 0.0 => normals,
                away if away < 0.0 => normals.map(|normal| -normal),
                _ => [flat_normal; 3],
            };
            let order = if winding > 0.0 { [0, 1, 2] } else { [0, 2, 1] };
            let vertex = |i: usize| PatchVertex {
                position: corners[i],
                normal: normals[i],
                in_box: in_box[i],
            };
            let (mut first, mut second): (Polygon, _) =
                (order.into_iter().map(vertex).collect(), Polygon::new());
            let (mut polygon, mut spare) = (&mut first, &mut second);
            let crossed = outside[0] | outside[1] | outside[2];
            for side in (0..6).filter(|side| crossed & 1 << side != 0) {
                cut(polygon, side, spare);
                std::mem::swap(&mut polygon, &mut spare);
            }
            self.add_fan(polygon);
            if self.triangles.len() > MOST_TRIANGLES {
                return Err(Skip::TooDense);
            }
        }
        Ok(())
    }

    /// Whether the patch passes within a quarter of the size of a point of the decal's plane.
    pub(super) fn supports(&self, point: Vector2<f32>) -> bool {
        const SLACK: f32 = 1e-4;
        let corner = |index: u32| Some(self.vertices.get(index as usize)?.in_box - point.push(0.0));
        let depth_at = |&[a, b, c]: &[u32; 3]| {
            let (a, b, c) = (corner(a)?, corner(b)?, corner(c)?);
            let weights =
                Vector3::new(b.xy().perp(&c.xy()), c.xy().perp(&a.xy()), a.xy().perp(&b.xy()));
            let area = weights.sum();
            (weights.min() >= -SLACK * area)
                .then(|| weights.dot(&Vector3::new(a.z, b.z, c.z)) / area)
        };
        self.triangles.iter().filter_map(depth_at).any(|depth| depth.abs() <= SUPPORT_DEPTH)
    }

    fn add_fan(&mut self, polygon: &[PatchVertex]) {
        if polygon.len() < 3 {
            return;
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(polygon);
        let rim = first + 2..self.vertices.len() as u32;
        self.triangles.extend(rim.map(|corner| [first, corner - 1, corner]));
    }
}

/// One bit for each side of the box that the point is beyond: +X, +Y, +Z, -X, -Y, -Z.
fn sides_passed(point: &Vector3<f32>) -> u8 {
    (0..6).map(|side| u8::from(beyond(point, side) > 0.0) << side).sum()
}

fn beyond(point: &Vector3<f32>, side: usize) -> f32 {
    let along = point[side % 3];
    (if side < 3 { along } else { -along }) - 1.0
}

fn cut(polygon: &Polygon, side: usize, kept: &mut Polygon) {
    kept.clear();
    let Some(mut from) = polygon.last() else {
        return;
    };
    for to in polygon {
        let (from_past, to_past) = (beyond(&from.in_box, side), beyond(&to.in_box, side));
        if (from_past > 0.0) != (to_past > 0.0) {
            // From the inner end, so that the two triangles of an edge get the very same point.
            let ((inner, inner_past), (outer, outer_past)) = match from_past > 0.0 {
                true => ((to, to_past), (from, from_past)),
                false => ((from, from_past), (to, to_past)),
            };
            let part = inner_past / (inner_past - outer_past);
            let mix = |a: Vector3<f32>, b: Vector3<f32>| a + (b - a) * part;
            // Rounding can make a sliver cross a side more than twice; it then loses a corner.
            let _ = kept.try_push(PatchVertex {
                position: mix(inner.position, outer.position),
                normal: mix(inner.normal, outer.normal),
                in_box: mix(inner.in_box, outer.in_box),
            });
        }
        if to_past <= 0.0 {
            let _ = kept.try_push(*to);
        }
        from = to;
    }
}
