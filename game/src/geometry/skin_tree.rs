//! A bounding volume hierarchy that holds in every pose, so that a hit skins only what is near it.
//!
//! A skinned vertex is a blend of the places that its bones would each put it. So a branch is
//! always inside the bounds of its stored box as each of its bones would move it.

use super::{trees::Hierarchy, Binding, Pose, Triangles};
use crate::hit::is_finite;
use fyrox::core::{algebra::Vector3, arrayvec::ArrayVec, math::aabb::AxisAlignedBoundingBox};
use parry3d::partitioning::BvhLeafCost;

/// The most triangles in a leaf.
const SWATCH: usize = 24;

#[derive(Clone, Copy)]
pub(crate) struct SkinVertex {
    /// Its place in the surface.
    pub index: u32,
    pub position: Vector3<f32>,
    pub binding: Binding,
}

/// A few triangles that lie together, and the vertices that they share.
#[derive(Default)]
pub(crate) struct Swatch {
    pub vertices: Vec<SkinVertex>,
    pub triangles: Vec<[u8; 3]>,
}

pub(crate) struct SkinTree {
    centre: Vector3<f32>,
    half: Vector3<f32>,
    bones: Vec<u8>,
    branches: Vec<SkinTree>,
    swatch: Swatch,
}

type Corners = [SkinVertex; 3];

impl Hierarchy for SkinTree {
    type Leaf = Corners;

    fn leaf(triangles: &Triangles, triangle: u32) -> Option<Corners> {
        let positions = triangles.corners(triangle).filter(|c| c.iter().all(is_finite))?;
        let indices = triangles.vertices(triangle)?;
        let corner = |n: usize| {
            let index = indices[n];
            Some(SkinVertex { index, position: positions[n], binding: triangles.binding(index)? })
        };
        Some([corner(0)?, corner(1)?, corner(2)?])
    }

    /// Each bone's triangles get a branch, since few other bones move those.
    fn new(mut all: Vec<Corners>) -> Self {
        let limb = |[first, ..]: &Corners| first.binding.strongest();
        all.sort_by_cached_key(limb);
        let limbs = all.chunk_by_mut(|a, b| limb(a) == limb(b)).map(Self::branch);
        Self { branches: limbs.collect(), ..Self::around(&[]) }
    }
}

impl SkinTree {
    /// Visits the swatches that may meet `bounds`, until `visit` fails.
    pub fn overlapping<'a, E>(
        &'a self,
        pose: &Pose,
        bounds: &AxisAlignedBoundingBox,
        visit: &mut impl FnMut(&'a Swatch) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut near = self.branches.iter().filter(|b| b.posed(pose).is_intersects_aabb(bounds));
        near.try_for_each(|branch| match branch.branches.is_empty() {
            true => visit(&branch.swatch),
            false => branch.overlapping(pose, bounds, visit),
        })
    }

    /// The cheapest posed triangle under `limit`, and the bone that moves it most. `least_cost`
    /// must be no more than the cost of any triangle in its box.
    pub(super) fn cheapest<T: BvhLeafCost>(
        &self,
        pose: &Pose,
        mut limit: f32,
        least_cost: &impl Fn(&AxisAlignedBoundingBox) -> f32,
        rate: &impl Fn([Vector3<f32>; 3]) -> Option<T>,
    ) -> Option<(T, u8)> {
        let mut best = None;
        let posed = self.swatch.posed(pose);
        for triangle in &self.swatch.triangles {
            let corners = triangle.map(|corner| posed[usize::from(corner)]);
            let is_near = least_cost(&AxisAlignedBoundingBox::from_points(&corners)) < limit;
            if let Some(rated) =
                is_near.then(|| rate(corners)).flatten().filter(|r| r.cost() < limit)
            {
                let bone = self.swatch.vertices[usize::from(triangle[0])].binding.strongest();
                (limit, best) = (rated.cost(), Some((rated, bone)));
            }
        }

        let costed = self.branches.iter().map(|branch| (least_cost(&branch.posed(pose)), branch));
        let mut branches: ArrayVec<_, 256> = costed.filter(|&(cost, _)| cost < limit).collect();
        branches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(cost, branch) in &branches {
            let found = (cost < limit).then(|| branch.cheapest(pose, limit, least_cost, rate));
            if let Some((rated, bone)) = found.flatten() {
                (limit, best) = (rated.cost(), Some((rated, bone)));
            }
        }
        best
    }

    fn posed(&self, pose: &Pose) -> AxisAlignedBoundingBox {
        let mut all = AxisAlignedBoundingBox::default();
        for bone in self.bones.iter().filter_map(|&bone| pose.bone(bone)) {
            let moved = bone.bounds(self.centre, self.half);
            (all.min, all.max) = (all.min.inf(&moved.min), all.max.sup(&moved.max));
        }
        all
    }

    fn branch(triangles: &mut [Corners]) -> Self {
        let whole = Self::around(triangles);
        if triangles.len() <= SWATCH {
            return Self { swatch: Swatch::new(triangles), ..whole };
        }
        let (axis, middle) = (whole.half.imax(), triangles.len() / 2);
        let along = |corners: &Corners| corners.iter().map(|c| c.position[axis]).sum::<f32>();
        triangles.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        let (near, far) = triangles.split_at_mut(middle);
        Self { branches: vec![Self::branch(near), Self::branch(far)], ..whole }
    }

    fn around(triangles: &[Corners]) -> Self {
        let (mut bounds, mut is_moved_by) = (AxisAlignedBoundingBox::default(), [false; 256]);
        for corner in triangles.as_flattened() {
            bounds.add_point(corner.position);
            corner.binding.pulls().for_each(|(bone, _)| is_moved_by[usize::from(bone)] = true);
        }
        Self {
            centre: bounds.center(),
            half: bounds.half_extents(),
            bones: (0..=u8::MAX).filter(|&bone| is_moved_by[usize::from(bone)]).collect(),
            branches: Vec::new(),
            swatch: Swatch::default(),
        }
    }
}

impl Swatch {
    pub const MOST_VERTICES: usize = 3 * SWATCH;

    /// Its vertices in the world.
    pub fn posed(&self, pose: &Pose) -> ArrayVec<Vector3<f32>, { Self::MOST_VERTICES }> {
        self.vertices.iter().map(|vertex| pose.point(&vertex.binding, vertex.position)).collect()
    }

    fn new(triangles: &[Corners]) -> Self {
        let mut vertices: Vec<SkinVertex> = Vec::new();
        let mut place = |corner: SkinVertex| {
            let known = vertices.iter().position(|vertex| vertex.index == corner.index);
            known.unwrap_or_else(|| {
                vertices.push(corner);
                vertices.len() - 1
            }) as u8
        };
        let triangles = triangles.iter().map(|corners| corners.map(&mut place)).collect();
        vertices.shrink_to_fit();
        Self { vertices, triangles }
    }
}
