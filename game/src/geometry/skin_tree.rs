//! A bounding volume hierarchy that holds in every pose, so that a hit skins only what is near it.
//!
//! A skinned vertex is a blend of the places that its bones would each put it. So a branch is near
//! where its mean weights put its box, and off by no more than its weights stray from those.

use super::{
    narrow, prefetch_start,
    swatch::{Posed, Scrap, SkinVertex, Swatch, SWATCH},
    trees::Hierarchy,
    wide, wide_unit, Pose, Triangles,
};
use fyrox::{
    core::{arrayvec::ArrayVec, math::aabb::AxisAlignedBoundingBox},
    fxhash::FxHashMap,
};
use parry3d::{
    glamx::{Affine3A, Vec3A},
    partitioning::BvhLeafCost,
};
use smallvec::SmallVec;

/// A vertex's place in its surface, and whether its normal had to be turned round.
type Key = (u32, bool);
type Corners = [(Key, SkinVertex); 3];

/// One bone's hold on the vertices of a branch.
#[derive(Clone, Copy)]
struct Pull {
    bone: u8,
    mean: f32,
    /// The most that a vertex's weight differs from the mean.
    spread: f32,
}

pub(crate) struct SkinTree {
    /// Those that lie together are together here.
    pub vertices: Vec<SkinVertex>,
    /// Each bone's triangles, since few other bones move those.
    limbs: Vec<Branch>,
}

#[repr(C, align(64))]
struct Branch {
    centre: Vec3A,
    half: Vec3A,
    /// One of the bones that move it. The others draw it away from where this one puts it.
    bone: u8,
    pulls: SmallVec<[Pull; 2]>,
    growth: Growth,
}

enum Growth {
    Fork(Box<[Branch]>),
    Leaf(Swatch),
}

impl Hierarchy for SkinTree {
    type Leaf = Corners;

    fn leaf(triangles: &Triangles, triangle: u32) -> Option<Corners> {
        let indices = triangles.vertices(triangle)?;
        let positions @ [a, b, c] = triangles.corners(indices)?;
        let (normals, face) =
            (triangles.normals(indices).unwrap_or_default(), wide_unit((b - a).cross(c - a))?);
        let corner = |n: usize| {
            let own = wide_unit(normals[n]).unwrap_or(face);
            let is_turned = own.dot(face) < 0.0;
            let (position, normal) =
                (narrow(positions[n]), narrow(if is_turned { -own } else { own }));
            Some((
                (indices[n], is_turned),
                SkinVertex { position, normal, binding: triangles.binding(indices[n])? },
            ))
        };
        Some([corner(0)?, corner(1)?, corner(2)?])
    }

    fn new(mut all: Vec<Corners>) -> Self {
        let limb = |[(_, first), ..]: &Corners| first.binding.strongest();
        all.sort_by_cached_key(limb);
        let mut grower = Grower::default();
        let limbs =
            all.chunk_by_mut(|a, b| limb(a) == limb(b)).map(|limb| grower.branch(limb)).collect();
        Self { limbs, vertices: grower.vertices }
    }
}

impl SkinTree {
    /// Visits what may meet a box round the origin of the pose's space, until `visit` fails.
    pub fn within<E>(
        &self,
        pose: &Pose,
        half: Vec3A,
        mut visit: impl FnMut(Scrap) -> Result<(), E>,
    ) -> Result<(), E> {
        // Level by level, so that memory is asked for long before it is read.
        let mut forks = SmallVec::<[&[Branch]; 64]>::from_slice(&[&self.limbs]);
        let (mut leaves, mut next) = (SmallVec::<[_; 64]>::new(), 0);
        while let Some(&branches) = forks.get(next) {
            next += 1;
            for branch in branches {
                let [least, most] = branch.posed(pose);
                if !(least.cmple(half) & most.cmpge(-half)).all() {
                    continue;
                }
                match &branch.growth {
                    Growth::Fork(branches) => {
                        branches.iter().for_each(Branch::prefetch);
                        forks.push(branches);
                    }
                    Growth::Leaf(swatch) => {
                        swatch.prefetch();
                        leaves.push((branch, swatch));
                    }
                }
            }
        }

        let (mut posed, mut near) = (Posed::default(), [[0; 3]; SWATCH]);
        for (branch, swatch) in leaves {
            if let triangles @ [_, ..] =
                swatch.within(branch.rig(pose), half, &mut posed, &mut near)
            {
                visit(Scrap { ids: &swatch.ids, posed: &posed, triangles })?;
            }
        }
        Ok(())
    }

    /// The cheapest posed triangle under `limit`, and one of its vertices. `least_cost` must be no
    /// more than the cost of any triangle in its box.
    pub(super) fn cheapest<T: BvhLeafCost>(
        &self,
        pose: &Pose,
        limit: f32,
        least_cost: &impl Fn([Vec3A; 2]) -> f32,
        rate: &impl Fn([Vec3A; 3]) -> Option<T>,
    ) -> Option<(T, u32)> {
        cheapest_of(&self.limbs, pose, limit, least_cost, rate)
    }
}

