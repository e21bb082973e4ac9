//! Cuts a receiver's triangles down to a decal's box.

use super::{
    cutter::{sides_passed, Cutter},
    Frame,
};
use crate::{
    geometry::{Affine, Tree, Triangles},
    Skip,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::node::Node,
};

const MOST_TRIANGLES: usize = 8192;
/// Faces turned more than 75 degrees from the decal would only show a streak.
const LEAST_FACING: f32 = 0.26;
/// A quarter of the size, in the box's coordinates.
const SUPPORT_DEPTH: f32 = 0.5;

/// Positions and normals are in the receiver's own space.
#[derive(Clone, Copy, Debug, Default)]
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
    near: Vec<(u32, [Vector3<f32>; 3])>,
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
            near: Vec::new(),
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
        self.add_fan(corners.into_iter());
    }

    /// Adds the triangles that wind as `winding` says when seen from the decal's side. The far
    /// side of a thin wall winds the other way.
    pub(super) fn add_clipped(
        &mut self,
        frame: &Frame,
        triangles: &Triangles,
        tree: &Tree,
        winding: f32,
    ) -> Result<(), Skip> {
        let box_to_local = self.from_world.after(&frame.box_to_world());
        let bounds = box_to_local.bounds(Vector3::zeros(), Vector3::repeat(1.0));
        // Metres along the decal's axes. Centring first keeps precision far from the origin.
        let to_frame = frame.axes().transpose() * self.to_world.linear;
        let (centre, per_metre) = (box_to_local.offset, frame.half.map(f32::recip));
        let flat_normal = self.from_world.linear * frame.normal;
        let outward = self.to_world.linear.tr_mul(&frame.normal);

        // Reading all the corners first lets their cache misses overlap.
        let mut near = std::mem::take(&mut self.near);
        near.clear();
        tree.overlapping(&bounds).for_each(|i| near.extend(triangles.corners(i).map(|c| (i, c))));

        let mut cutter = Cutter::default();
        for &(index, [p, q, r]) in &near {
            let (a, b, c) =
                (to_frame * (p - centre), to_frame * (q - centre), to_frame * (r - centre));
            let wound = (b - a).cross(&(c - a));
            let is_turned_away =
                wound.z * wound.z.abs() * winding <= LEAST_FACING.powi(2) * wound.norm_squared();
            let (a, b, c) = (
                a.component_mul(&per_metre),
                b.component_mul(&per_metre),
                c.component_mul(&per_metre),
            );
            let outside = [sides_passed(&a), sides_passed(&b), sides_passed(&c)];
            if is_turned_away | (outside[0] & outside[1] & outside[2] != 0) {
                continue;
            }

            let [l, m, n] = triangles.normals(index).unwrap_or([flat_normal; 3]);
            let [l, m, n] = match (l + m + n).dot(&outward) {
                toward if toward > 0.0 => [l, m, n],
                away if away < 0.0 => [-l, -m, -n],
                _ => [flat_normal; 3],
            };
            let vertex = |position, normal, in_box| PatchVertex { position, normal, in_box };
            let mut triangle = [vertex(p, l, a), vertex(q, m, b), vertex(r, n, c)];
            if winding < 0.0 {
                triangle.swap(1, 2);
            }
            self.add_fan(cutter.cut(triangle, outside[0] | outside[1] | outside[2]));
            if self.triangles.len() > MOST_TRIANGLES {
                return Err(Skip::TooDense);
            }
        }
        self.near = near;
        Ok(())
    }

    /// Whether it covers the whole decal, once and close to its plane, as it does away from edges.
    pub(super) fn is_whole(&self) -> bool {
        let corner = |index: u32| {
            self.vertices.get(index as usize).map(|v| v.in_box.xy()).unwrap_or_default()
        };
        let doubled =
            |&[a, b, c]: &[u32; 3]| (corner(b) - corner(a)).perp(&(corner(c) - corner(a)));
        let area = self.triangles.iter().map(doubled).sum::<f32>() / 2.0;
        (area - 4.0).abs() < 1e-4 && self.vertices.iter().all(|v| v.in_box.z.abs() <= SUPPORT_DEPTH)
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

    fn add_fan(&mut self, polygon: impl ExactSizeIterator<Item = PatchVertex>) {
        if polygon.len() < 3 {
            return;
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(polygon);
        let rim = first + 2..self.vertices.len() as u32;
        self.triangles.extend(rim.map(|corner| [first, corner - 1, corner]));
    }
}
