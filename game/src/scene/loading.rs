//! Brings back the decals of a loaded scene.

use super::{
    decals::{Body, Decals, Form},
    Placement, SceneState,
};
use crate::{
    batch::{Cutout, Sprite},
    node::ImpactNode,
    pool::{InstanceKey, Pools, Prefab, Role},
    save::{AssetIndex, Piece, Save, SavedCutout, SavedDecal, SavedForm},
    stores::Stores,
    tables::Dice,
    Checkout, DecalId, PooledHitDecal, Space,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use smallvec::SmallVec;
use std::sync::Arc;

struct Loader<'a> {
    save: &'a Save,
    sprites: Vec<Arc<Sprite>>,
    scene: &'a mut Scene,
    stores: &'a mut Stores,
    decals: &'a mut Decals,
    pools: &'a mut Pools,
}

impl SceneState {
    /// Takes over from the canvas that the scene was saved with. This state must be new.
    pub(crate) fn load(&mut self, scene: &mut Scene, stores: &mut Stores) {
        let graph = &mut scene.graph;
        let is_orphan = |node: &Node| node.cast().is_some_and(ImpactNode::is_orphan);
        self.orphans = graph
            .pair_iter()
            .filter(|(_, node)| is_orphan(node))
            .map(|(handle, _)| handle)
            .collect();
        if !self.decals.lock().is_saved {
            return;
        }
        let orphans = self.orphans.clone();
        let Some(save) = self.take_save(graph) else {
            return;
        };
        for orphan in orphans {
            if graph.is_valid_handle(orphan) {
                graph.remove_node(orphan);
            }
        }

        let record = &save.record;
        self.set_limits(graph, record.limits);
        let decals = &mut *self.decals.lock();
        decals.has_own_limits = record.has_own_limits;
        decals.ledger.set_clocks(record.clocks);
        decals.mirror(graph, &mut self.pools);
        decals.batches.follow(&stores.atlas);

        let sprite = |&SavedCutout { maps, sheet, frame, ages }| {
            let maps = maps.map(|map| save.asset(map?).cloned());
            stores.atlas.sprite(Cutout { maps, sheet, frame, ages })
        };
        let sprites = record.cutouts.iter().map(sprite).collect();
        let mut loader =
            Loader { save: &save, sprites, scene, stores, decals, pools: &mut self.pools };
        record.decals.iter().for_each(|decal| _ = loader.restore(decal));
        self.pools.advance(&mut scene.graph, record.clocks.now);
    }

    /// The engine deletes the loaded nodes once this has been taken from them.
    pub(super) fn take_save(&mut self, graph: &mut Graph) -> Option<Box<Save>> {
        let take = |node| graph.try_get_node_mut(node).ok()?.cast_mut::<ImpactNode>()?.take_save();
        self.orphans.drain(..).filter_map(take).last()
    }
}

impl Loader<'_> {
    /// `None` if its carrier or its prefab is gone.
    fn restore(&mut self, saved: &SavedDecal) -> Option<DecalId> {
        saved.anchor.to_world(&self.scene.graph)?;
        let id = match saved.form {
            SavedForm::Batched(ref pieces) => self.batched(saved, pieces),
            SavedForm::Prefab(asset, placement) => self.prefab(saved, asset, placement)?,
            SavedForm::Placed(alpha) => {
                let (graph, node) = (&mut self.scene.graph, saved.anchor.carrier);
                let has_script = graph.try_get_node(node).ok()?.has_script::<PooledHitDecal>();
                if !has_script || self.pools.has(node) {
                    return None;
                }
                let key = self.pools.adopt(graph, node);
                self.pools.get_mut(key)?.was_faded_to(alpha);
                self.enter_instance(saved, key)
            }
        };
        let decals = &mut *self.decals;
        if let Some(&tenancy) = saved.stacks.iter().min_by_key(|tenancy| tenancy.grade) {
            decals.stacks.lodge(id, tenancy);
        }
        for &[character, skin] in &saved.characters {
            decals.count_on(character, skin, id);
        }
        decals.mirror(&mut self.scene.graph, self.pools);
        Some(id)
    }

    fn batched(&mut self, saved: &SavedDecal, pieces: &[Piece]) -> DecalId {
        let graph = &self.scene.graph;
        let is_held = |p: &&Piece| p.space == Space::World || graph.is_valid_handle(p.receiver);
        let mut receivers: SmallVec<_> = pieces.iter().map(|piece| piece.receiver).collect();
        receivers.dedup();
        let body = Body { anchor: saved.anchor, form: Form::Batched(receivers) };
        let id = self.decals.ledger.enter(saved.standing, body);
        for piece in pieces.iter().filter(is_held) {
            if let Some(sprite) = self.sprites.get(piece.cutout) {
                self.decals.batches.restore(graph, id, piece, sprite);
            }
        }
        id
    }

    fn prefab(
        &mut self,
        saved: &SavedDecal,
        asset: AssetIndex,
        placement: Placement,
    ) -> Option<DecalId> {
        let model = self.save.asset(asset)?.clone();
        let blueprint = self.stores.blueprint(&Prefab::from(model.clone()), Role::Decal).ok()?;
        let graph = &mut self.scene.graph;
        let world = saved.anchor.to_world(graph)?.after(&placement.local);
        let parent = saved.anchor.parent(graph);
        // Parts with lifetimes of their own count from the hit.
        self.pools.advance(graph, placement.born);
        let dice = &mut Dice::new(None, &mut self.stores.rng);
        let (key, instance) =
            self.pools.check_out(self.scene, &blueprint, parent, &world, dice).ok()?;
        let lifetime = saved.standing.fade.expiry.map(|expiry| expiry.lifetime);
        instance.configure(&mut self.scene.graph, Checkout { size: placement.size, lifetime });
        instance.skip_opening(&mut self.scene.graph);
        self.decals.prefabs.placements.insert(key, (model, placement));
        Some(self.enter_instance(saved, key))
    }

    fn enter_instance(&mut self, saved: &SavedDecal, key: InstanceKey) -> DecalId {
        let body = Body { anchor: saved.anchor, form: Form::Prefab(key) };
        let id = self.decals.ledger.enter(saved.standing, body);
        self.decals.track_instance(self.pools, key, &saved.anchor, (id, saved.standing.fade));
        if let Some((instance, alpha)) = self.pools.get_mut(key).zip(self.decals.ledger.alpha(id)) {
            instance.set_alpha(&mut self.scene.graph, alpha);
        }
        id
    }
}
