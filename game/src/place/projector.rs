//! Lays a decal's picture on one triangle.

use super::{
    cutter::{sides_passed, Cutter},
    Frame, Patch, PatchVertex,
};
use crate::geometry::{wide, wide_matrix};
use parry3d::glamx::{Mat3A, Vec2, Vec3A, Vec3Swizzles};

/// Cosines of the angles to the decal between which a face fades out. Past 75 degrees a flat
/// projection would only show a streak; a wrapped one goes on to 120.
const FLAT_FADE: (f32, f32) = (0.26, 0.5);
const WRAPPED_FADE: (f32, f32) = (-0.5, -0.1);
/// A vertex normal within this cosine of its face's tells the shape; others are only shading.
const SMOOTH: f32 = 0.87;

/// A decal's frame in the space of one patch.
pub(super) struct Projector {
    /// To metres along the decal's axes. Centring first keeps precision far from the origin.
    to_frame: Mat3A,
    from_frame: Mat3A,
    centre: Vec3A,
    half: Vec3A,
    per_metre: Vec3A,
    /// How the faces that look at the decal wind. The far side of a thin wall winds the other way.
    winding: f32,
    wraps: bool,
    fade: (f32, f32),
}

/// A triangle along the decal's axes.
pub(super) struct Seen {
    pub metres: [Vec3A; 3],
    /// The sides of the box that each corner is beyond.
    pub sides: [u8; 3],
    /// Its normal, as long as twice its area.
    pub face: Vec3A,
}

impl Projector {
    pub fn new(frame: &Frame, patch: &Patch, winding: f32) -> Self {
        let (axes, from_world) =
            (wide_matrix(&frame.axes()), wide_matrix(&patch.from_world.linear));
        Self {
            to_frame: axes.transpose() * wide_matrix(&patch.to_world.linear),
            from_frame: from_world * axes,
            centre: from_world * wide(frame.centre) + wide(patch.from_world.offset),
            half: wide(frame.half),
            per_metre: wide(frame.half).recip(),
            winding,
            wraps: frame.wraps,
            fade: if frame.wraps { WRAPPED_FADE } else { FLAT_FADE },
        }
    }

    /// The least and greatest corners of the box's bounds.
    pub fn bounds(&self) -> [Vec3A; 2] {
        let half = self.from_frame.abs() * self.half;
        [self.centre - half, self.centre + half]
    }

    #[inline]
    pub fn position(&self, metres: Vec3A) -> Vec3A {
        self.centre + self.from_frame * metres
    }

    #[inline]
    pub fn in_box(&self, metres: Vec3A) -> Vec3A {
        metres * self.per_metre
    }

    /// The normal, at any length, of a face that looks straight at the decal.
    #[inline]
    pub fn facing(&self) -> Vec3A {
        self.to_frame.row(2)
    }

    /// Whether a face with this normal, of any length, is turned enough toward the decal.
    #[inline]
    pub fn shows_on(&self, face: Vec3A) -> bool {
        faces_within(face, self.fade.0)
    }

    /// `None` if the decal cannot show on any of the triangle.
    #[inline(always)]
    pub fn see(&self, &[p, q, r]: &[Vec3A; 3]) -> Option<Seen> {
        let in_metres = |position: Vec3A| self.to_frame * (position - self.centre);
        let metres @ [a, b, c] = [in_metres(p), in_metres(q), in_metres(r)];
        let beyond = |corner| sides_passed(self.in_box(corner));
        let (face, sides) =
            ((b - a).cross(c - a) * self.winding, [beyond(a), beyond(b), beyond(c)]);
        (self.shows_on(face) & (sides[0] & sides[1] & sides[2] == 0)).then_some(Seen {
            metres,
            sides,
            face,
        })
    }

    /// What is left of the decal where a unit normal has this part along its own.
    #[inline]
    pub fn cover(&self, facing: f32) -> f32 {
        let (none, all) = self.fade;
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

    /// A triangle's normals, on the decal's side of it.
    #[inline]
    pub fn normals(&self, own: Option<[Vec3A; 3]>, face: Vec3A) -> [Vec3A; 3] {
        match own.map(|own @ [l, m, n]| (own, (self.to_frame * (l + m + n)).dot(face))) {
            Some((own, toward)) if toward > 0.0 => own,
            Some(([l, m, n], away)) if away < 0.0 => [-l, -m, -n],
            _ => [self.from_frame * face.normalize(); 3],
        }
    }

    #[inline]
    pub fn vertex(&self, position: Vec3A, normal: Vec3A, metres: Vec3A) -> PatchVertex {
        PatchVertex {
            position,
            normal,
            tangent: self.from_frame.x_axis,
            in_box: self.in_box(metres),
            cover: 1.0,
        }
    }

    /// Adds the part of a triangle that the decal covers.
    #[inline]
    pub fn clip(
        &self,
        cutter: &mut Cutter,
        patch: &mut Patch,
        positions: &[Vec3A; 3],
        normals: impl FnOnce() -> Option<[Vec3A; 3]>,
    ) {
        let Some(Seen { metres, face, .. }) = self.see(positions) else {
            return;
        };
        let normals = self.normals(normals(), face);
        let vertex =
            |corner: usize| self.vertex(positions[corner], normals[corner], metres[corner]);
        let (mut triangle, mut sunk) = ([vertex(0), vertex(1), vertex(2)], 0.0);
        if self.wraps || !faces_within(face, SMOOTH) {
            sunk = self.slant(&mut triangle, &metres, face.normalize());
        }
        let sides = triangle.iter().fold(0, |sides, corner| sides | sides_passed(corner.in_box));
        let polygon = cutter.cut(self.wound(triangle), sides);
        patch.add_fan(polygon.map(|v| PatchVertex { in_box: v.in_box - Vec3A::Z * sunk, ..v }));
    }

    /// Fades a sloping triangle, and unfolds it into the decal's plane if the decal wraps. Returns
    /// what it has added to its depths, so that less of it is inside the box.
    fn slant(&self, triangle: &mut [PatchVertex; 3], metres: &[Vec3A; 3], face: Vec3A) -> f32 {
        // A decal falls over an edge on to a side that looks away, but climbs no such side.
        let looks_away = face.z < FLAT_FADE.1 && face.dot(metres[0]) > 0.0;
        let sunk = if self.wraps && looks_away { 1.0 } else { 0.0 };
        for (corner, metres) in triangle.iter_mut().zip(metres) {
            let own = (self.from_frame.transpose() * corner.normal).try_normalize();
            let is_near = corner.in_box.abs().max_element() < 2.0;
            let lean = own.filter(|own| is_near && own.dot(face) > SMOOTH).unwrap_or(face);
            corner.cover = self.cover(lean.z);
            if self.wraps {
                // The least turn that takes the normal to +Z, about the line where the planes meet.
                let turn = |normal: Vec3A| (normal + Vec3A::Z) / (1.0 + normal.z).max(0.25);
                let unfolded: Vec2 = metres.xy() - turn(lean).xy() * metres.z;
                corner.in_box = self.in_box(unfolded.extend(metres.z).into()) + Vec3A::Z * sunk;
                corner.tangent = self.from_frame * (Vec3A::X - turn(face) * face.x);
            }
        }
        sunk
    }
}

#[inline]
pub(super) fn faces_within(face: Vec3A, cosine: f32) -> bool {
    face.z * face.z.abs() > cosine * cosine.abs() * face.length_squared()
}
