//! Cuts patches from rigid meshes, skins and terrain.

use super::{
    cutter::Cutter, plate::Plate, projector::Projector, skin_tailor::SkinTailor, Frame, Patch,
};
use crate::{
    geometry::{wide, Plot, Pose, SkinTree, Tree, Triangles, Vertices},
    Skip,
};
use fyrox::core::algebra::Vector2;
use parry3d::glamx::Vec3A;

/// The most triangles that one decal looks at.
const MOST_TRIANGLES: usize = 16_384;

/// Keeps its buffers from one patch to the next.
#[derive(Default)]
pub(super) struct Tailor {
    pub spent: Spent,
    skins: SkinTailor,
    cutter: Cutter,
    near: Vec<(Vertices, [Vec3A; 3])>,
}

impl Tailor {
    pub fn cut_rigid(
        &mut self,
        patch: &mut Patch,
        (frame, winding): (&Frame, f32),
        triangles: &Triangles,
        tree: &Tree,
    ) -> Result<(), Skip> {
        let projector = Projector::new(frame, patch, winding);
        self.near.clear();
        // Reading all the corners first lets their cache misses overlap.
        tree.overlapping(projector.bounds(), |vertices| {
            self.near.extend(triangles.corners(vertices).map(|corners| (vertices, corners)));
            (self.near.len() <= MOST_TRIANGLES).then_some(())
        });
        self.spent.add(self.near.len())?;

        let mut plate = Plate::new(&projector, frame);
        let added = self.near.iter().try_for_each(|(vertices, corners)| {
            plate.add(corners, || triangles.normals(*vertices))
        });
        match added.and_then(|()| plate.quad()) {
            Some(quad) => patch.add_fan(quad.into_iter()),
            None => {
                for (vertices, corners) in &self.near {
                    projector
                        .clip(&mut self.cutter, patch, corners, || triangles.normals(*vertices));
                }
            }
        }
        Ok(())
    }

    /// At full detail. Heights and normals are set as it is drawn, by the detail of the moment.
    pub fn cut_plot(&mut self, patch: &mut Patch, frame: &Frame, plot: &Plot) -> Result<(), Skip> {
        let bounds = frame.bounds(&patch.from_world);
        let (first, last) = (plot.cell_at(bounds.min.xz()), plot.cell_at(bounds.max.xz()));
        self.spent.add(2 * (last - first).map(|gap| gap as usize + 1).product())?;
        let projector = Projector::new(frame, patch, patch.to_world.handedness());
        for z in first.y..=last.y {
            let row = (first.x..=last.x).filter_map(|x| plot.triangles(Vector2::new(x, z)));
            row.flatten().for_each(|corners| {
                projector.clip(&mut self.cutter, patch, &corners.map(wide), || None)
            });
        }
        Ok(())
    }

    pub fn cut_skin(
        &mut self,
        patch: &mut Patch,
        aim: (&Frame, f32),
        skin: (&SkinTree, &mut Pose),
    ) -> Result<(), Skip> {
        self.skins.cut(patch, aim, skin, |triangles| self.spent.add(triangles))
    }
}

/// The triangles that one decal has looked at.
#[derive(Default)]
pub(super) struct Spent(usize);

impl Spent {
    fn add(&mut self, triangles: usize) -> Result<(), Skip> {
        self.0 += triangles;
        (self.0 <= MOST_TRIANGLES).then_some(()).ok_or(Skip::TooDense)
    }
}
