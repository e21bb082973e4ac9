//! Decals that wait for a texture, a prefab or a mesh's tree.

use super::{placing::Means, SceneState};
use crate::{
    geometry::{collider_pose, Contact},
    hit::Spot,
    place::Request,
    PlacedDecal, Skip,
};
use fyrox::{
    core::{
        algebra::{Isometry3, Point3, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};

const MOST_PENDING: usize = 4096;
/// A mesh that is edited every frame never gets its tree, and would hold up the whole queue.
const PATIENCE_SECONDS: f64 = 30.0;

pub(super) struct Pending {
    request: Request,
    /// In the world, as it was when the collider was at `pose`.
    contact: Contact,
    pose: Isometry3<f32>,
    gives_up: f64,
}

impl Pending {
    pub fn nodes(&self) -> [Handle<Node>; 2] {
        [self.contact.collider, self.contact.mesh()]
    }

    pub fn point(&self) -> Vector3<f32> {
        self.contact.point
    }

    /// Moves it along with its collider.
    fn follow(&mut self, graph: &Graph) -> Option<Spot> {
        let pose = collider_pose(graph, self.contact.collider)?;
        let motion = pose * std::mem::replace(&mut self.pose, pose).inverse();
        let contact = &mut self.contact;
        contact.point = (motion * Point3::from(contact.point)).coords;
        contact.normal = motion * contact.normal;
        self.request.heading = self.request.heading.map(|heading| motion * heading);
        Some(Spot {
            collider: contact.collider,
            point: contact.point,
            normal: Some(contact.normal),
            face: contact.face,
        })
    }
}

impl SceneState {
    pub(super) fn place_or_queue(
        &mut self,
        means: &mut Means,
        contact: Contact,
        mut request: Request,
    ) -> Result<PlacedDecal, Skip> {
        let placed = self.place(means, contact, &request);
        if placed == Err(Skip::Pending) {
            if self.pending.len() >= MOST_PENDING {
                return Err(Skip::StillLoading);
            }
            let pose = collider_pose(&means.scene.graph, contact.collider).ok_or(Skip::NoFace)?;
            request.joins = None;
            let gives_up = self.now() + PATIENCE_SECONDS;
            self.pending.push_back(Pending { request, contact, pose, gives_up });
        }
        placed
    }

    /// Lands waiting decals in the order of their hits.
    pub(super) fn land_pending(&mut self, means: &mut Means) {
        while let Some(mut pending) = self.pending.pop_front() {
            let Some(spot) = pending.follow(&means.scene.graph) else {
                continue;
            };
            let contact =
                self.locator.locate(&means.scene.graph, &mut means.stores.trees, spot, None);
            let is_waiting = self.place(means, contact, &pending.request) == Err(Skip::Pending);
            if is_waiting && self.now() < pending.gives_up {
                return self.pending.push_front(pending);
            }
        }
    }
}
