//! A bounding volume hierarchy with sixteen children to a node, and bounds of a byte a side.
//! Much of a hit's time goes to cache misses, and this has about a third of a binary tree's.

use super::{prefetch, prefetch_start, trees::Hierarchy, Triangles, Vertices};
use fyrox::core::arrayvec::ArrayVec;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    glamx::{Vec3, Vec3A},
    partitioning::BvhLeafCost,
};
use std::num::NonZeroU32;
use wide::{i8x16, u32x4, u8x16};

const WIDTH: usize = 16;
const STEPS: f32 = 255.0;

/// The bounds of a node's children, as steps across its own, so that all are tested at once.
#[repr(C, align(64))]
struct Boxes {
    least: [[u8; WIDTH]; 3],
    most: [[u8; WIDTH]; 3],
    origin: Vec3,
    steps_per_unit: Vec3,
    count: u8,
}

/// Its triangles follow its boxes, so that one page of memory holds both.
struct Leaf {
    boxes: Boxes,
    triangles: [Vertices; WIDTH],
}

/// Child `c` of node `n` is number `16 n + c` of the level below, or of the leaves.
pub(crate) struct Tree {
    /// From just above the leaves up to the root.
    levels: Vec<Vec<Boxes>>,
    leaves: Vec<Leaf>,
}

impl Hierarchy for Tree {
    type Leaf = (Vertices, Aabb);

    fn leaf(triangles: &Triangles, index: u32) -> Option<Self::Leaf> {
        let vertices = triangles.vertices(index)?;
        let [a, b, c] = triangles.corners(vertices).filter(|c| c.iter().all(|c| c.is_finite()))?;
        Some((vertices, Aabb::new(a.min(b).min(c).into(), a.max(b).max(c).into())))
    }

    fn new(mut all: Vec<Self::Leaf>) -> Self {
        gather(&mut all);
        let leaf = |own: &[Self::Leaf]| {
            let (boxes, bounds) =
                Boxes::new(&own.iter().map(|own| own.1).collect::<ArrayVec<_, WIDTH>>());
            let triangles = std::array::from_fn(|place| own.get(place).map_or([0; 3], |own| own.0));
            (Leaf { boxes, triangles }, bounds)
        };
        let (leaves, mut below): (_, Vec<_>) = all.chunks(WIDTH).map(leaf).unzip();
        let mut levels = Vec::new();
        while below.len() > 1 {
            let level;
            (level, below) = below.chunks(WIDTH).map(Boxes::new).unzip();
            levels.push(level);
        }
        Self { levels, leaves }
    }
}

impl Tree {
    /// Gives the triangles whose bounds may meet a box, until `visit` fails.
    #[inline]
    pub fn overlapping(
        &self,
        bounds: [Vec3A; 2],
        mut visit: impl FnMut(Vertices) -> Option<()>,
    ) -> Option<()> {
        descend(&self.levels, 0, bounds, &mut |leaf| {
            self.leaves.get(leaf)?.meeting(bounds).try_for_each(&mut visit)
        })
    }

    /// Starts to fetch one triangle, and those in a box of up to a few leaves. Each thing is asked
    /// for a step before it is read, so that the waits overlap.
    pub(super) fn prefetch(&self, triangles: &Triangles, own: u32, bounds: [Vec3A; 2]) {
        triangles.prefetch_entry(own);
        let mut met = ArrayVec::<_, 8>::new();
        descend(&self.levels, 0, bounds, &mut |index| {
            let leaf = self.leaves.get(index)?;
            prefetch_start(&leaf.boxes);
            prefetch_start(&leaf.boxes.count);
            prefetch(&leaf.triangles);
            met.try_push(leaf).ok()
        });
        triangles.vertices(own).inspect(|&vertices| triangles.prefetch(vertices));
        for leaf in met {
            leaf.meeting(bounds).for_each(|vertices| triangles.prefetch(vertices));
        }
    }

    /// The cheapest triangle under `limit`. `least_cost` gets the centre and half size of a box,
    /// and must be no more than the cost of any triangle in it.
    pub(super) fn cheapest<T: BvhLeafCost>(
        &self,
        limit: f32,
        least_cost: impl Fn(Vec3A, Vec3A) -> f32,
        rate: impl Fn(Vertices) -> Option<T>,
    ) -> Option<T> {
        search(&self.levels, 0, limit, &least_cost, &|leaf, limit| {
            let Leaf { boxes, triangles } = self.leaves.get(leaf)?;
            boxes.cheapest(limit, &least_cost, |place, _| rate(*triangles.get(place)?))
        })
    }
}

impl Leaf {
    #[inline]
    fn meeting(&self, bounds: [Vec3A; 2]) -> impl Iterator<Item = Vertices> + '_ {
        self.boxes.meeting(bounds).map(|place| self.triangles[place % WIDTH])
    }
}

/// Visits the leaves under a node of the highest of `levels`. With none, the node is a leaf.
fn descend(
    levels: &[Vec<Boxes>],
    node: usize,
    bounds: [Vec3A; 2],
    visit: &mut impl FnMut(usize) -> Option<()>,
) -> Option<()> {
    let Some((level, below)) = levels.split_last() else {
        return visit(node);
    };
    let mut children = level.get(node)?.meeting(bounds).map(|place| node * WIDTH + place);
    children.try_for_each(|child| descend(below, child, bounds, visit))
}

