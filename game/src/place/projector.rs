//! Lays a decal's picture on one triangle.

use super::{
    cutter::{sides_passed, Cutter},
    Frame, Patch, PatchVertex,
};
use fyrox::core::algebra::{Matrix3, Vector3};

/// Cosines of the angles to the decal between which a face fades out. Past 75 degrees a flat
/// projection would only show a streak; a wrapped one goes on to 120.
const FLAT_FADE: (f32, f32) = (0.26, 0.5);
const WRAPPED_FADE: (f32, f32) = (-0.5, -0.1);
/// A vertex normal within this cosine of its face's tells the shape; others are only shading.
const SMOOTH: f32 = 0.87;

/// A decal's frame in the space of one patch.
pub(super) struct Projector {
    /// To metres along the decal's axes. Centring first keeps precision far from the origin.
    to_frame: Matrix3<f32>,
    from_frame: Matrix3<f32>,
    centre: Vector3<f32>,
    per_metre: Vector3<f32>,
    /// How the faces that look at the decal wind. The far side of a thin wall winds the other way.
    winding: f32,
    wraps: bool,
    cutter: Cutter,
}

impl Projector {
    pub fn new(frame: &Frame, patch: &Patch, winding: f32) -> Self {
        Self {
            to_frame: frame.axes().transpose() * patch.to_world.linear,
            from_frame: patch.from_world.linear * frame.axes(),
            centre: patch.from_world.point(frame.centre),
            per_metre: frame.half.map(f32::recip),
            winding,
            wraps: frame.wraps,
            cutter: Cutter::default(),
        }
    }

    #[inline]
    fn in_metres(&self, position: Vector3<f32>) -> Vector3<f32> {
        self.to_frame * (position - self.centre)
    }

    #[inline]
    pub fn in_box(&self, metres: Vector3<f32>) -> Vector3<f32> {
        metres.component_mul(&self.per_metre)
    }

    /// Whether a face with this normal, of any length, is turned enough toward the decal.
    #[inline]
    pub fn shows_on(&self, face: &Vector3<f32>) -> bool {
        faces_within(face, self.fade().0)
    }

    /// The triangle's normal at any length, if the decal can show on some of it.
    #[inline]
    fn face(&self, [a, b, c]: &[Vector3<f32>; 3]) -> Option<Vector3<f32>> {
        let face = (b - a).cross(&(c - a)) * self.winding;
        let outside = |corner: &Vector3<f32>| sides_passed(&self.in_box(*corner));
        (self.shows_on(&face) & (outside(a) & outside(b) & outside(c) == 0)).then_some(face)
    }

    /// What is left of the decal where a unit normal has this part along its own.
    #[inline]
    pub fn cover(&self, facing: f32) -> f32 {
        let (none, all) = self.fade();
        ((facing - none) / (all - none)).clamp(0.0, 1.0)
    }

    /// Puts a triangle's corners counter-clockwise.
    #[inline]
    pub fn wound<T>(&self, [a, b, c]: [T; 3]) -> [T; 3] {
        if self.winding < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    }

    /// Adds the part of a triangle that the decal covers.
    #[inline]
    pub fn clip(
        &mut self,
        patch: &mut Patch,
        positions: &[Vector3<f32>; 3],
        normals: impl FnOnce() -> Option<[Vector3<f32>; 3]>,
    ) {
        let [p, q, r] = *positions;
        let metres = [self.in_metres(p), self.in_metres(q), self.in_metres(r)];
        let Some(face) = self.face(&metres) else {
            return;
        };
        let flat = || [self.from_frame * face.normalize(); 3];
        let [l, m, n] = normals().unwrap_or_else(flat);
        let [l, m, n] = match (l + m + n).dot(&self.to_frame.tr_mul(&face)) {
            toward if toward > 0.0 => [l, m, n],
            away if away < 0.0 => [-l, -m, -n],
            _ => flat(),
        };
        let tangent = self.from_frame.column(0).into();
        let vertex = |position, normal, metres| PatchVertex {
            position,
            normal,
            tangent,
            in_box: self.in_box(metres),
            cover: 1.0,
        };
        let mut triangle =
            [vertex(p, l, metres[0]), vertex(q, m, metres[1]), vertex(r, n, metres[2])];
        let mut sunk = 0.0;
        if self.wraps || !faces_within(&face, SMOOTH) {
            sunk = self.slant(&mut triangle, &metres, face.normalize());
        }
        let sides = triangle.iter().fold(0, |sides, corner| sides | sides_passed(&corner.in_box));
        let polygon = self.cutter.cut(self.wound(triangle), sides);
        patch.add_fan(polygon.map(|v| PatchVertex { in_box: v.in_box - Vector3::z() * sunk, ..v }));
    }

    /// Fades a sloping triangle, and unfolds it into the decal's plane if the decal wraps. Returns
    /// what it has added to its depths, so that less of it is inside the box.
    fn slant(
        &self,
        triangle: &mut [PatchVertex; 3],
        metres: &[Vector3<f32>; 3],
        face: Vector3<f32>,
    ) -> f32 {
        // A decal falls over an edge on to a side that looks away, but climbs no such side.
        let looks_away = face.z < FLAT_FADE.1 && face.xy().dot(&metres[0].xy()) > 0.0;
        let sunk = if self.wraps && looks_away { 1.0 } else { 0.0 };
        for (corner, metres) in triangle.iter_mut().zip(metres) {
            let own = self.from_frame.tr_mul(&corner.normal).try_normalize(0.0);
            let is_near = corner.in_box.amax() < 2.0;
            let lean = own.filter(|own| is_near && own.dot(&face) > SMOOTH).unwrap_or(face);
            corner.cover = self.cover(lean.z);
            if self.wraps {
                // The least turn that takes the normal to +Z, about the line where the planes meet.
                let turn =
                    |normal: Vector3<f32>| (normal + Vector3::z()) / (1.0 + normal.z).max(0.25);
                let unfolded = metres.xy() - turn(lean).xy() * metres.z;
                corner.in_box = self.in_box(unfolded.push(metres.z)) + Vector3::z() * sunk;
                corner.tangent = self.from_frame * (Vector3::x() - turn(face) * face.x);
            }
        }
        sunk
    }

    fn fade(&self) -> (f32, f32) {
        if self.wraps {
            WRAPPED_FADE
        } else {
            FLAT_FADE
        }
    }
}

#[inline]
fn faces_within(face: &Vector3<f32>, cosine: f32) -> bool {
    face.z * face.z.abs() > cosine * cosine.abs() * face.norm_squared()
}
