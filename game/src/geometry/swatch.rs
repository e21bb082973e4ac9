//! A few skinned triangles that lie together, stored so that four vertices are posed at once.

use super::{Binding, Pose};
use fyrox::core::algebra::Vector3;
use parry3d::glamx::{Mat4, Vec3A, Vec4};
use smallvec::SmallVec;

/// The most triangles in one.
pub(super) const SWATCH: usize = 32;
/// Three for each triangle, and up to a power of two, so that indexing needs no check.
const ROOM: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct SkinVertex {
    /// Its place in the surface.
    pub(super) index: u32,
    pub position: Vector3<f32>,
    /// Zero if the surface has none.
    pub normal: Vector3<f32>,
    pub binding: Binding,
}

pub(super) type Corners = [SkinVertex; 3];

#[derive(Default)]
pub(super) struct Swatch {
    pub vertices: Box<[SkinVertex]>,
    pub triangles: Box<[[u8; 3]]>,
    bones: SmallVec<[u8; 16]>,
    /// For each four vertices: their X, Y and Z, then their weights for each of `bones`.
    lanes: Box<[Vec4]>,
}

/// Where a swatch's vertices are now.
pub(crate) struct Posed([Vec4; ROOM]);

/// The part of a swatch that may meet a box.
pub(crate) struct Scrap<'a> {
    pub vertices: &'a [SkinVertex],
    pub posed: &'a Posed,
    pub triangles: &'a [[u8; 3]],
}

impl Scrap<'_> {
    /// More than any has vertices.
    pub const ROOM: usize = ROOM;
}

impl Default for Posed {
    fn default() -> Self {
        Self([Vec4::ZERO; ROOM])
    }
}

impl Posed {
    #[inline]
    pub fn at(&self, vertex: u8) -> Vec3A {
        Vec3A::from_vec4(self.0[usize::from(vertex) % ROOM])
    }
}

impl Swatch {
    pub fn new(triangles: &[Corners], bones: impl Iterator<Item = u8>) -> Self {
        let mut vertices: Vec<SkinVertex> = Vec::new();
        let mut place = |corner: SkinVertex| {
            let known = vertices.iter().position(|vertex| vertex.index == corner.index);
            known.unwrap_or_else(|| {
                vertices.push(corner);
                vertices.len() - 1
            }) as u8
        };
        let triangles = triangles.iter().map(|corners| corners.map(&mut place)).collect();
        let (bones, mut lanes): (SmallVec<_>, _) = (bones.collect(), Vec::new());
        for four in vertices.chunks(4) {
            let lane = |read: &dyn Fn(&SkinVertex) -> f32| {
                Vec4::from_array(std::array::from_fn(|place| four.get(place).map_or(0.0, read)))
            };
            lanes.extend((0..3).map(|axis| lane(&|vertex| vertex.position[axis])));
            lanes.extend(bones.iter().map(|&bone| lane(&|vertex| vertex.binding.weight(bone))));
        }
        Self { vertices: vertices.into(), triangles, bones, lanes: lanes.into() }
    }

    #[inline]
    pub fn fetch(&self) {
        fetch(&self.lanes, |lane| lane.x);
        fetch(&self.triangles, |triangle| triangle[0]);
        fetch(&self.vertices, |vertex| vertex.index);
    }

    pub fn pose(&self, pose: &Pose, Posed(posed): &mut Posed) {
        let fours = || self.lanes.chunks_exact(3 + self.bones.len());
        let sums = posed.as_chunks_mut::<4>().0;
        sums.iter_mut().zip(fours()).for_each(|(sum, _)| *sum = [Vec4::ZERO; 4]);
        for (place, &bone) in self.bones.iter().enumerate() {
            let columns = pose.bone(bone).to_cols_array_2d();
            let row = |axis: usize| columns.map(|column| Vec4::splat(column[axis]));
            let rows = [row(0), row(1), row(2)];
            for (lanes, sum) in fours().zip(&mut *sums) {
                let (x, y, z, weights) = (lanes[0], lanes[1], lanes[2], lanes[3 + place]);
                for (sum, [a, b, c, offset]) in sum.iter_mut().zip(&rows) {
                    *sum += (x * a + y * b + z * c + offset) * weights;
                }
            }
        }
        for (four, _) in sums.iter_mut().zip(fours()) {
            let turned = Mat4::from_cols(four[0], four[1], four[2], four[3]).transpose();
            *four = [turned.x_axis, turned.y_axis, turned.z_axis, turned.w_axis];
        }
    }

    /// The triangles that may meet a box round the origin.
    pub fn within<'a>(
        &self,
        Posed(posed): &Posed,
        half: Vec3A,
        near: &'a mut [[u8; 3]; SWATCH],
    ) -> &'a [[u8; 3]] {
        let (mut sides, mut shared) = ([0u8; 256], u8::MAX);
        for (sides, &point) in sides.iter_mut().zip(posed).take(self.vertices.len()) {
            let point = Vec3A::from_vec4(point);
            *sides = (point.cmpgt(half).bitmask() | point.cmplt(-half).bitmask() << 4) as u8;
            shared &= *sides;
        }
        if shared != 0 {
            return &[];
        }
        // Each is written and only the near ones are counted, since no branch here is predictable.
        let (side, mut count) = (|corner: u8| sides[usize::from(corner)], 0);
        for &triangle @ [a, b, c] in &self.triangles {
            near[count % SWATCH] = triangle;
            count += usize::from(side(a) & side(b) & side(c) == 0);
        }
        &near[..count]
    }
}

/// Reads a little of each cache line of a list. Nothing waits for these reads, so their misses overlap.
#[inline]
pub(super) fn fetch<T, R>(list: &[T], read: impl Fn(&T) -> R) {
    const CACHE_LINE: usize = 64;
    for item in list.iter().step_by((CACHE_LINE / size_of::<T>()).max(1)) {
        std::hint::black_box(read(item));
    }
}
