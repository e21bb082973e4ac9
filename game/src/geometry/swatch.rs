//! A few skinned triangles that lie together, stored so that four vertices are posed at once.

use super::{prefetch, Binding, Pose};
use fyrox::core::algebra::Vector3;
use parry3d::glamx::{Vec3A, Vec4};
use wide::{f32x4, CmpGt, CmpLt};

/// The most triangles in one.
pub(super) const SWATCH: usize = 32;
/// Three for each triangle, and up to a power of two, so that indexing needs no check.
const ROOM: usize = 128;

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
    /// For each four vertices: their X, Y and Z, then their weights for each of its bones.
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
        Vec3A::from_vec4(Vec4::from(
            self.points.as_flattened()[usize::from(vertex) % ROOM].to_array(),
        ))
    }
}

impl Swatch {
    /// `triangles` are places in `all`, and `bones` are all that pull on them.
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

    /// Poses it, and gives the triangles that may meet a box round the origin.
    pub fn within<'a>(
        &self,
        (bones, pose): (impl ExactSizeIterator<Item = u8>, &Pose),
        half: Vec3A,
        posed: &mut Posed,
        near: &'a mut [[u8; 3]; SWATCH],
    ) -> &'a [[u8; 3]] {
        let points = &mut posed.points[..self.ids.len().div_ceil(4)];
        self.skin(bones, pose, points);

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
        let (side, mut count) =
            (|corner: u8| posed.sides.as_flattened()[usize::from(corner) % ROOM], 0);
        for &triangle @ [a, b, c] in &self.triangles {
            near[count % SWATCH] = triangle;
            count += usize::from(side(a) & side(b) & side(c) == 0);
        }
        &near[..count]
    }

    /// Leaves the X, Y and Z of each four vertices.
    #[inline]
    fn skin(&self, bones: impl ExactSizeIterator<Item = u8>, pose: &Pose, sums: &mut [[f32x4; 4]]) {
        let stride = 3 + bones.len();
        for (place, bone) in bones.enumerate() {
            let columns = pose.bone(bone).to_cols_array_2d();
            let row = |axis: usize| columns.map(|column| f32x4::splat(column[axis]));
            let rows = [row(0), row(1), row(2)];
            for (lanes, sum) in self.lanes.chunks_exact(stride).zip(&mut *sums) {
                let (x, y, z, weights) = (lanes[0], lanes[1], lanes[2], lanes[3 + place]);
                for (sum, [a, b, c, offset]) in sum.iter_mut().zip(rows) {
                    let pull = (x * a + y * b + z * c + offset) * weights;
                    *sum = if place == 0 { pull } else { *sum + pull };
                }
            }
        }
    }
}
