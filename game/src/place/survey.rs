//! Gathers the patches of one decal: on its receiver, its other levels of detail, and its neighbours.

use super::{edges, tailor::Tailor, Frame, Patch, Seat, Site, Surroundings};
use crate::{
    geometry::{bones, chunks_within, material, with_plot, with_triangles, Affine, Level, Pose},
    hit::Spot,
    Skip,
};
use fyrox::{
    core::{pool::Handle, ImmutableString},
    graph::SceneGraph,
    material::{Material, MaterialProperty},
    scene::{graph::Graph, mesh::Mesh, node::Node, terrain::Terrain},
};
use std::sync::LazyLock;

const MOST_PATCHES: usize = 128;
/// On too dense a mesh a decal is tried again at this part of its size, down to a hundredth.
const SHRINK: f32 = 0.7;
const MOST_SHRINKS: usize = 13;

/// Keeps its buffers from one decal to the next.
#[derive(Default)]
pub(crate) struct Survey {
    pub is_cut_short: bool,
    is_whole: bool,
    patches: Vec<Patch>,
    used: usize,
    tailor: Tailor,
    pose: Pose,
}

impl Survey {
    pub fn patches(&self) -> &[Patch] {
        self.patches.get(..self.used).unwrap_or_default()
    }

    pub fn covers(&self, receiver: Handle<Node>) -> bool {
        self.patches().iter().any(|patch| patch.receiver == receiver)
    }

    /// Starts a decal on its own receiver. It shrinks `frame` if the mesh is too dense for it.
    pub fn lay(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &mut Frame,
    ) -> Result<(), Skip> {
        for shrinks in 0..=MOST_SHRINKS {
            self.is_cut_short = shrinks > 0;
            match self.start(around, site, frame) {
                Err(Skip::TooDense) => *frame = frame.scaled(SHRINK),
                started => return started.and_then(|()| self.add_stand_ins(around, 0, frame)),
            }
        }
        Err(Skip::TooDense)
    }

    pub fn may_run_on(&self, site: &Site, frame: &Frame) -> bool {
        site.facet.is_some() && (frame.wraps || !self.is_whole)
    }

    /// Covers a neighbour too, if the decal wraps or the neighbour is flush with it.
    pub fn run_on_to(
        &mut self,
        around: &mut Surroundings,
        neighbour: Handle<Node>,
        frame: &Frame,
    ) -> Result<(), Skip> {
        let first = self.used;
        self.add_other(around, neighbour, frame)?;
        if !frame.wraps && !self.patches().iter().skip(first).any(|patch| patch.is_flush(frame)) {
            self.used = first;
        }
        self.add_stand_ins(around, first, frame)
    }

    pub fn test_edges(
        &self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
        overlap: f32,
    ) -> Result<(), Skip> {
        match edges::applies(site, overlap) && !self.is_whole {
            true => edges::test(around, (site, frame), self.patches(), overlap),
            false => Ok(()),
        }
    }

    /// The edge test alone, for a decal that brings its own geometry.
    pub fn test_prefab(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
        overlap: f32,
    ) -> Result<(), Skip> {
        match edges::applies(site, overlap).then(|| self.start(around, site, frame)) {
            None | Some(Err(Skip::TooDense)) => Ok(()),
            Some(started) => started.and_then(|()| self.test_edges(around, site, frame, overlap)),
        }
    }

    /// Leaves the patches in the world as they lie now. Those on terrain go on following its detail.
    pub fn freeze(&mut self, graph: &Graph) {
        for patch in self.patches.iter_mut().take(self.used) {
            let bones = match patch.seat {
                Seat::Plot(_) => continue,
                Seat::Rigid => &[],
                Seat::Skin(slot) => bones(graph, patch.receiver, slot),
            };
            patch.freeze(self.pose.read(graph, bones));
        }
    }

    fn start(&mut self, around: &mut Surroundings, site: &Site, frame: &Frame) -> Result<(), Skip> {
        (self.used, self.tailor.spent, self.is_whole) = (0, Default::default(), false);
        let receiver = around.graph.try_get_node(site.receiver).map_err(|_| Skip::NoCollider)?;
        let Some((facet, touch)) = site.facet.zip(site.contact.touch) else {
            return self.add_patch(around.graph, (receiver, Seat::Rigid, 0), |patch, _, _| {
                patch.add_quad(frame);
                Ok(())
            });
        };
        self.add(around, (receiver, touch.slot), frame, Some(facet.winding))?;
        self.is_whole = match self.patches() {
            [] => return Err(Skip::NoFace),
            [only] => only.bindings.is_empty() && only.is_whole(),
            _ => false,
        };
        Ok(())
    }

