//! Keeps what is on screen in step with the ledger.

use super::prefab_decals::PrefabDecals;
use crate::{
    batch::{Batches, Clock},
    geometry::Affine,
    lifecycle::{Change, Ledger},
    place::MOST_PATCHES,
    pool::{InstanceKey, Pools},
    DecalKind, Space,
};
use fyrox::{
    core::{algebra::Vector3, arrayvec::ArrayVec, parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// What the ledger holds for each decal.
pub(super) struct Body {
    pub anchor: Anchor,
    pub form: Form,
}

pub(super) enum Form {
    /// The receivers of its patches.
    Batched(ArrayVec<Handle<Node>, MOST_PATCHES>),
    Prefab(InstanceKey),
}

#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub receiver: Handle<Node>,
    pub collider: Handle<Node>,
    pub space: Space,
    /// The decal's centre, in `space`.
    pub point: Vector3<f32>,
}

impl Anchor {
    pub fn position(&self, graph: &Graph) -> Option<Vector3<f32>> {
        Some(match self.space {
            Space::World => self.point,
            Space::Receiver => {
                Affine::from(graph.try_get_node(self.receiver).ok()?.global_transform())
                    .point(self.point)
            }
        })
    }
}

pub(super) struct Decals {
    pub ledger: Ledger<Body>,
    /// Shared with the node that draws them.
    pub batches: Arc<Mutex<Batches>>,
    pub prefabs: PrefabDecals,
}

impl Decals {
    pub fn new(fade_speed: f32) -> Self {
        Self {
            ledger: Ledger::new(fade_speed),
            batches: Arc::default(),
            prefabs: PrefabDecals::default(),
        }
    }

    /// Carries out the ledger's changes.
    pub fn mirror(&mut self, graph: &mut Graph, pools: &mut Pools) {
        let mut batches = self.batches.lock();
        while let Some(change) = self.ledger.next_change() {
            match change {
                Change::Restaged(id) => match self.ledger.get(id).map(|e| (&e.body.form, e.fade)) {
                    Some((Form::Batched(receivers), fade)) => {
                        receivers.iter().for_each(|&receiver| batches.restamp(receiver, id, fade));
                    }
                    Some((Form::Prefab(_), fade)) => self.prefabs.restaged(id, fade.wear.stage()),
                    None => {}
                },
                Change::Retired(id, Body { form: Form::Batched(receivers), .. }) => {
                    receivers.iter().for_each(|&receiver| batches.remove(receiver, id));
                }
                Change::Retired(id, Body { form: Form::Prefab(key), anchor }) => {
                    self.prefabs.retired(id, anchor.receiver);
                    pools.release(graph, key);
                }
            }
        }
        batches.clock = Clock {
            now: self.ledger.now(),
            impacts: self.ledger.weather(DecalKind::Impact),
            footprints: self.ledger.weather(DecalKind::Footprint),
        };
    }

    /// Retires the decals that were fixed to a node. Those that only ran on to it lose that part.
    pub fn receiver_removed(&mut self, receiver: Handle<Node>) {
        let mut batches = self.batches.lock();
        let ids: Vec<_> =
            batches.fixed_to(receiver).chain(self.prefabs.fixed_to(receiver)).collect();
        for id in ids {
            if self.ledger.get(id).is_some_and(|entry| entry.body.anchor.receiver == receiver) {
                self.ledger.remove(id);
            } else {
                batches.remove(receiver, id);
            }
        }
    }
}