/// Goes down as [`descend`] does. `rate` gets a leaf, and the cost to beat.
fn search<T: BvhLeafCost>(
    levels: &[Vec<Boxes>],
    node: usize,
    limit: f32,
    least_cost: &impl Fn(Vec3A, Vec3A) -> f32,
    rate: &impl Fn(usize, f32) -> Option<T>,
) -> Option<T> {
    let Some((level, below)) = levels.split_last() else {
        return rate(node, limit);
    };
    level.get(node)?.cheapest(limit, least_cost, |place, limit| {
        search(below, node * WIDTH + place, limit, least_cost, rate)
    })
}

impl Boxes {
    /// With the bounds of them all.
    fn new(children: &[Aabb]) -> (Self, Aabb) {
        let bounds = children.iter().fold(Aabb::new_invalid(), |all, own| all.merged(own));
        let mut node = Self {
            least: [[0; WIDTH]; 3],
            most: [[0; WIDTH]; 3],
            origin: bounds.mins,
            steps_per_unit: STEPS / bounds.extents().clamp(Vec3::splat(1e-20), Vec3::MAX),
            count: children.len() as u8,
        };
        for (place, own) in children.iter().enumerate() {
            let [least, most] = [own.mins, own.maxs].map(|corner| node.steps(corner.into()));
            for axis in 0..3 {
                (node.least[axis][place], node.most[axis][place]) =
                    (least[axis] as u8, most[axis] as u8);
            }
        }
        (node, bounds)
    }

    /// Each axis's step, in all four bytes of its number. Stored bounds and queries are rounded
    /// alike, which keeps their order.
    #[inline]
    fn steps(&self, point: Vec3A) -> [u32; 4] {
        /// Adding this to a small float leaves the nearest whole number in its lowest bits.
        const WHOLE: f32 = 8_388_608.0;
        let steps = (point - Vec3A::from(self.origin)) * Vec3A::from(self.steps_per_unit);
        let steps = (steps.max(Vec3A::ZERO).min(Vec3A::splat(STEPS)) + WHOLE).extend(0.0);
        let top: u32x4 = bytemuck::cast::<_, u32x4>(steps.to_array()) << 24;
        let both: u32x4 = top | top >> 8;
        let all: u32x4 = both | both >> 16;
        all.to_array()
    }

    /// The places of the children that may meet a box.
    #[inline]
    fn meeting(&self, bounds: [Vec3A; 2]) -> impl Iterator<Item = usize> {
        let (least, most) = (self.steps(bounds[0]), self.steps(bounds[1]));
        let splat = |bytes| bytemuck::cast::<_, u8x16>(u32x4::splat(bytes));
        let on = |axis: usize| {
            u8x16::new(self.least[axis]).saturating_sub(splat(most[axis]))
                | splat(least[axis]).saturating_sub(u8x16::new(self.most[axis]))
        };
        let meets = bytemuck::cast::<_, i8x16>((on(0) | on(1) | on(2)).cmp_eq(u8x16::ZERO));
        let mut met = meets.move_mask() as u32 & ((1 << self.count) - 1);
        std::iter::from_fn(move || {
            let place = NonZeroU32::new(met)?.trailing_zeros();
            met &= met - 1;
            Some(place as usize)
        })
    }

    /// The best that `rate` finds in any child. It gets the child's place, and the cost to beat.
    fn cheapest<T: BvhLeafCost>(
        &self,
        mut limit: f32,
        least_cost: &impl Fn(Vec3A, Vec3A) -> f32,
        rate: impl Fn(usize, f32) -> Option<T>,
    ) -> Option<T> {
        let costs = self.children().map(|(centre, half)| least_cost(centre, half));
        let mut left: ArrayVec<_, WIDTH> = costs.zip(0..).collect();
        let mut best = None;
        // Most are ruled out by the first that is tried, so sorting would be wasted.
        while let Some((next, _)) = left
            .iter()
            .enumerate()
            .filter(|(_, c)| c.0 < limit)
            .min_by(|a, b| a.1 .0.total_cmp(&b.1 .0))
        {
            let (_, place) = left.swap_remove(next);
            if let Some(found) = rate(place, limit).filter(|found| found.cost() < limit) {
                (limit, best) = (found.cost(), Some(found));
            }
        }
        best
    }

    /// The centre and half size of each.
    fn children(&self) -> impl Iterator<Item = (Vec3A, Vec3A)> + '_ {
        let half_step = 0.5 / Vec3A::from(self.steps_per_unit);
        let corner = |axes: &[[u8; WIDTH]; 3], place: usize| {
            Vec3A::from(axes.each_ref().map(|axis| f32::from(axis[place])))
        };
        (0..WIDTH).take(self.count.into()).map(move |place| {
            let (least, most) = (corner(&self.least, place), corner(&self.most, place));
            (
                Vec3A::from(self.origin) + (least + most) * half_step,
                (most - least + 1.0) * half_step,
            )
        })
    }
}

/// Orders the triangles so that each run of a power of sixteen lies close together.
fn gather(all: &mut [(Vertices, Aabb)]) {
    if all.len() <= WIDTH {
        return;
    }
    let share = WIDTH.pow((all.len() - 1).ilog(WIDTH));
    let centres = Aabb::from_points(all.iter().map(|(_, bounds)| bounds.center()));
    let axis = centres.extents().max_position();
    let middle = all.len().div_ceil(2 * share) * share;
    all.select_nth_unstable_by(middle, |(_, a), (_, b)| {
        a.center()[axis].total_cmp(&b.center()[axis])
    });
    let (near, far) = all.split_at_mut(middle);
    gather(near);
    gather(far);
}