    /// Covers the meshes that stand in for the receiver of a patch at other distances.
    fn add_stand_ins(
        &mut self,
        around: &mut Surroundings,
        patch: usize,
        frame: &Frame,
    ) -> Result<(), Skip> {
        let Some(level) = self.patches().get(patch).and_then(|patch| patch.level) else {
            return Ok(());
        };
        for mesh in level.stand_ins(around.graph) {
            // A coarser mesh may pass outside the decal's box, so the box is moved on to it.
            let spot = Spot {
                collider: mesh,
                point: frame.centre,
                normal: Some(frame.normal),
                face: None,
            };
            let Surroundings { graph, locator, trees } = around;
            let site = Site::of(graph, locator.locate(graph, trees, spot, None))?;
            let rise = (site.point - frame.centre).dot(&frame.normal);
            self.add_other(
                around,
                mesh,
                &Frame { centre: frame.centre + frame.normal * rise, ..*frame },
            )?;
        }
        Ok(())
    }

    /// Covers a further receiver whole, or not at all.
    fn add_other(
        &mut self,
        around: &mut Surroundings,
        other: Handle<Node>,
        frame: &Frame,
    ) -> Result<(), Skip> {
        let Some(other) = around.graph.try_get_node(other).ok().filter(|_| !self.covers(other))
        else {
            return Ok(());
        };
        let first = self.used;
        match self.add(around, (other, 0), frame, None) {
            Err(Skip::Pending) => return Err(Skip::Pending),
            Err(reason) => {
                (self.used, self.is_cut_short) =
                    (first, self.is_cut_short || reason == Skip::TooDense)
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// With no `winding`, the decal goes on the fronts of the receiver's triangles.
    fn add(
        &mut self,
        Surroundings { graph, trees, .. }: &mut Surroundings,
        (receiver, touched): (&Node, usize),
        frame: &Frame,
        winding: Option<f32>,
    ) -> Result<(), Skip> {
        let Some(mesh) = receiver.cast::<Mesh>() else {
            let terrain = receiver.cast::<Terrain>().ok_or(Skip::NoFace)?;
            let from_world =
                Affine::from(terrain.global_transform()).inverse().ok_or(Skip::NoFace)?;
            let bounds = frame.bounds(&from_world);
            return chunks_within(terrain, bounds.min.xz(), bounds.max.xz()).try_for_each(
                |chunk| {
                    let seat = Seat::Plot(chunk.grid_position());
                    self.add_patch(graph, (receiver, seat, touched), |patch, tailor, _| {
                        with_plot(chunk, |plot| tailor.cut_plot(patch, frame, plot))
                            .unwrap_or(Ok(()))
                    })
                },
            );
        };

        let rigid = mesh.surfaces().iter().filter(|surface| surface.bones().is_empty());
        if rigid.clone().next().is_some() {
            self.add_patch(graph, (receiver, Seat::Rigid, touched), |patch, tailor, _| {
                let aim = (frame, winding.unwrap_or_else(|| patch.to_world.handedness()));
                rigid.map(|surface| surface.data_ref()).try_for_each(|data| {
                    let cut = with_triangles(data, |triangles| {
                        let tree = trees.rigid.get(data, triangles).ok_or(Skip::Pending)?;
                        tailor.cut_rigid(patch, aim, triangles, tree)
                    });
                    cut.unwrap_or(Ok(()))
                })
            })?;
        }
        let skins = mesh.surfaces().iter().enumerate().filter(|(_, s)| !s.bones().is_empty());
        for (slot, surface) in skins {
            self.add_patch(graph, (receiver, Seat::Skin(slot), slot), |patch, tailor, pose| {
                let (data, pose) = (surface.data_ref(), pose.read(graph, surface.bones()));
                let aim = (frame, winding.unwrap_or_else(|| pose.handedness()));
                let cut = with_triangles(data, |triangles| {
                    let tree = trees.skinned.get(data, triangles).ok_or(Skip::Pending)?;
                    tailor.cut_skin(patch, aim, (tree, pose))
                });
                cut.unwrap_or(Ok(()))
            })?;
        }
        Ok(())
    }

    /// Keeps the patch that `cut` fills, unless it is empty.
    fn add_patch(
        &mut self,
        graph: &Graph,
        (receiver, seat, slot): (&Node, Seat, usize),
        cut: impl FnOnce(&mut Patch, &mut Tailor, &mut Pose) -> Result<(), Skip>,
    ) -> Result<(), Skip> {
        if self.used == self.patches.len() && self.used < MOST_PATCHES {
            self.patches.push(Patch::default());
        }
        let patch = self.patches.get_mut(self.used).ok_or(Skip::TooDense)?;
        patch.start(receiver, seat)?;
        cut(patch, &mut self.tailor, &mut self.pose)?;
        if !patch.triangles.is_empty() {
            patch.layer =
                material(receiver, slot).and_then(|m| layer(m.state().data_ref()?)).unwrap_or(0);
            patch.level = Level::of(graph, patch.receiver);
            self.used += 1;
        }
        Ok(())
    }
}

fn layer(material: &Material) -> Option<u8> {
    static NAMES: LazyLock<[ImmutableString; 2]> =
        LazyLock::new(|| ["properties".into(), "layerIndex".into()]);
    let [group, property] = &*NAMES;
    match material.property_group_ref(group.clone())?.properties().get(property)? {
        MaterialProperty::UInt(layer) => u8::try_from(*layer).ok(),
        _ => None,
    }
}
