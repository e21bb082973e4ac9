//! Cuts patches from rigid meshes, skins and terrain.

use super::{projector::Projector, Frame, Patch, PatchVertex};
use crate::{
    geometry::{narrow, wide, Plot, Pose, Scrap, SkinTree, SkinVertex, Tree, Triangles},
    Skip,
};
use fyrox::core::algebra::{Vector2, Vector3};
use parry3d::glamx::Vec3A;

/// The most triangles that one decal looks at.
const MOST_TRIANGLES: usize = 16_384;

/// Keeps its buffers from one patch to the next.
#[derive(Default)]
pub(super) struct Tailor {
    /// Triangles that the decal has looked at.
    pub spent: usize,
    near: Vec<u32>,
    corners: Vec<(u32, [Vector3<f32>; 3])>,
}

impl Tailor {
    pub fn cut_rigid(
        &mut self,
        patch: &mut Patch,
        (frame, winding): (&Frame, f32),
        triangles: &Triangles,
        tree: &Tree,
    ) -> Result<(), Skip> {
        self.near.clear();
        tree.overlapping(&frame.bounds(&patch.from_world), MOST_TRIANGLES, &mut self.near);
        self.spend(self.near.len())?;
        // Reading all the corners first lets their cache misses overlap.
        self.corners.clear();
        self.corners.extend(self.near.iter().filter_map(|&i| Some((i, triangles.corners(i)?))));
        let mut projector = Projector::new(frame, patch, winding);
        for (index, corners) in &self.corners {
            projector.clip(patch, corners, || triangles.normals(*index));
        }
        Ok(())
    }

    /// At full detail. Heights and normals are set as it is drawn, by the detail of the moment.
    pub fn cut_plot(&mut self, patch: &mut Patch, frame: &Frame, plot: &Plot) -> Result<(), Skip> {
        let bounds = frame.bounds(&patch.from_world);
        let (first, last) = (plot.cell_at(bounds.min.xz()), plot.cell_at(bounds.max.xz()));
        self.spend(2 * (last - first).map(|gap| gap as usize + 1).product())?;
        let mut projector = Projector::new(frame, patch, patch.to_world.handedness());
        for z in first.y..=last.y {
            let row = (first.x..=last.x).filter_map(|x| plot.triangles(Vector2::new(x, z)));
            row.flatten().for_each(|corners| projector.clip(patch, &corners, || None));
        }
        Ok(())
    }

    /// Whole triangles, since a cut one would leave the skin as it bends.
    pub fn cut_skin(
        &mut self,
        patch: &mut Patch,
        (frame, winding): (&Frame, f32),
        pose: &mut Pose,
        tree: &SkinTree,
    ) -> Result<(), Skip> {
        let projector = Projector::new(&Frame { wraps: false, ..*frame }, patch, winding);
        let pose = pose.seen_from(frame.centre, [frame.right, frame.up, frame.normal]);
        const ROOM: usize = Scrap::ROOM;
        // For each corner, a triangle that it is a corner of.
        let mut faces = [Vec3A::ZERO; ROOM];
        tree.within(pose, wide(frame.half), &mut |Scrap { vertices, posed, triangles }| {
            self.spend(triangles.len())?;
            let (first, mut places) = (patch.triangles.len(), [0; ROOM]);
            let mut used = 0u128;
            for &corners @ [a, b, c] in triangles {
                let face = (posed.at(b) - posed.at(a)).cross(posed.at(c) - posed.at(a)) * winding;
                if projector.shows_on(&narrow(face)) {
                    patch.triangles.push(projector.wound([a.into(), b.into(), c.into()]));
                    for corner in corners {
                        used |= 1 << (usize::from(corner) % ROOM);
                        faces[usize::from(corner) % ROOM] = face;
                    }
                }
            }
            while let Some(stored) = vertices.get(used.trailing_zeros() as usize) {
                let corner = used.trailing_zeros() as usize % ROOM;
                used &= used - 1;
                places[corner] = patch.vertices.len() as u32;
                patch.bindings.push(stored.binding);
                patch.vertices.push(on_skin(
                    &projector,
                    pose,
                    stored,
                    posed.at(corner as u8),
                    faces[corner],
                ));
            }
            for corner in patch.triangles[first..].as_flattened_mut() {
                *corner = places[*corner as usize % ROOM];
            }
            Ok(())
        })
    }

    fn spend(&mut self, triangles: usize) -> Result<(), Skip> {
        self.spent += triangles;
        (self.spent <= MOST_TRIANGLES).then_some(()).ok_or(Skip::TooDense)
    }
}

/// `pose`, `posed` and `face` are along the decal's axes.
#[inline(always)]
fn on_skin(
    projector: &Projector,
    pose: &Pose,
    stored: &SkinVertex,
    posed: Vec3A,
    face: Vec3A,
) -> PatchVertex {
    let turn = pose.blend(&stored.binding).matrix3;
    let own = Some(wide(stored.normal)).filter(|&normal| normal != Vec3A::ZERO);
    let normal = own.unwrap_or_else(|| turn.transpose() * face);
    let turned = turn * normal;
    let side = 1f32.copysign(turned.dot(face));
    PatchVertex {
        position: stored.position,
        normal: narrow(normal * side),
        tangent: Vector3::new(turn.x_axis.x, turn.y_axis.x, turn.z_axis.x),
        in_box: projector.in_box(narrow(posed)),
        cover: projector.cover(turned.z * side / turned.length().max(f32::MIN_POSITIVE)),
    }
}
