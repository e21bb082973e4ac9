//! Most decals lie wholly on a face that is flat, or nearly so. Those get one quad, and no cutting.

use super::{
    patch::corners,
    projector::{faces_within, Projector},
    Frame, PatchVertex,
};

use parry3d::glamx::{Vec3A, Vec4};

/// A quad stands off what it lies on by at most this part of its size, and these metres.
const RELIEF_PART: f32 = 0.025;
const RELIEF_METRES: f32 = 0.002;
/// The normals under it are within five degrees of its own.
const EVEN_SHADING: f32 = 0.996;
/// The cosine past which a face is seen edge on, or from behind.
const WALL: f32 = 0.1;

/// Looks at the triangles under a decal. Each `Vec4` holds a number for each of the decal's corners.
pub(super) struct Plate<'a> {
    projector: &'a Projector,
    x: Vec4,
    y: Vec4,
    most_relief: f32,
    depths: (f32, f32),
    /// One bit for each corner that has a triangle under it.
    covered: u32,
    normals: [Vec3A; 4],
    /// The two sides of an edge cancel in this sum, so it is zero unless there is a gap or a rim.
    open_edges: u64,
}

impl<'a> Plate<'a> {
    pub fn new(projector: &'a Projector, frame: &Frame) -> Self {
        let along = |axis: usize| Vec4::from(corners(frame.half[axis]).map(|corner| corner[axis]));
        Self {
            projector,
            x: along(0),
            y: along(1),
            most_relief: (frame.size * RELIEF_PART).min(RELIEF_METRES),
            depths: (f32::MAX, f32::MIN),
            covered: 0,
            normals: [Vec3A::ZERO; 4],
            open_edges: 0,
        }
    }

    /// `None` if a quad cannot stand for this triangle.
    #[inline]
    pub fn add(
        &mut self,
        positions: &[Vec3A; 3],
        normals: impl FnOnce() -> Option<[Vec3A; 3]>,
    ) -> Option<()> {
        let projector = self.projector;
        let Some(seen) = projector.see(positions) else {
            return Some(());
        };
        // A wrapping decal sees walls too, which have no inside from above.
        faces_within(seen.face, WALL).then_some(())?;
        let ([a, b, c], [beyond_a, beyond_b, beyond_c]) =
            (projector.wound(seen.metres), projector.wound(seen.sides));
        let inward = |from: Vec3A, to: Vec3A| {
            (to.x - from.x) * (self.y - from.y) - (to.y - from.y) * (self.x - from.x)
        };
        let weights = [inward(b, c), inward(c, a), inward(a, b)];
        let inside = weights.map(|weight| weight.cmpge(Vec4::ZERO).bitmask());
        if inside.contains(&0) {
            return Some(());
        }
        for (inside, shared_sides, from, to) in [
            (inside[0], beyond_b & beyond_c, b, c),
            (inside[1], beyond_c & beyond_a, c, a),
            (inside[2], beyond_a & beyond_b, a, b),
        ] {
            let crosses = (inside != 0b1111) & (shared_sides == 0);
            self.open_edges = self.open_edges.wrapping_add(u64::from(crosses) * edge_sum(from, to));
        }

        // Under the decal, its depth is between those of its own corners and those of the decal's.
        let [u, v, w] = weights.map(|weight| weight / seen.face.z);
        let plane = u * a.z + v * b.z + w * c.z;
        let (least, most) = (
            plane.min_element().max(a.min(b).min(c).z),
            plane.max_element().min(a.max(b).max(c).z),
        );
        self.depths = (self.depths.0.min(least), self.depths.1.max(most));
        let mut under = inside[0] & inside[1] & inside[2];
        (self.depths.1 - self.depths.0 <= self.most_relief && self.covered & under == 0)
            .then_some(())?;
        self.covered |= under;

        let facing = projector.facing();
        let is_even = |normal: Vec3A| {
            normal.dot(facing).powi(2)
                > EVEN_SHADING.powi(2) * normal.length_squared() * facing.length_squared()
        };
        let own = normals();
        own.is_none_or(|[l, m, n]| is_even(l) & is_even(m) & is_even(n)).then_some(())?;
        let [l, m, n] = projector.wound(projector.normals(own, seen.face));
        while under != 0 {
            let corner = under.trailing_zeros() as usize % 4;
            self.normals[corner] = l * u[corner] + m * v[corner] + n * w[corner];
            under &= under - 1;
        }
        Some(())
    }

    /// The quad, if the triangles cover the whole decal once.
    pub fn quad(&self) -> Option<[PatchVertex; 4]> {
        let vertex = |corner: usize| {
            let metres = Vec3A::new(self.x[corner], self.y[corner], self.depths.1);
            self.projector.vertex(self.projector.position(metres), self.normals[corner], metres)
        };
        let is_in_box = self.projector.in_box(Vec3A::Z * self.depths.1).z.abs() < 1.0;
        (self.covered == 0b1111 && self.open_edges == 0 && is_in_box)
            .then(|| std::array::from_fn(vertex))
    }
}

/// A hash of an edge that is negated by swapping its ends.
#[inline]
fn edge_sum(from: Vec3A, to: Vec3A) -> u64 {
    let hash = |point: Vec3A| {
        let bits = u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
        bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let (from, to) = (hash(from), hash(to));
    from.wrapping_mul(to.swap_bytes()).wrapping_sub(to.wrapping_mul(from.swap_bytes()))
}
