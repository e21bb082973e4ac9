//! Prefab decals cannot fade in a shader, so this knows the few whose look changes in a tick.

use super::decals::{Anchor, Body, Form};
use crate::{
    geometry::{self, Affine},
    lifecycle::{Fade, Ledger, Wear, Weather},
    pool::{Instance, InstanceKey, Pools},
    timers::Timers,
    DecalId, DecalKind, Space, Stage,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

/// What it takes to lay a prefab decal again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Placement {
    /// From the prefab's space to the carrier's.
    pub local: Affine,
    pub size: f32,
    pub born: f64,
}

/// The prefab decals that are fixed to one receiver.
#[derive(Default)]
struct Riders {
    ids: FxHashSet<DecalId>,
    /// `None` after an arrival, which has not been told yet.
    are_shown: Option<bool>,
}

#[derive(Default)]
pub(super) struct PrefabDecals {
    /// Each with its prefab. Nodes that the game placed have none.
    pub placements: SecondaryMap<InstanceKey, (UntypedResource, Placement)>,
    count: usize,
    by_receiver: FxHashMap<Handle<Node>, Riders>,
    weathered: FxHashSet<DecalId>,
    weather: [Weather; 2],
    fading: FxHashSet<DecalId>,
    fade_starts: Timers<DecalId>,
}

impl PrefabDecals {
    pub fn add(&mut self, ledger: &Ledger<Body>, id: DecalId, anchor: &Anchor, fade: Fade) {
        self.count += 1;
        if anchor.space() == Space::Receiver {
            let riders = self
                .by_receiver
                .entry(anchor.receiver)
                .or_insert_with(|| Riders { are_shown: Some(true), ..Riders::default() });
            riders.ids.insert(id);
            riders.are_shown = riders.are_shown.filter(|&shown| shown);
        }
        if let Some(expiry) = fade.expiry {
            self.fade_starts.push(expiry.at - f64::from(expiry.fade_seconds()), id);
            self.fade_starts.prune(self.count, |&id| ledger.get(id).is_some());
        }
        if fade.wear != Wear::Fresh {
            self.restaged(id, fade.wear.stage());
        }
    }

    pub fn restaged(&mut self, id: DecalId, stage: Stage) {
        if stage == Stage::Weathered {
            self.weathered.insert(id);
        } else {
            self.weathered.remove(&id);
            self.fading.insert(id);
        }
    }

    pub fn retired(&mut self, id: DecalId, key: InstanceKey, receiver: Handle<Node>) {
        self.placements.remove(key);
        self.count -= 1;
        self.weathered.remove(&id);
        self.fading.remove(&id);
        if let Some(riders) = self.by_receiver.get_mut(&receiver) {
            riders.ids.remove(&id);
        }
    }

    pub fn fixed_to(&self, receiver: Handle<Node>) -> impl Iterator<Item = DecalId> + '_ {
        self.by_receiver.get(&receiver).into_iter().flat_map(|riders| riders.ids.iter().copied())
    }

    pub fn update(&mut self, graph: &mut Graph, ledger: &Ledger<Body>, pools: &mut Pools) {
        while let Some(id) = self.fade_starts.pop_due(ledger.now()) {
            self.fading.extend(ledger.get(id).map(|_| id));
        }
        let weather = [DecalKind::Impact, DecalKind::Footprint].map(|kind| ledger.weather(kind));
        let has_weathered = std::mem::replace(&mut self.weather, weather) != weather;
        let weathered = has_weathered.then_some(&self.weathered).into_iter().flatten();
        for &id in self.fading.iter().chain(weathered) {
            if let Some((instance, alpha)) = instance(ledger, pools, id).zip(ledger.alpha(id)) {
                instance.set_alpha(graph, alpha);
            }
        }

        self.by_receiver.retain(|&receiver, riders| {
            let receiver = graph.try_get_node(receiver);
            let is_shown = receiver.is_ok_and(geometry::is_shown);
            if riders.are_shown.replace(is_shown) != Some(is_shown) {
                for &id in &riders.ids {
                    if let Some(instance) = instance(ledger, pools, id) {
                        instance.set_shown(graph, is_shown);
                    }
                }
            }
            !riders.ids.is_empty()
        });
    }
}

fn instance<'a>(
    ledger: &Ledger<Body>,
    pools: &'a mut Pools,
    id: DecalId,
) -> Option<&'a mut Instance> {
    match ledger.get(id)?.body.form {
        Form::Prefab(key) => pools.get_mut(key),
        Form::Batched(_) => None,
    }
}
