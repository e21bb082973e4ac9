//! Takes whole triangles from a skin, since a cut one would leave the skin as it bends.

use super::{projector::Projector, Frame, Patch, PatchVertex};
use crate::{
    geometry::{prefetch_start, wide, Pose, Scrap, SkinTree, SkinVertex},
    Skip,
};

use parry3d::glamx::Vec3A;
use std::hint::select_unpredictable;

const ROOM: usize = Scrap::ROOM;
const REMEMBERED: usize = 1024;

/// Keeps its buffers from one patch to the next.
#[derive(Default)]
pub(super) struct SkinTailor {
    /// Vertices of the tree and their places in the patch, by the low bits of the former. One that
    /// has been pushed out is only taken twice.
    places: Vec<(u32, u32)>,
    /// The patch's vertices, and where each is along the decal's axes.
    taken: Vec<(u32, Vec3A)>,
}

impl SkinTailor {
    /// `spend` is told of the triangles that it looks at.
    pub fn cut(
        &mut self,
        patch: &mut Patch,
        (frame, winding): (&Frame, f32),
        (tree, pose): (&SkinTree, &mut Pose),
        mut spend: impl FnMut(usize) -> Result<(), Skip>,
    ) -> Result<(), Skip> {
        let projector = Projector::new(&Frame { wraps: false, ..*frame }, patch, winding);
        let side = winding * pose.handedness();
        let pose = pose.seen_from(frame.centre, [frame.right, frame.up, frame.normal]);
        self.taken.clear();
        self.places.clear();
        self.places.resize(REMEMBERED, (u32::MAX, 0));

        let (mut places, mut corners) = ([0; ROOM], [0; ROOM]);
        let (mut kept, mut new) = ([[0; 3]; Scrap::MOST_TRIANGLES], [0; ROOM]);
        // Each item is written and only the wanted ones are counted, since no branch here is predictable.
        tree.within(pose, wide(frame.half), |Scrap { ids, posed, triangles }| {
            spend(triangles.len())?;
            let (mut is_used, mut shown) = ([0; ROOM], 0);
            for &triangle in triangles {
                let [a, b, c] = triangle;
                let face = (posed.at(b) - posed.at(a)).cross(posed.at(c) - posed.at(a)) * winding;
                let shows = u8::from(projector.shows_on(face));
                kept[shown % kept.len()] = triangle;
                shown += usize::from(shows);
                [a, b, c].into_iter().for_each(|corner| is_used[usize::from(corner)] |= shows);
            }
            let mut used = 0;
            for (corner, &is_used) in (0..).zip(&is_used[..ids.len()]) {
                corners[used % ROOM] = corner;
                used += usize::from(is_used);
            }
            let (first, mut added, known) =
                (self.taken.len() as u32, 0, &mut self.places[..REMEMBERED]);
            for &corner in &corners[..used] {
                let id = ids[usize::from(corner)];
                let (other, place) = known[id as usize % REMEMBERED];
                places[usize::from(corner)] =
                    select_unpredictable(other == id, place, first + added as u32);
                known[id as usize % REMEMBERED] = (id, places[usize::from(corner)]);
                new[added % ROOM] = corner;
                added += usize::from(other != id);
            }
            self.taken.extend(new[..added].iter().map(|&corner| {
                let id = ids[usize::from(corner)];
                tree.vertices.get(id as usize).inspect(|vertex| prefetch_start(*vertex));
                (id, posed.at(corner))
            }));
            let placed = |&[a, b, c]: &[u8; 3]| {
                projector.wound([
                    places[usize::from(a)],
                    places[usize::from(b)],
                    places[usize::from(c)],
                ])
            };
            patch.triangles.extend(kept[..shown].iter().map(placed));
            Ok(())
        })?;

        let taken = self.taken.iter().map(|&(id, posed)| (&tree.vertices[id as usize], posed));
        patch.bindings.extend(taken.clone().map(|(stored, _)| stored.binding));
        patch
            .vertices
            .extend(taken.map(|(stored, posed)| on_skin(&projector, pose, stored, posed, side)));
        Ok(())
    }
}

/// `pose` and `posed` are along the decal's axes. `side` is -1 on the back of the skin, else 1.
#[inline(always)]
fn on_skin(
    projector: &Projector,
    pose: &Pose,
    stored: &SkinVertex,
    posed: Vec3A,
    side: f32,
) -> PatchVertex {
    let (turn, normal) = (pose.blend(&stored.binding).matrix3, wide(stored.normal) * side);
    let turned = turn * normal;
    PatchVertex {
        position: wide(stored.position),
        normal,
        tangent: turn.row(0),
        in_box: projector.in_box(posed),
        cover: projector.cover(turned.z / turned.length().max(f32::MIN_POSITIVE)),
    }
}
