//! Keeps what is on screen in step with the ledger.

use super::{
    crowding::{Characters, Footing, Stacks},
    prefab_decals::PrefabDecals,
};
use crate::{
    batch::{Batches, Clock},
    geometry::Affine,
    lifecycle::{Change, Ledger},
    pool::{InstanceKey, Pools},
    DecalId, DecalKind, Space,
};
use fyrox::{
    core::{algebra::Vector3, parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use smallvec::SmallVec;
use std::sync::Arc;

/// What the ledger holds for each decal.
pub(super) struct Body {
    pub anchor: Anchor,
    pub form: Form,
}

pub(super) enum Form {
    /// The receivers of its patches.
    Batched(SmallVec<[Handle<Node>; 2]>),
    Prefab(InstanceKey),
}

#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub receiver: Handle<Node>,
    pub collider: Handle<Node>,
    /// The receiver, or its bone. `NONE` for a decal that is fixed to the world.
    pub carrier: Handle<Node>,
    /// The decal's centre, in the carrier's space.
    pub point: Vector3<f32>,
}

impl Anchor {
    pub fn space(&self) -> Space {
        if self.carrier.is_some() {
            Space::Receiver
        } else {
            Space::World
        }
    }

    pub fn position(&self, graph: &Graph) -> Option<Vector3<f32>> {
        Some(self.to_world(graph)?.point(self.point))
    }

    pub fn footing(&self, graph: &Graph, size: f32) -> Option<Footing> {
        let axes = self.to_world(graph)?.linear;
        let centre = Vector3::from_fn(|axis, _| self.point[axis] * axes.column(axis).norm());
        Some(Footing { carrier: self.carrier, centre, size })
    }

    fn to_world(self, graph: &Graph) -> Option<Affine> {
        match self.space() {
            Space::World => Some(Affine::identity()),
            Space::Receiver => {
                Some(graph.try_get_node(self.carrier).ok()?.global_transform().into())
            }
        }
    }
}

pub(super) struct Decals {
    pub ledger: Ledger<Body>,
    /// Shared with the node that draws them.
    pub batches: Arc<Mutex<Batches>>,
    pub prefabs: PrefabDecals,
    pub stacks: Stacks,
    pub characters: Characters,
}

impl Decals {
    pub fn new(fade_speed: f32) -> Self {
        Self {
            ledger: Ledger::new(fade_speed),
            batches: Arc::default(),
            prefabs: PrefabDecals::default(),
            stacks: Stacks::default(),
            characters: Characters::default(),
        }
    }

    /// Carries out the ledger's changes.
    pub fn mirror(&mut self, graph: &mut Graph, pools: &mut Pools) {
        let mut batches = self.batches.lock();
        batches.clock = Clock {
            now: self.ledger.now(),
            impacts: self.ledger.weather(DecalKind::Impact),
            footprints: self.ledger.weather(DecalKind::Footprint),
        };
        while let Some(change) = self.ledger.next_change() {
            match change {
                Change::Restaged(id) => {
                    match self.ledger.get(id).map(|e| (&e.body.form, e.fade.wear, e.kind)) {
                        Some((Form::Batched(receivers), wear, kind)) => {
                            receivers
                                .iter()
                                .for_each(|&receiver| batches.restamp(receiver, id, wear, kind));
                        }
                        Some((Form::Prefab(_), wear, _)) => self.prefabs.restaged(id, wear.stage()),
                        None => {}
                    }
                }
                Change::Retired(id, Body { form: Form::Batched(receivers), .. }) => {
                    receivers.iter().for_each(|&receiver| batches.remove(receiver, id));
                }
                Change::Retired(id, Body { form: Form::Prefab(key), anchor }) => {
                    self.prefabs.retired(id, anchor.receiver);
                    pools.release(graph, key);
                }
            }
        }
    }

    /// Retires the decals that were fixed to a node.
    pub fn receiver_removed(&mut self, receiver: Handle<Node>) {
        self.characters.forget(receiver);
        let ids: Vec<_> =
            self.batches.lock().fixed_to(receiver).chain(self.prefabs.fixed_to(receiver)).collect();
        ids.into_iter().for_each(|id| self.take_off(receiver, id));
    }

    /// Retires a decal that landed on a receiver. One that only ran on to it loses that part.
    pub fn take_off(&mut self, receiver: Handle<Node>, id: DecalId) {
        if self.ledger.get(id).is_some_and(|entry| entry.body.anchor.receiver == receiver) {
            self.ledger.remove(id);
        } else {
            self.batches.lock().remove(receiver, id);
        }
    }
}
