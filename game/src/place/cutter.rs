//! Cuts a triangle by the sides of a decal's box.

use super::PatchVertex;
use crate::geometry::narrow;
use fyrox::core::algebra::Vector3;
use parry3d::glamx::{Vec3A, Vec4};

/// Each of six sides adds at most one corner to a triangle. The rest is room to write ahead.
const ROOM: usize = 16;

/// A vertex in groups that are blended whole: its place in the box with its cover, its position
/// and its normal.
type Row = [Vec4; 3];

#[derive(Default)]
pub(super) struct Cutter {
    polygons: [[Row; ROOM]; 2],
}

/// One bit for each side of the box that the point is beyond: +X, +Y, +Z, -X, -Y, -Z.
#[inline]
pub(super) fn sides_passed(point: Vec3A) -> u8 {
    (point.cmpgt(Vec3A::ONE).bitmask() | point.cmplt(Vec3A::NEG_ONE).bitmask() << 3) as u8
}

/// The positions of the part of a triangle that shows the picture, as triangles.
pub(crate) fn within_picture(triangle: [PatchVertex; 3]) -> Vec<[Vector3<f32>; 3]> {
    // Where it has been cut already, rounding must not cut it again.
    let sides = triangle.iter().fold(0, |sides, c| sides | sides_passed(c.in_box * 0.9999));
    let rim: Vec<_> = Cutter::default().cut(triangle, sides).map(|c| narrow(c.position)).collect();
    (2..rim.len()).map(|corner| [rim[0], rim[corner - 1], rim[corner]]).collect()
}

impl Cutter {
    /// The corners of the part of a triangle that is within the given `sides`.
    #[inline]
    pub fn cut(
        &mut self,
        triangle: [PatchVertex; 3],
        mut sides: u8,
    ) -> impl ExactSizeIterator<Item = PatchVertex> + '_ {
        let ([polygon, spare], tangent) = (&mut self.polygons, triangle[0].tangent);
        let (mut polygon, mut spare, mut count) = (polygon, spare, 3);
        for (row, PatchVertex { in_box: a, position: b, normal: c, cover, .. }) in
            polygon.iter_mut().zip(triangle)
        {
            *row = [a.extend(cover), b.extend(0.0), c.extend(0.0)];
        }
        while sides != 0 && count > 0 {
            count = keep_within(&polygon[..count], sides.trailing_zeros() as usize, spare);
            std::mem::swap(&mut polygon, &mut spare);
            sides &= sides - 1;
        }
        polygon[..count].iter().map(move |&[in_box, position, normal]| PatchVertex {
            in_box: Vec3A::from_vec4(in_box),
            position: Vec3A::from_vec4(position),
            normal: Vec3A::from_vec4(normal),
            tangent,
            cover: in_box.w,
        })
    }
}

/// Writes each possible corner and counts only the real ones, since no branch here is predictable.
fn keep_within(polygon: &[Row], side: usize, kept: &mut [Row; ROOM]) -> usize {
    let (axis, sign) = (side % 3, if side < 3 { 1.0 } else { -1.0 });
    let beyond = |row: &Row| row[0].as_ref()[axis] * sign - 1.0;
    let Some(mut from) = polygon.last() else {
        return 0;
    };
    let mut count = 0;
    for to in polygon {
        let (was_out, is_out) = (beyond(from) > 0.0, beyond(to) > 0.0);
        // From the inner end, so that the two triangles of an edge get the very same point.
        let (inner, outer) = std::hint::select_unpredictable(was_out, (to, from), (from, to));
        let part = beyond(inner) / (beyond(inner) - beyond(outer));
        let blend = |group: usize| inner[group] + (outer[group] - inner[group]) * part;
        kept[count % ROOM] = [blend(0), blend(1), blend(2)];
        count += usize::from(was_out != is_out);
        kept[count % ROOM] = *to;
        count += usize::from(!is_out);
        from = to;
    }
    // Only rounding on a sliver could give more, and that has no area to lose.
    if count < ROOM {
        count
    } else {
        0
    }
}
