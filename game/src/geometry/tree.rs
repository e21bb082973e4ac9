//! A bounding volume hierarchy whose leaves are clusters of triangles. Beside one triangle a leaf,
//! it is a third of the memory, quicker to build, and misses the cache less on the way down.

use super::{trees::Hierarchy, Triangles};
use crate::hit::is_finite;
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy, BvhLeafCost, BvhNode},
};

const CLUSTER: usize = 16;

/// A triangle's index and bounds.
type Leaf = (u32, Aabb);

/// Bounds are stored axis by axis, so that the compiler tests a whole cluster at once.
struct Cluster {
    least: [[f32; CLUSTER]; 3],
    most: [[f32; CLUSTER]; 3],
    triangles: [u32; CLUSTER],
}

pub(crate) struct Tree {
    bvh: Bvh,
    clusters: Vec<Cluster>,
}

impl Hierarchy for Tree {
    type Leaf = Leaf;

    fn leaf(triangles: &Triangles, index: u32) -> Option<Leaf> {
        let [a, b, c] = triangles.corners(index).filter(|c| c.iter().all(is_finite))?;
        Some((index, Aabb::new(a.inf(&b).inf(&c).into(), a.sup(&b).sup(&c).into())))
    }

    fn new(mut leaves: Vec<Leaf>) -> Self {
        gather(&mut leaves);
        let bounds = leaves.chunks(CLUSTER).map(|group| {
            group.iter().fold(Aabb::new_invalid(), |all, (_, bounds)| all.merged(bounds))
        });
        Self {
            bvh: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()),
            clusters: leaves.chunks(CLUSTER).map(Cluster::new).collect(),
        }
    }
}

impl Tree {
    /// Adds the triangles whose bounds meet `bounds`, and stops soon after `limit` of them.
    pub fn overlapping(&self, bounds: &AxisAlignedBoundingBox, limit: usize, found: &mut Vec<u32>) {
        let (least, most) = (bounds.min, bounds.max);
        let bounds = Aabb::new(least.into(), most.into());
        let leaves = self.bvh.leaves(move |node| {
            let node = node.aabb();
            (node.mins.cmple(bounds.maxs) & node.maxs.cmpge(bounds.mins)).all()
        });
        for cluster in leaves.filter_map(|index| self.clusters.get(index as usize)) {
            found.extend(cluster.overlapping(least, most));
            if found.len() > limit {
                return;
            }
        }
    }

    /// The cheapest triangle under `limit`. `least_cost` gets the centre and half size of a box,
    /// and must be no more than the cost of any triangle in it.
    pub(super) fn cheapest<T: BvhLeafCost>(
        &self,
        limit: f32,
        least_cost: impl Fn(Vector3<f32>, Vector3<f32>) -> f32,
        rate: impl Fn(u32) -> Option<T>,
    ) -> Option<T> {
        let of_box =
            |bounds: Aabb| least_cost(bounds.center().into(), bounds.half_extents().into());
        let of_cluster = |index: u32, mut limit: f32| {
            let mut best = None;
            for (triangle, bounds) in self.clusters.get(index as usize)?.leaves() {
                let rated = (of_box(bounds) < limit).then(|| rate(triangle)).flatten();
                if let Some(rated) = rated.filter(|rated| rated.cost() < limit) {
                    (limit, best) = (rated.cost(), Some(rated));
                }
            }
            best
        };
        let found = self.bvh.find_best(limit, |node: &BvhNode, _| of_box(node.aabb()), of_cluster);
        found.map(|(_, best)| best)
    }
}

impl Cluster {
    /// Places past the end get bounds that meet nothing.
    fn new(leaves: &[Leaf]) -> Self {
        let leaf = |place: usize| leaves.get(place).copied().unwrap_or((0, Aabb::new_invalid()));
        Self {
            least: [0, 1, 2].map(|axis| std::array::from_fn(|place| leaf(place).1.mins[axis])),
            most: [0, 1, 2].map(|axis| std::array::from_fn(|place| leaf(place).1.maxs[axis])),
            triangles: std::array::from_fn(|place| leaf(place).0),
        }
    }

    fn leaves(&self) -> impl Iterator<Item = Leaf> + '_ {
        let corner = |axes: &[[f32; CLUSTER]; 3], place: usize| {
            axes.each_ref().map(|axis| axis[place]).into()
        };
        let bounds = (0..CLUSTER)
            .map(move |place| Aabb::new(corner(&self.least, place), corner(&self.most, place)));
        self.triangles
            .into_iter()
            .zip(bounds)
            .take_while(|(_, bounds)| bounds.mins.x <= bounds.maxs.x)
    }

    fn overlapping(
        &self,
        least: Vector3<f32>,
        most: Vector3<f32>,
    ) -> impl Iterator<Item = u32> + '_ {
        let mut meets = [true; CLUSTER];
        for axis in 0..3 {
            for (place, meets) in meets.iter_mut().enumerate() {
                *meets &= (self.least[axis][place] <= most[axis])
                    & (self.most[axis][place] >= least[axis]);
            }
        }
        let mut left: u32 =
            meets.iter().enumerate().map(|(place, &meets)| u32::from(meets) << place).sum();
        std::iter::from_fn(move || {
            let triangle = self.triangles.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*triangle)
        })
    }
}

/// Orders the leaves so that each run of a cluster's length lies close together.
fn gather(leaves: &mut [Leaf]) {
    if leaves.len() <= CLUSTER {
        return;
    }
    let centres = Aabb::from_points(leaves.iter().map(|(_, bounds)| bounds.center()));
    let axis = centres.extents().max_position();
    let middle = leaves.len().div_ceil(2 * CLUSTER) * CLUSTER;
    leaves.select_nth_unstable_by(middle, |(_, a), (_, b)| {
        a.center()[axis].total_cmp(&b.center()[axis])
    });
    let (near, far) = leaves.split_at_mut(middle);
    gather(near);
    gather(far);
}