fn cheapest_of<T: BvhLeafCost>(
    branches: &[Branch],
    pose: &Pose,
    mut limit: f32,
    least_cost: &impl Fn([Vec3A; 2]) -> f32,
    rate: &impl Fn([Vec3A; 3]) -> Option<T>,
) -> Option<(T, u32)> {
    let costed = branches.iter().map(|branch| (least_cost(branch.posed(pose)), branch));
    let mut branches: SmallVec<[_; 16]> = costed.collect();
    branches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = None;
    for (cost, branch) in branches {
        let found = match &branch.growth {
            _ if cost >= limit => break,
            Growth::Fork(branches) => cheapest_of(branches, pose, limit, least_cost, rate),
            Growth::Leaf(swatch) => {
                let (mut posed, mut all) = (Posed::default(), [[0; 3]; SWATCH]);
                let all = swatch.within(branch.rig(pose), Vec3A::INFINITY, &mut posed, &mut all);
                let rated = all.iter().filter_map(|triangle| {
                    let corners @ [a, b, c] = triangle.map(|corner| posed.at(corner));
                    let is_near = least_cost([a.min(b).min(c), a.max(b).max(c)]) < limit;
                    let rated =
                        is_near.then(|| rate(corners))?.filter(|rated| rated.cost() < limit)?;
                    limit = rated.cost();
                    Some((rated, swatch.ids[usize::from(triangle[0])]))
                });
                rated.last()
            }
        };
        if let Some((rated, vertex)) = found {
            (limit, best) = (rated.cost(), Some((rated, vertex)));
        }
    }
    best
}

impl Branch {
    #[inline]
    fn rig<'a>(
        &'a self,
        pose: &'a Pose,
    ) -> (&'a Affine3A, impl ExactSizeIterator<Item = Affine3A> + 'a) {
        let first = pose.bone(self.bone);
        (first, self.pulls.iter().map(move |pull| pose.apart(pull.bone, first)))
    }

    #[inline]
    fn prefetch(&self) {
        prefetch_start(self);
        prefetch_start(&self.growth);
    }

    /// Its least and greatest corners.
    #[inline]
    fn posed(&self, pose: &Pose) -> [Vec3A; 2] {
        let (first, others) = self.rig(pose);
        let (mut turn, mut centre) = (first.matrix3, first.transform_point3a(self.centre));
        let mut stray = Vec3A::ZERO;
        for (pull, apart) in self.pulls.iter().zip(others) {
            let moved = apart.transform_point3a(self.centre);
            turn += apart.matrix3 * pull.mean;
            centre += moved * pull.mean;
            stray += (moved.abs() + apart.matrix3.abs() * self.half) * pull.spread;
        }
        let half = turn.abs() * self.half + stray;
        [centre - half, centre + half]
    }
}

/// Numbers the vertices in the order that the leaves are made.
#[derive(Default)]
struct Grower {
    vertices: Vec<SkinVertex>,
    ids: FxHashMap<Key, u32>,
}

impl Grower {
    /// Four branches lie side by side in memory, so their cache misses overlap.
    fn branch(&mut self, triangles: &mut [Corners]) -> Branch {
        let vertices = triangles.as_flattened().iter().map(|(_, vertex)| vertex);
        let mut bones = SmallVec::<[u8; 16]>::new();
        for (bone, _) in vertices.clone().flat_map(|vertex| vertex.binding.pulls()) {
            if !bones.contains(&bone) {
                bones.push(bone);
            }
        }
        let (bone, bones) =
            bones.split_first().map_or((0, &[][..]), |(&first, others)| (first, others));
        let pull = |&bone| {
            let weights = vertices.clone().map(|vertex| vertex.binding.weight(bone));
            let mean = (weights.clone().map(f64::from).sum::<f64>() / weights.len() as f64) as f32;
            Pull { bone, mean, spread: weights.map(|w| (w - mean).abs()).fold(0.0, f32::max) }
        };
        let (pulls, bounds) = (bones.iter().map(pull).collect(), stored_bounds(triangles));
        let growth = if triangles.len() <= SWATCH {
            let ids: Vec<_> =
                triangles.iter().map(|corners| corners.map(|c| self.number(c))).collect();
            Growth::Leaf(Swatch::new(&ids, &self.vertices, bones))
        } else {
            let quarters = halves(triangles).into_iter().flat_map(halves);
            Growth::Fork(quarters.map(|quarter| self.branch(quarter)).collect())
        };
        Branch {
            centre: wide(bounds.center()),
            half: wide(bounds.half_extents()),
            bone,
            pulls,
            growth,
        }
    }

    fn number(&mut self, (key, vertex): (Key, SkinVertex)) -> u32 {
        *self.ids.entry(key).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }
}

fn stored_bounds(triangles: &[Corners]) -> AxisAlignedBoundingBox {
    let mut bounds = AxisAlignedBoundingBox::default();
    triangles.as_flattened().iter().for_each(|(_, vertex)| bounds.add_point(vertex.position));
    bounds
}

/// Two parts across the longest side, or the whole if that fits a swatch.
fn halves(triangles: &mut [Corners]) -> ArrayVec<&mut [Corners], 2> {
    if triangles.len() <= SWATCH {
        return [triangles].into_iter().collect();
    }
    let axis = stored_bounds(triangles).half_extents().imax();
    let middle = triangles.len().div_ceil(2 * SWATCH) * SWATCH;
    let along = |corners: &Corners| corners.iter().map(|(_, c)| c.position[axis]).sum::<f32>();
    triangles.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
    <[_; 2]>::from(triangles.split_at_mut(middle)).into()
}
