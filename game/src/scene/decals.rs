//! Keeps what is on screen in step with the ledger.

use super::{
    characters::Characters,
    prefab_decals::PrefabDecals,
    stacks::{Footing, Stacks},
};
use crate::{
    batch::{Batches, Clock},
    geometry::Affine,
    lifecycle::{Change, Ledger},
    pool::{InstanceKey, Pools},
    DecalId, DecalKind, Limits, Space,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Anchor {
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

    pub(super) fn footing(&self, graph: &Graph, size: f32) -> Option<Footing> {
        let axes = self.to_world(graph)?.linear;
        let centre = Vector3::from_fn(|axis, _| self.point[axis] * axes.column(axis).norm());
        Some(Footing { carrier: self.carrier, centre, size })
    }

    pub(super) fn to_world(self, graph: &Graph) -> Option<Affine> {
        match self.space() {
            Space::World => Some(Affine::identity()),
            Space::Receiver => {
                Some(graph.try_get_node(self.carrier).ok()?.global_transform().into())
            }
        }
    }
}

/// The decals of one scene. Its canvas shares them, to draw and to save.
pub(crate) struct Decals {
    pub batches: Batches,
    pub(super) ledger: Ledger<Body>,
    pub(super) prefabs: PrefabDecals,
    pub(super) stacks: Stacks,
    pub(super) characters: Characters,
    pub(super) limits: Limits,
    /// Whether the game set the limits.
    pub(super) has_own_limits: bool,
    pub is_saved: bool,
}

impl Decals {
    pub fn new(limits: Limits) -> Self {
        Self {
            batches: Batches::default(),
            ledger: Ledger::new(limits.fade_speed),
            prefabs: PrefabDecals::default(),
            stacks: Stacks::default(),
            characters: Characters::default(),
            limits,
            has_own_limits: false,
            is_saved: true,
        }
    }

    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
        self.ledger.set_fade_speed(limits.fade_speed);
        self.ledger.set_budget(DecalKind::Impact, limits.decals);
        self.ledger.set_budget(DecalKind::Footprint, limits.footprints);
    }

    /// Returns the new time.
    pub fn advance(&mut self, graph: &mut Graph, pools: &mut Pools, dt: f32) -> f64 {
        self.ledger.advance(dt);
        self.mirror(graph, pools);
        self.ledger.now()
    }

    pub fn trim(&mut self) {
        self.ledger.trim();
        self.batches.trim();
        self.prune_stacks();
        self.stacks.trim();
    }

    pub(super) fn prune_stacks(&mut self) {
        self.stacks.prune(self.ledger.len(), |id| self.ledger.get(id).is_some());
    }

    pub fn update_prefabs(&mut self, graph: &mut Graph, pools: &mut Pools) {
        self.prefabs.update(graph, &self.ledger, pools);
    }

    /// Carries out the ledger's changes.
    pub fn mirror(&mut self, graph: &mut Graph, pools: &mut Pools) {
        let batches = &mut self.batches;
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
                    self.prefabs.retired(id, key, anchor.receiver);
                    pools.release(graph, key);
                }
            }
        }
    }

    /// Retires the decals that were fixed to a node.
    pub fn receiver_removed(&mut self, receiver: Handle<Node>) {
        self.characters.forget(receiver);
        let ids: Vec<_> =
            self.batches.fixed_to(receiver).chain(self.prefabs.fixed_to(receiver)).collect();
        ids.into_iter().for_each(|id| self.take_off(receiver, id));
    }

    /// Retires a decal that landed on a receiver. One that only ran on to it loses that part.
    pub fn take_off(&mut self, receiver: Handle<Node>, id: DecalId) {
        if self.ledger.get(id).is_some_and(|entry| entry.body.anchor.receiver == receiver) {
            self.ledger.remove(id);
        } else {
            self.batches.remove(receiver, id);
        }
    }
}
