//! A bounding volume hierarchy with sixteen children to a node, and bounds of a byte a side.
//! A hit's time goes mostly to cache misses, and this has about a third of a binary tree's.

use super::{prefetch, prefetch_start, trees::Hierarchy, Triangles, Vertices};
use fyrox::core::arrayvec::ArrayVec;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    glamx::{Vec3, Vec3A},
    partitioning::BvhLeafCost,
};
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

/// Child `c` of node `n` is number `16 n + c` of the level below, or of the triangles.
pub(crate) struct Tree {
    /// From the leaves up to the root.
    levels: Vec<Vec<Boxes>>,
    triangles: Vec<Vertices>,
}

impl Hierarchy for Tree {
    type Leaf = (Vertices, Aabb);

    fn leaf(triangles: &Triangles, index: u32) -> Option<Self::Leaf> {
        let vertices = triangles.vertices(index)?;
        let [a, b, c] = triangles.corners(vertices).filter(|c| c.iter().all(|c| c.is_finite()))?;
        Some((vertices, Aabb::new(a.min(b).min(c).into(), a.max(b).max(c).into())))
    }

    fn new(mut leaves: Vec<Self::Leaf>) -> Self {
        gather(&mut leaves);
        let (triangles, mut below): (_, Vec<_>) = leaves.into_iter().unzip();
        let mut levels = Vec::new();
        while below.len() > usize::from(!levels.is_empty()) {
            let level;
            (level, below) = below.chunks(WIDTH).map(Boxes::new).unzip();
            levels.push(level);
        }
        Self { levels, triangles }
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
        descend(&self.levels, 0, bounds, &mut |index| visit(*self.triangles.get(index)?))
    }

    /// Starts to fetch the triangles in a box, of up to a few leaves. All the leaves are asked for
    /// before any is read, so that the waits overlap.
    pub(super) fn prefetch(&self, bounds: [Vec3A; 2], triangles: &Triangles) {
        let (leaves, upper) = self.levels.split_at(self.levels.len().min(1));
        let mut met = ArrayVec::<_, 8>::new();
        descend(upper, 0, bounds, &mut |index| {
            let leaf = leaves.first()?.get(index)?;
            prefetch_start(leaf);
            prefetch_start(&leaf.count);
            prefetch(self.triangles.chunks(WIDTH).nth(index)?);
            met.try_push(index).ok()
        });
        for leaf in met {
            descend(leaves, leaf, bounds, &mut |index| {
                self.triangles.get(index).map(|&vertices| triangles.prefetch(vertices))
            });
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
        search(&self.levels, 0, limit, &least_cost, &|index| rate(*self.triangles.get(index)?))
    }
}

/// Visits what is below the lowest of `levels`, under a node of the highest.
fn descend(
    levels: &[Vec<Boxes>],
    node: usize,
    bounds: [Vec3A; 2],
    visit: &mut impl FnMut(usize) -> Option<()>,
) -> Option<()> {
    let Some((level, below)) = levels.split_last() else {
        return Some(());
    };
    let mut met = level.get(node)?.meeting(bounds);
    while met != 0 {
        let child = node * WIDTH + met.trailing_zeros() as usize;
        met &= met - 1;
        match below {
            [] => visit(child)?,
            _ => descend(below, child, bounds, visit)?,
        }
    }
    Some(())
}

fn search<T: BvhLeafCost>(
    levels: &[Vec<Boxes>],
    node: usize,
    mut limit: f32,
    least_cost: &impl Fn(Vec3A, Vec3A) -> f32,
    rate: &impl Fn(usize) -> Option<T>,
) -> Option<T> {
    let (level, below) = levels.split_last()?;
    let costs = level.get(node)?.children().map(|(centre, half)| least_cost(centre, half));
    let mut left: ArrayVec<_, WIDTH> = costs.zip(node * WIDTH..).collect();
    let mut best = None;
    // Most are ruled out by the first that is tried, so sorting would be wasted.
    while let Some((place, _)) = left
        .iter()
        .enumerate()
        .filter(|(_, c)| c.0 < limit)
        .min_by(|a, b| a.1 .0.total_cmp(&b.1 .0))
    {
        let (_, child) = left.swap_remove(place);
        let found = match below {
            [] => rate(child).filter(|rated| rated.cost() < limit),
            _ => search(below, child, limit, least_cost, rate),
        };
        if let Some(found) = found {
            (limit, best) = (found.cost(), Some(found));
        }
    }
    best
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

    /// One bit for each child that may meet a box.
    #[inline]
    fn meeting(&self, bounds: [Vec3A; 2]) -> u32 {
        let (least, most) = (self.steps(bounds[0]), self.steps(bounds[1]));
        let splat = |bytes| bytemuck::cast::<_, u8x16>(u32x4::splat(bytes));
        let on = |axis: usize| {
            u8x16::new(self.least[axis]).saturating_sub(splat(most[axis]))
                | splat(least[axis]).saturating_sub(u8x16::new(self.most[axis]))
        };
        let meets = bytemuck::cast::<_, i8x16>((on(0) | on(1) | on(2)).cmp_eq(u8x16::ZERO));
        meets.move_mask() as u32 & ((1 << self.count) - 1)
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

/// Orders the leaves so that each run of a power of sixteen lies close together.
fn gather(leaves: &mut [(Vertices, Aabb)]) {
    if leaves.len() <= WIDTH {
        return;
    }
    let share = WIDTH.pow((leaves.len() - 1).ilog(WIDTH));
    let centres = Aabb::from_points(leaves.iter().map(|(_, bounds)| bounds.center()));
    let axis = centres.extents().max_position();
    let middle = leaves.len().div_ceil(2 * share) * share;
    leaves.select_nth_unstable_by(middle, |(_, a), (_, b)| {
        a.center()[axis].total_cmp(&b.center()[axis])
    });
    let (near, far) = leaves.split_at_mut(middle);
    gather(near);
    gather(far);
}
