//! A few skinned triangles that lie together, stored so that four vertices are posed at once.

use super::{prefetch, Binding};
use fyrox::core::algebra::Vector3;
use parry3d::glamx::{Affine3A, Vec3A, Vec4};
use wide::{f32x4, CmpGt, CmpLt};

/// The most triangles in one.
pub(super) const SWATCH: usize = 32;
/// For any vertex that a byte can name, so that indexing needs no check.
const ROOM: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct SkinVertex {
    pub position: Vector3<f32>,
    /// On the side from which its triangles wind counter-clockwise.
    pub normal: Vector3<f32>,
    pub binding: Binding,
}

pub(super) struct Swatch {
    /// The place of each of its vertices among the tree's.
    pub ids: Box<[u32]>,
    pub triangles: Box<[[u8; 3]]>,
    /// For each four vertices: their X, Y and Z, then their weights for each bone but the first.
    lanes: Box<[f32x4]>,
}

/// Where a swatch's vertices are now, and the sides of a box that each is beyond.
pub(crate) struct Posed {
    points: [[f32x4; 4]; ROOM / 4],
    sides: [[u32; 4]; ROOM / 4],
}

/// The part of a swatch that may meet a box.
pub(crate) struct Scrap<'a> {
    pub ids: &'a [u32],
    pub posed: &'a Posed,
    pub triangles: &'a [[u8; 3]],
}

impl Scrap<'_> {
    /// More than any has vertices.
    pub const ROOM: usize = ROOM;
    pub const MOST_TRIANGLES: usize = SWATCH;
}

impl Default for Posed {
    fn default() -> Self {
        Self { points: [[f32x4::ZERO; 4]; ROOM / 4], sides: [[0; 4]; ROOM / 4] }
    }
}

impl Posed {
    #[inline]
    pub fn at(&self, vertex: u8) -> Vec3A {
        Vec3A::from_vec4(Vec4::from(self.points.as_flattened()[usize::from(vertex)].to_array()))
    }
}

impl Swatch {
    /// `triangles` are places in `all`, and `bones` are all but one of those that pull on them.
    pub fn new(triangles: &[[u32; 3]], all: &[SkinVertex], bones: &[u8]) -> Self {
        let mut ids = triangles.as_flattened().to_vec();
        ids.sort_unstable();
        ids.dedup();
        let place = |id| ids.partition_point(|&other| other < id) as u8;
        let mut lanes = Vec::with_capacity(ids.len().div_ceil(4) * (3 + bones.len()));
        for four in ids.chunks(4) {
            let four: [_; 4] = std::array::from_fn(|lane| &all[four[lane % four.len()] as usize]);
            lanes.extend((0..3).map(|axis| f32x4::new(four.map(|vertex| vertex.position[axis]))));
            lanes.extend(
                bones
                    .iter()
                    .map(|&bone| f32x4::new(four.map(|vertex| vertex.binding.weight(bone)))),
            );
        }
        let triangles = triangles.iter().map(|corners| corners.map(place)).collect();
        Self { ids: ids[..].into(), triangles, lanes: lanes.into() }
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.lanes);
        prefetch(&self.triangles);
        prefetch(&self.ids);
    }

    /// Poses it, and gives the triangles that may meet a box round the origin. It takes the first
    /// bone, and how each other differs from that.
    pub fn within<'a>(
        &self,
        (first, others): (&Affine3A, impl ExactSizeIterator<Item = Affine3A>),
        half: Vec3A,
        posed: &mut Posed,
        near: &'a mut [[u8; 3]; SWATCH],
    ) -> &'a [[u8; 3]] {
        let points = &mut posed.points[..self.ids.len().div_ceil(4)];
        self.skin(first, others, points);

        let (half, mut shared) = (half.to_array().map(f32x4::splat), !f32x4::ZERO);
        let bit = |number: usize| f32x4::splat(f32::from_bits(1 << number));
        for (four, sides) in points.iter_mut().zip(&mut posed.sides) {
            let on = |axis: usize| {
                four[axis].cmp_gt(half[axis]) & bit(axis)
                    | four[axis].cmp_lt(-half[axis]) & bit(axis + 3)
            };
            let beyond = on(0) | on(1) | on(2);
            (shared, *sides) = (shared & beyond, bytemuck::cast(beyond));
            *four = f32x4::transpose(*four);
        }
        if bytemuck::cast::<_, [u32; 4]>(shared).into_iter().fold(!0, |all, own| all & own) != 0 {
            return &[];
        }
        // Each is written and only the near ones are counted, since no branch here is predictable.
        let (side, mut count) = (|corner: u8| posed.sides.as_flattened()[usize::from(corner)], 0);
        for &triangle @ [a, b, c] in &self.triangles {
            near[count % SWATCH] = triangle;
            count += usize::from(side(a) & side(b) & side(c) == 0);
        }
        &near[..count]
    }

    /// Leaves the X, Y and Z of each four vertices.
    #[inline]
    fn skin(
        &self,
        first: &Affine3A,
        others: impl ExactSizeIterator<Item = Affine3A>,
        sums: &mut [[f32x4; 4]],
    ) {
        let fours = self.lanes.chunks_exact(3 + others.len());
        let by_first = mover(first);
        for (lanes, sum) in fours.clone().zip(&mut *sums) {
            sum[..3].copy_from_slice(&by_first(lanes));
        }
        for (place, other) in (3..).zip(others) {
            let by_other = mover(&other);
            for (lanes, sum) in fours.clone().zip(&mut *sums) {
                sum.iter_mut()
                    .zip(by_other(lanes))
                    .for_each(|(sum, apart)| *sum += apart * lanes[place]);
            }
        }
    }
}

/// Transforms four points at once.
#[inline(always)]
fn mover(transform: &Affine3A) -> impl Fn(&[f32x4]) -> [f32x4; 3] {
    let columns = transform.to_cols_array_2d();
    let row = |axis: usize| columns.map(|column| f32x4::splat(column[axis]));
    let rows = [row(0), row(1), row(2)];
    move |lanes| {
        let along =
            |[x, y, z, offset]: [f32x4; 4]| lanes[0] * x + lanes[1] * y + lanes[2] * z + offset;
        [along(rows[0]), along(rows[1]), along(rows[2])]
    }
}
