//! Cuts patches from rigid meshes, skins and terrain.

use super::{projector::Projector, Frame, Patch, PatchVertex};
use crate::{
    geometry::{Plot, Pose, SkinTree, Swatch, Tree, Triangles},
    Skip,
};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    arrayvec::ArrayVec,
};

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
        (triangles, pose): (&Triangles, &Pose),
        tree: &SkinTree,
    ) -> Result<(), Skip> {
        let frame = &Frame { wraps: false, ..*frame };
        let projector = Projector::new(frame, patch, winding);
        tree.overlapping(pose, &frame.bounds(&patch.from_world), &mut |swatch: &Swatch| {
            self.spend(swatch.triangles.len())?;
            let metres: ArrayVec<_, { Swatch::MOST_VERTICES }> =
                swatch.posed(pose).into_iter().map(|point| projector.in_metres(point)).collect();
            let mut places = [None; Swatch::MOST_VERTICES];
            for triangle in swatch.triangles.iter().map(|triangle| triangle.map(usize::from)) {
                let Some(face) = projector.face(&triangle.map(|corner| metres[corner])) else {
                    continue;
                };
                let mut add = |corner: usize| {
                    let stored = swatch.vertices[corner];
                    let turn = pose.linear(&stored.binding);
                    let face = frame.axes() * face;
                    let normal =
                        triangles.normal(stored.index).unwrap_or_else(|| turn.tr_mul(&face));
                    let normal = normal * (turn * normal).dot(&face).signum();
                    patch.bindings.push(stored.binding);
                    patch.vertices.push(PatchVertex {
                        position: stored.position,
                        normal,
                        tangent: turn.tr_mul(&frame.right),
                        in_box: projector.in_box(metres[corner]),
                        cover: (turn * normal)
                            .try_normalize(0.0)
                            .map_or(1.0, |posed| projector.cover(posed.dot(&frame.normal))),
                    });
                    patch.vertices.len() as u32 - 1
                };
                let corners = triangle.map(|c| *places[c].get_or_insert_with(|| add(c)));
                patch.triangles.push(projector.wound(corners));
            }
            Ok(())
        })
    }

    fn spend(&mut self, triangles: usize) -> Result<(), Skip> {
        self.spent += triangles;
        (self.spent <= MOST_TRIANGLES).then_some(()).ok_or(Skip::TooDense)
    }
}
