//! The edge test, and the search for neighbours that a decal runs on to across a seam.

use super::{Frame, Patch};
use crate::{
    geometry::{
        is_solid, nearest_accepted, to_drawn, with_triangles, Affine, Contact, Locator, Trees,
    },
    resolve::Chain,
    Skip,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
        ImmutableString,
    },
    graph::SceneGraph,
    material::{Material, MaterialProperty},
    scene::{graph::Graph, node::Node},
};
use std::sync::LazyLock;

/// The receiver, and a neighbour at each corner.
pub(crate) const MOST_PATCHES: usize = 5;
const NO_EDGE_TEST: f32 = 0.5;
/// A neighbour is near-coplanar if it tilts by under 15 degrees...
const COPLANAR_FACING: f32 = 0.966;
/// ...and is off the plane by no more than this part of the decal's size, or these metres.
const COPLANAR_PART: f32 = 0.1;
const COPLANAR_METRES: f32 = 0.03;
/// Just inside the corners, where rounding cannot hide the receiver's own triangles.
const RIM: f32 = 0.98;

/// Where a decal would lie.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub contact: Contact,
    pub receiver: Handle<Node>,
    pub point: Vector3<f32>,
    pub normal: Vector3<f32>,
    /// Which of the mesh's faces are on the hit side. `None` for a receiver with no mesh.
    winding: Option<f32>,
}

impl Site {
    pub fn of(graph: &Graph, contact: Contact) -> Result<Self, Skip> {
        graph.try_get_node(contact.collider).map_err(|_| Skip::NoCollider)?;
        let Some(touch) = contact.carrier(graph) else {
            let receiver = contact.collider;
            let drawn = to_drawn(graph, receiver).unwrap_or_else(Affine::identity);
            let (point, normal) = (drawn.point(contact.point), drawn.linear * contact.normal);
            return Ok(Self { contact, receiver, point, normal, winding: None });
        };
        let facet = touch.facet.ok_or(Skip::Pending)?;
        Ok(Self {
            contact,
            receiver: touch.mesh,
            point: facet.point,
            normal: facet.normal,
            winding: Some(facet.winding),
        })
    }

    fn is_edge_tested(&self, graph: &Graph, overlap: f32) -> bool {
        let is_skinned = self.contact.surface(graph).is_some_and(|(_, s)| !s.bones().is_empty());
        overlap < NO_EDGE_TEST && !is_skinned
    }
}

/// What a survey reads the scene through.
pub(crate) struct Surroundings<'a> {
    pub graph: &'a Graph,
    pub locator: &'a mut Locator,
    pub trees: &'a mut Trees,
}

/// Keeps its buffers from one decal to the next.
#[derive(Default)]
pub(crate) struct Survey {
    patches: [Patch; MOST_PATCHES],
    used: usize,
    chain: Chain,
}

impl Survey {
    /// The edge test alone, for a decal that brings its own geometry.
    pub fn test(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
        overlap: f32,
    ) -> Result<(), Skip> {
        if !site.is_edge_tested(around.graph, overlap) {
            return Ok(());
        }
        match self.run(around, site, frame, overlap) {
            Ok(_) | Err(Skip::TooDense) => Ok(()),
            Err(reason) => Err(reason),
        }
    }

    /// The decal's geometry, the receiver's patch first, if it passes the edge test.
    pub fn run(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
        overlap: f32,
    ) -> Result<&[Patch], Skip> {
        self.used = 0;
        self.add_patch(around, site, frame)?;

        let has_mesh = site.winding.is_some();
        if has_mesh && self.patches[0].is_whole() {
            return Ok(&self.patches[..1]);
        }
        let tested =
            site.is_edge_tested(around.graph, overlap).then_some((1.0 - 2.0 * overlap).min(RIM));
        let probes = tested.into_iter().flat_map(corners).map(|corner| (corner, true));
        let rim =
            has_mesh.then_some(RIM).into_iter().flat_map(corners).map(|corner| (corner, false));
        for (corner, needs_support) in probes.chain(rim) {
            let covered_by = if needs_support { 1 } else { self.used };
            if has_mesh && self.patches.iter().take(covered_by).any(|p| p.supports(corner)) {
                continue;
            }
            match neighbour(around, site, frame, corner)? {
                Some(neighbour) if has_mesh => self.run_on_to(around, &neighbour, frame)?,
                None if needs_support => return Err(Skip::OverEdge),
                _ => {}
            }
        }
        Ok(self.patches.get(..self.used).unwrap_or_default())
    }

