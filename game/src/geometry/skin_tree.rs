//! A bounding volume hierarchy that holds in every pose, so that a hit skins only what is near it.
//!
//! A skinned vertex is a blend of the places that its bones would each put it. So a branch is near
//! where its mean weights put its box, and off by no more than its weights stray from those.

use super::{
    narrow,
    swatch::{fetch, Corners, Posed, Scrap, SkinVertex, Swatch, SWATCH},
    trees::Hierarchy,
    wide, Pose, Triangles,
};
use crate::hit::is_finite;
use fyrox::core::{algebra::Vector3, arrayvec::ArrayVec, math::aabb::AxisAlignedBoundingBox};
use parry3d::{glamx::Vec3A, partitioning::BvhLeafCost};
use smallvec::SmallVec;

/// One bone's hold on the vertices of a branch.
#[derive(Clone, Copy)]
struct Pull {
    bone: u8,
    mean: f32,
    /// The most that a vertex's weight differs from the mean.
    spread: f32,
}

pub(crate) struct SkinTree {
    centre: Vec3A,
    half: Vec3A,
    pulls: SmallVec<[Pull; 2]>,
    branches: Vec<SkinTree>,
    swatch: Swatch,
}

impl Hierarchy for SkinTree {
    type Leaf = Corners;

    fn leaf(triangles: &Triangles, triangle: u32) -> Option<Corners> {
        let positions = triangles.corners(triangle).filter(|c| c.iter().all(is_finite))?;
        let indices = triangles.vertices(triangle)?;
        let corner = |n: usize| {
            let index = indices[n];
            let normal = triangles.normal(index).unwrap_or_default();
            Some(SkinVertex {
                index,
                position: positions[n],
                normal,
                binding: triangles.binding(index)?,
            })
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
    /// Visits what may meet a box round the origin of the pose's space, until `visit` fails.
    pub fn within<E>(
        &self,
        pose: &Pose,
        half: Vec3A,
        visit: &mut impl FnMut(Scrap) -> Result<(), E>,
    ) -> Result<(), E> {
        // Level by level, so that each level's memory is fetched all at once.
        let mut met = SmallVec::<[&Self; 256]>::from_slice(&[self]);
        let mut level = 0..1;
        while !level.is_empty() {
            for place in level.clone() {
                let parent = met[place];
                for branch in &parent.branches {
                    let [least, most] = branch.posed(pose);
                    if (least.cmple(half) & most.cmpge(-half)).all() {
                        met.push(branch);
                    }
                }
            }
            level = level.end..met.len();
            for branch in &met[level.clone()] {
                fetch(&branch.branches, |branch| {
                    (branch.pulls.len(), branch.branches.len(), branch.half)
                });
                branch.swatch.fetch();
            }
        }

        let (mut posed, mut near) = (Posed::default(), [[0; 3]; SWATCH]);
        for Self { swatch, .. } in met.into_iter().filter(|branch| branch.branches.is_empty()) {
            swatch.pose(pose, &mut posed);
            if let triangles @ [_, ..] = swatch.within(&posed, half, &mut near) {
                visit(Scrap { vertices: &swatch.vertices, posed: &posed, triangles })?;
            }
        }
        Ok(())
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
        let mut posed = Posed::default();
        self.swatch.pose(pose, &mut posed);
        for triangle in &self.swatch.triangles {
            let corners = triangle.map(|corner| narrow(posed.at(corner)));
            let is_near = least_cost(&AxisAlignedBoundingBox::from_points(&corners)) < limit;
            if let Some(rated) =
                is_near.then(|| rate(corners)).flatten().filter(|r| r.cost() < limit)
            {
                let bone = self.swatch.vertices[usize::from(triangle[0])].binding.strongest();
                (limit, best) = (rated.cost(), Some((rated, bone)));
            }
        }

        let costed = self.branches.iter().map(|branch| {
            let [least, most] = branch.posed(pose).map(narrow);
            (least_cost(&AxisAlignedBoundingBox::from_min_max(least, most)), branch)
        });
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

    #[inline]
    fn posed(&self, pose: &Pose) -> [Vec3A; 2] {
        let mean = pose.mix(self.pulls.iter().map(|pull| (pull.bone, pull.mean)));
        let centre = mean.transform_point3a(self.centre);
        let mut half = mean.matrix3.abs() * self.half;
        for pull in self.pulls.iter().filter(|pull| pull.spread > 0.0) {
            let bone = pose.bone(pull.bone);
            let apart = (bone.transform_point3a(self.centre) - centre).abs();
            half += (apart + (bone.matrix3 - mean.matrix3).abs() * self.half) * pull.spread;
        }
        [centre - half, centre + half]
    }

    /// Four branches lie side by side in memory, so their cache misses overlap.
    fn branch(triangles: &mut [Corners]) -> Self {
        let whole = Self::around(triangles);
        if triangles.len() <= SWATCH {
            return Self {
                swatch: Swatch::new(triangles, whole.pulls.iter().map(|pull| pull.bone)),
                ..whole
            };
        }
        let quarters = halves(triangles).into_iter().flat_map(halves);
        Self { branches: quarters.map(Self::branch).collect(), ..whole }
    }

    fn around(triangles: &[Corners]) -> Self {
        let corners = triangles.as_flattened();
        let mut bones = SmallVec::<[u8; 16]>::new();
        for (bone, _) in corners.iter().flat_map(|corner| corner.binding.pulls()) {
            bones.extend((!bones.contains(&bone)).then_some(bone));
        }
        let pull = |bone| {
            let weights = corners.iter().map(|corner| corner.binding.weight(bone));
            let mean = (weights.clone().map(f64::from).sum::<f64>() / corners.len() as f64) as f32;
            Pull { bone, mean, spread: weights.map(|w| (w - mean).abs()).fold(0.0, f32::max) }
        };
        let bounds = stored_bounds(triangles);
        Self {
            centre: wide(bounds.center()),
            half: wide(bounds.half_extents()),
            pulls: bones.into_iter().map(pull).collect(),
            branches: Vec::new(),
            swatch: Swatch::default(),
        }
    }
}

fn stored_bounds(triangles: &[Corners]) -> AxisAlignedBoundingBox {
    let mut bounds = AxisAlignedBoundingBox::default();
    triangles.as_flattened().iter().for_each(|corner| bounds.add_point(corner.position));
    bounds
}

/// Two parts across the longest side, or the whole if that fits a swatch.
fn halves(triangles: &mut [Corners]) -> ArrayVec<&mut [Corners], 2> {
    if triangles.len() <= SWATCH {
        return [triangles].into_iter().collect();
    }
    let axis = stored_bounds(triangles).half_extents().imax();
    let middle = triangles.len().div_ceil(2 * SWATCH) * SWATCH;
    let along = |corners: &Corners| corners.iter().map(|c| c.position[axis]).sum::<f32>();
    triangles.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
    <[_; 2]>::from(triangles.split_at_mut(middle)).into()
}
