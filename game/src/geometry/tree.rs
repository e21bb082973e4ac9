//! A bounding volume hierarchy with sixteen children to a node, and bounds of a byte a side.
//! A hit's time goes mostly to cache misses, and this has about a third of a binary tree's.

use super::{trees::Hierarchy, Triangles};
use crate::hit::is_finite;
use fyrox::core::{algebra::Vector3, arrayvec::ArrayVec, math::aabb::AxisAlignedBoundingBox};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    glamx::{Vec3, Vec3A},
    partitioning::BvhLeafCost,
};
use wide::{i8x16, u8x16};

const WIDTH: usize = 16;
const STEPS: f32 = 255.0;

/// A triangle or a node, by its index, with its bounds.
type Child = (u32, Aabb);

/// The children's bounds are steps across its own, axis by axis, so that all are tested at once.
#[repr(C, align(64))]
struct Node {
    least: [[u8; WIDTH]; 3],
    most: [[u8; WIDTH]; 3],
    origin: Vec3,
    steps_per_unit: Vec3,
    count: u8,
    has_triangles: bool,
    children: [u32; WIDTH],
}

/// The root is last.
pub(crate) struct Tree(Vec<Node>);

impl Hierarchy for Tree {
    type Leaf = Child;

    fn leaf(triangles: &Triangles, index: u32) -> Option<Child> {
        let [a, b, c] = triangles.corners(index).filter(|c| c.iter().all(is_finite))?;
        Some((index, Aabb::new(a.inf(&b).inf(&c).into(), a.sup(&b).sup(&c).into())))
    }

    fn new(mut leaves: Vec<Child>) -> Self {
        let mut tree = Self(Vec::new());
        tree.grow(&mut leaves);
        tree.0.shrink_to_fit();
        tree
    }
}

impl Tree {
    /// Adds the triangles whose bounds may meet `bounds`, and stops soon after `limit` of them.
    pub fn overlapping(&self, bounds: &AxisAlignedBoundingBox, limit: usize, found: &mut Vec<u32>) {
        let bounds = [bounds.min, bounds.max].map(|corner| Vec3A::from_array(corner.into()));
        self.0.last().inspect(|root| self.collect(root, bounds, limit, found));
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
        self.search(self.0.last()?, limit, &of_box, &rate)
    }

    fn collect(&self, node: &Node, bounds: [Vec3A; 2], limit: usize, found: &mut Vec<u32>) {
        let mut met = node.meeting(bounds);
        while let Some(&child) = node.children.get(met.trailing_zeros() as usize) {
            met &= met - 1;
            if node.has_triangles {
                found.push(child);
            } else if let Some(child) = self.0.get(child as usize).filter(|_| found.len() <= limit)
            {
                self.collect(child, bounds, limit, found);
            }
        }
    }

    fn search<T: BvhLeafCost>(
        &self,
        node: &Node,
        mut limit: f32,
        least_cost: &impl Fn(Aabb) -> f32,
        rate: &impl Fn(u32) -> Option<T>,
    ) -> Option<T> {
        let costed = node.children().map(|(child, bounds)| (least_cost(bounds), child));
        let mut left: ArrayVec<_, WIDTH> = costed.collect();
        let mut best = None;
        // Most are ruled out by the first that is tried, so sorting would be wasted.
        while let Some((place, _)) = left
            .iter()
            .enumerate()
            .filter(|(_, c)| c.0 < limit)
            .min_by(|a, b| a.1 .0.total_cmp(&b.1 .0))
        {
            let (_, child) = left.swap_remove(place);
            let found = match node.has_triangles {
                true => rate(child).filter(|rated| rated.cost() < limit),
                false => self.search(self.0.get(child as usize)?, limit, least_cost, rate),
            };
            if let Some(found) = found {
                (limit, best) = (found.cost(), Some(found));
            }
        }
        best
    }

    fn grow(&mut self, leaves: &mut [Child]) -> Child {
        let has_triangles = leaves.len() <= WIDTH;
        let children: ArrayVec<_, WIDTH> = if has_triangles {
            leaves.iter().copied().collect()
        } else {
            let share = WIDTH.pow((leaves.len() - 1).ilog(WIDTH));
            gather(leaves, share);
            leaves.chunks_mut(share).map(|group| self.grow(group)).collect()
        };
        let bounds = children.iter().fold(Aabb::new_invalid(), |all, (_, own)| all.merged(own));
        self.0.push(Node::new(&children, bounds, has_triangles));
        (self.0.len() as u32 - 1, bounds)
    }
}

impl Node {
    fn new(children: &[Child], bounds: Aabb, has_triangles: bool) -> Self {
        let mut node = Self {
            least: [[0; WIDTH]; 3],
            most: [[0; WIDTH]; 3],
            origin: bounds.mins,
            steps_per_unit: STEPS / bounds.extents().clamp(Vec3::splat(1e-20), Vec3::MAX),
            count: children.len() as u8,
            has_triangles,
            children: [0; WIDTH],
        };
        for (place, &(child, own)) in children.iter().enumerate() {
            let [least, most] = [own.mins, own.maxs].map(|corner| node.steps(corner.into()));
            node.children[place] = child;
            for axis in 0..3 {
                (node.least[axis][place], node.most[axis][place]) =
                    (least[axis] as u8, most[axis] as u8);
            }
        }
        node
    }

    /// Stored bounds and queries are rounded down alike, which keeps their order.
    #[inline]
    fn steps(&self, point: Vec3A) -> Vec3A {
        (point - Vec3A::from(self.origin)) * Vec3A::from(self.steps_per_unit)
    }

    /// One bit for each child that may meet a box.
    #[inline]
    fn meeting(&self, bounds: [Vec3A; 2]) -> u32 {
        let (least, most) = (self.steps(bounds[0]), self.steps(bounds[1]));
        let on_axis = |axis: usize, least: f32, most: f32| {
            let (least, most) = (u8x16::splat(least as u8), u8x16::splat(most as u8));
            u8x16::new(self.least[axis]).saturating_sub(most)
                | least.saturating_sub(u8x16::new(self.most[axis]))
        };
        let gaps =
            on_axis(0, least.x, most.x) | on_axis(1, least.y, most.y) | on_axis(2, least.z, most.z);
        bytemuck::cast::<_, i8x16>(gaps.cmp_eq(u8x16::ZERO)).move_mask() as u32
            & ((1 << self.count) - 1)
    }

    fn children(&self) -> impl Iterator<Item = Child> + '_ {
        let step = self.steps_per_unit.recip();
        let corner = move |axes: &[[u8; WIDTH]; 3], place: usize, past: f32| {
            self.origin
                + (Vec3::from(axes.each_ref().map(|axis| f32::from(axis[place]))) + past) * step
        };
        let bounds = (0..WIDTH)
            .map(move |p| Aabb::new(corner(&self.least, p, 0.0), corner(&self.most, p, 1.0)));
        self.children.into_iter().zip(bounds).take(self.count.into())
    }
}

/// Orders the leaves so that each run of `share` lies close together.
fn gather(leaves: &mut [Child], share: usize) {
    if leaves.len() <= share {
        return;
    }
    let centres = Aabb::from_points(leaves.iter().map(|(_, bounds)| bounds.center()));
    let axis = centres.extents().max_position();
    let middle = leaves.len().div_ceil(2 * share) * share;
    leaves.select_nth_unstable_by(middle, |(_, a), (_, b)| {
        a.center()[axis].total_cmp(&b.center()[axis])
    });
    let (near, far) = leaves.split_at_mut(middle);
    gather(near, share);
    gather(far, share);
}