    fn run_on_to(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
    ) -> Result<(), Skip> {
        let is_new = self.patches.iter().take(self.used).all(|p| p.receiver != site.receiver);
        self.chain.trace(around.graph, &site.contact);
        if !is_new || site.winding.is_none() || !self.chain.allows_decals(around.graph) {
            return Ok(());
        }
        match self.add_patch(around, site, frame) {
            Err(Skip::Pending) => Err(Skip::Pending),
            _ => Ok(()),
        }
    }

    fn add_patch(
        &mut self,
        around: &mut Surroundings,
        site: &Site,
        frame: &Frame,
    ) -> Result<(), Skip> {
        let Surroundings { graph, trees, .. } = around;
        let patch = self.patches.get_mut(self.used).ok_or(Skip::NoFace)?;
        let receiver = graph.try_get_node(site.receiver).map_err(|_| Skip::NoCollider)?;
        patch.start(site.receiver, receiver)?;
        match site.winding.zip(site.contact.surface(graph)) {
            None => patch.add_quad(frame),
            Some((winding, (mesh, touched))) => {
                patch.layer = touched.material().state().data_ref().and_then(layer).unwrap_or(0);
                for data in mesh.surfaces().iter().map(|surface| surface.data_ref()) {
                    let clipped = with_triangles(data, |triangles| {
                        let tree = trees.get(data, triangles).ok_or(Skip::Pending)?;
                        patch.add_clipped(frame, triangles, tree, winding)
                    });
                    clipped.transpose()?;
                }
            }
        }
        if patch.triangles.is_empty() {
            return Err(Skip::NoFace);
        }
        self.used += 1;
        Ok(())
    }
}

fn corners(extent: f32) -> [Vector2<f32>; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vector2::new(x, y) * extent)
}

/// What supports a corner that the receiver's mesh does not.
fn neighbour(
    around: &mut Surroundings,
    site: &Site,
    frame: &Frame,
    corner: Vector2<f32>,
) -> Result<Option<Site>, Skip> {
    let Surroundings { graph, locator, trees } = around;
    let reach = frame.size / 4.0;
    let tolerance = (frame.size * COPLANAR_PART).min(COPLANAR_METRES);
    let on_plane = frame.box_to_world().point(corner.push(0.0));
    let to_physics = to_drawn(graph, site.contact.collider).and_then(|drawn| drawn.inverse());
    let to_physics = to_physics.unwrap_or_else(Affine::identity);
    let normal = to_physics.linear * frame.normal;
    // Colliders often stand proud of their meshes.
    let proud = (site.contact.point - to_physics.point(site.point)).dot(&normal);
    let from = to_physics.point(on_plane) + normal * (proud + reach);
    let is_bare_receiver =
        |collider: Handle<Node>| site.winding.is_none() && collider == site.receiver;
    let Some(hit) =
        nearest_accepted(graph, from, -normal, 2.0 * reach, |hit| {
            match is_bare_receiver(hit.collider.to_base()) {
                true => hit.normal.dot(&normal) > 0.0,
                false => hit.normal.dot(&normal) > COPLANAR_FACING && is_solid(graph, hit),
            }
        })
    else {
        return Ok(None);
    };
    if is_bare_receiver(hit.collider.to_base()) {
        return Ok(Some(*site));
    }
    let found = Site::of(graph, locator.locate(graph, trees, (&hit).into(), None))?;
    let is_coplanar = found.point.metric_distance(&on_plane) <= tolerance
        && found.normal.dot(&frame.normal) > COPLANAR_FACING;
    Ok((is_coplanar && found.receiver != site.receiver).then_some(found))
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
