//! Reading and changing what a scene holds.

use super::{decals::Form, SceneImpacts};
use crate::{
    geometry::Owner, pool::Prefab, tables::Stock, AssetRef, DecalId, DecalKind, Limits, PoolStats,
    RegistryError, Role, Stage, StageCounts,
};
use fyrox::{
    core::{
        algebra::Vector3,
        pool::{Handle, ObjectOrVariant},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A live decal as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecalState {
    /// The budget that it counts in.
    pub kind: DecalKind,
    /// How far newer decals have pushed it.
    pub stage: Stage,
    /// What time and weathering have left of its authored alpha, from 0 to 1.
    pub alpha: f32,
    /// Its centre in the world.
    pub position: Vector3<f32>,
}

impl SceneImpacts<'_> {
    /// The limits in force: the registry's, until the game sets others.
    pub fn limits(&self) -> Limits {
        self.state.limits
    }

    /// Replaces the registry's limits in this scene. Decals over the new limits weather at once.
    pub fn set_limits(&mut self, limits: Limits) -> Result<(), RegistryError> {
        limits.validate()?;

        self.state.decals.lock().has_own_limits = true;
        self.state.set_limits(&mut self.scene.graph, limits);
        Ok(())
    }

    /// The live decals of one budget, by stage.
    pub fn counts(&self, kind: DecalKind) -> StageCounts {
        self.state.decals.lock().ledger.counts(kind)
    }

    /// How many effects are playing.
    pub fn effects_playing(&self) -> usize {
        self.state.effects.count()
    }

    /// How many voices of the sound player are in use.
    pub fn voices_playing(&self) -> usize {
        self.state.player.playing()
    }

    /// The scene's pools.
    pub fn pools(&self) -> Vec<PoolStats> {
        self.state.pools.stats()
    }

    /// All live decals and footprints, oldest first. Loading a save gives its decals new ids.
    pub fn decal_ids(&self) -> Vec<DecalId> {
        let mut ids: Vec<_> = self.state.decals.lock().ledger.iter().map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// A decal's present state, or `None` once it is gone.
    pub fn decal(&self, id: DecalId) -> Option<DecalState> {
        let ledger = &self.state.decals.lock().ledger;
        let entry = ledger.get(id)?;
        Some(DecalState {
            kind: entry.kind,
            stage: entry.fade.wear.stage(),
            alpha: ledger.alpha(id)?,
            position: entry.body.anchor.position(&self.scene.graph)?,
        })
    }

    /// A batched decal's triangles in the world, for debug drawing. A prefab has none.
    pub fn decal_triangles(&self, id: DecalId) -> Vec<[Vector3<f32>; 3]> {
        let decals = self.state.decals.lock();
        let Some(Form::Batched(receivers)) = decals.ledger.get(id).map(|e| &e.body.form) else {
            return Vec::new();
        };
        let batches = &decals.batches;
        receivers.iter().flat_map(|&r| batches.triangles(&self.scene.graph, r, id)).collect()
    }

    /// Removes a decal at once, and says whether it was live.
    pub fn remove(&mut self, id: DecalId) -> bool {
        let mut decals = self.state.decals.lock();
        let was_live = decals.ledger.remove(id);
        decals.mirror(&mut self.scene.graph, &mut self.state.pools);
        was_live
    }

    /// Removes the decals that landed on a node, or on anything under it. Returns how many.
    pub fn clear_receiver(&mut self, node: Handle<impl ObjectOrVariant<Node>>) -> usize {
        let owner = Owner(node.to_base());
        self.clear_where(|graph, nodes, _| nodes.iter().any(|&node| owner.owns(graph, node)))
    }

    /// Removes the decals whose centres are within `radius` metres of `centre`. Returns how many.
    pub fn clear_sphere(&mut self, centre: Vector3<f32>, radius: f32) -> usize {
        self.clear_where(|_, _, point| point.is_some_and(|p| p.metric_distance(&centre) <= radius))
    }

    /// Removes all decals and footprints, and ends all effects. Returns how many decals went.
    pub fn clear(&mut self) -> usize {
        self.state.effects.keep_at_most(&mut self.scene.graph, &mut self.state.pools, 0);
        self.clear_where(|_, _, _| true)
    }

    /// Fills a prefab's pool to `count` instances (10,000 at most) over the next ticks.
    pub fn preload(&mut self, prefab: impl Into<AssetRef>, role: Role, count: usize) {
        let prefab = Prefab::request(&prefab.into(), self.stores);
        let preloads = &mut self.state.preloads;
        preloads.retain(|stock| (stock.prefab.key(), stock.role) != (prefab.key(), role));
        preloads.push(Stock { prefab, role, count: count.min(10_000) });
    }

    /// Keeps all of the system's nodes under `parent`, as an editor's preview must. Prefab decals
    /// placed from now on stay where they land. Saved decals that the system has not brought
    /// back are left in the scene, if this comes before its first tick.
    pub fn confine_to(&mut self, parent: Handle<impl ObjectOrVariant<Node>>) {
        let (graph, canvas) = (&mut self.scene.graph, self.state.canvas);
        if graph.is_valid_handle(parent) && !Owner(canvas).owns(graph, parent.to_base()) {
            graph.link_nodes(canvas, parent);
            graph.update_hierarchical_data_for_descendants(canvas);
            self.state.is_confined = true;
        }
    }

    pub(crate) fn enrol(&mut self, node: Handle<Node>, lifetime: Option<f32>) {
        self.state.enrol(&mut self.scene.graph, node, lifetime);
    }

    /// `is_cleared` gets the collider and the receiver of a decal, and its centre.
    fn clear_where(
        &mut self,
        is_cleared: impl Fn(&Graph, [Handle<Node>; 2], Option<Vector3<f32>>) -> bool,
    ) -> usize {
        let (graph, state) = (&mut self.scene.graph, &mut *self.state);
        state.pending.retain(|pending| !is_cleared(graph, pending.nodes(), Some(pending.point())));
        let mut decals = state.decals.lock();
        let anchors = decals.ledger.iter().map(|(id, entry)| (id, entry.body.anchor));
        let cleared =
            anchors.filter(|(_, a)| is_cleared(graph, [a.collider, a.receiver], a.position(graph)));
        let ids: Vec<_> = cleared.map(|(id, _)| id).collect();
        for &id in &ids {
            decals.ledger.remove(id);
        }
        decals.mirror(graph, &mut state.pools);
        ids.len()
    }
}
