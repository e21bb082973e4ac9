use super::{Blueprint, Instance, InstanceKey, Role};
use crate::{
    geometry::Affine,
    node::{ImpactNode, Owner},
    tables::Dice,
    timers::Timers,
    Skip,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
};
use slotmap::SlotMap;
use std::{collections::BTreeMap, sync::Arc};

/// The state of one prefab's pool in one scene.
#[derive(Clone, Debug)]
pub struct PoolStats {
    /// The prefab.
    pub prefab: ModelResource,
    /// What it is used as.
    pub role: Role,
    /// Instances waiting to be used.
    pub idle: usize,
    /// Instances showing now.
    pub in_use: usize,
    /// The most that have been in use at once.
    pub peak: usize,
    /// Hits that found none idle, and had to instantiate.
    pub misses: usize,
}

struct Pool {
    idle: Vec<InstanceKey>,
    stats: PoolStats,
}

/// All prefab instances of one scene.
pub(crate) struct Pools {
    home: Handle<Node>,
    owner: Owner,
    pools: BTreeMap<(u64, Role), Pool>,
    instances: SlotMap<InstanceKey, Instance>,
    by_node: FxHashMap<Handle<Node>, InstanceKey>,
    /// When the parts with lifetimes of their own end: the instance, its use, and the part.
    part_ends: Timers<(InstanceKey, u32, usize)>,
    now: f64,
}

impl Pools {
    pub fn new(home: Handle<Node>, owner: Owner) -> Self {
        Self {
            home,
            owner,
            pools: BTreeMap::new(),
            instances: SlotMap::with_key(),
            by_node: FxHashMap::default(),
            part_ends: Timers::default(),
            now: 0.0,
        }
    }

    pub fn get_mut(&mut self, key: InstanceKey) -> Option<&mut Instance> {
        self.instances.get_mut(key)
    }

    /// Whether a node is part of an instance.
    pub fn has(&self, node: Handle<Node>) -> bool {
        self.by_node.contains_key(&node)
    }

    /// An empty node at home, which takes all under it out of any copy of the scene.
    pub fn add_holder(&self, graph: &mut Graph) -> Handle<Node> {
        let holder = graph.add_node(ImpactNode::holder(self.owner.clone()));
        graph.link_nodes(holder, self.home);
        graph.update_hierarchical_data_for_descendants(holder);
        holder
    }

    pub fn stats(&self) -> Vec<PoolStats> {
        let stats = |pool: &Pool| PoolStats { idle: pool.idle.len(), ..pool.stats.clone() };
        self.pools.values().map(stats).collect()
    }

    /// An instance as authored, under `parent` or else at home, with its prefab's space at `world`.
    pub fn check_out(
        &mut self,
        scene: &mut Scene,
        blueprint: &Arc<Blueprint>,
        parent: Option<Handle<Node>>,
        world: &Affine,
        dice: &mut Dice,
    ) -> Result<(InstanceKey, &mut Instance), Skip> {
        let idle = self.pool(blueprint).idle.pop();
        let key = idle.unwrap_or_else(|| self.make(scene, blueprint));
        let stats = &mut self.pool(blueprint).stats;
        stats.misses += usize::from(idle.is_none());
        stats.in_use += 1;
        stats.peak = stats.peak.max(stats.in_use);

        let parent = parent.unwrap_or(self.home);
        let instance = self.instances.get_mut(key);
        if instance.and_then(|i| i.start(&mut scene.graph, parent, world, dice)).is_none() {
            self.release(&mut scene.graph, key);
            return Err(Skip::NoFace);
        }
        let is_current =
            |&(key, uses, _): &_| self.instances.get(key).is_some_and(|i| i.uses == uses);
        self.part_ends.prune(self.by_node.len(), is_current);
        let instance = self.instances.get_mut(key).ok_or(Skip::MissingAsset)?;
        for (index, part) in instance.parts.iter().enumerate() {
            if let Some(lifetime) = part.lifetime {
                self.part_ends.push(self.now + f64::from(lifetime), (key, instance.uses, index));
            }
        }
        Ok((key, instance))
    }

    /// Takes charge of a node that the game placed. Releasing it deletes it.
    pub fn adopt(&mut self, graph: &mut Graph, node: Handle<Node>) -> InstanceKey {
        self.insert(Instance::adopt(graph, node))
    }

    /// Returns an instance that is in use to its pool, or deletes it if it cannot serve again.
    pub fn release(&mut self, graph: &mut Graph, key: InstanceKey) {
        let Some(instance) = self.instances.get_mut(key) else {
            return;
        };
        if let Some(blueprint) = &instance.blueprint {
            let is_reusable = instance.is_reusable && instance.is_intact(graph);
            if let Some(pool) = self.pools.get_mut(&pool_key(blueprint)) {
                pool.stats.in_use = pool.stats.in_use.saturating_sub(1);
                if is_reusable {
                    pool.idle.push(key);
                    return instance.rest(graph, self.home);
                }
            }
        }
        self.destroy(graph, key);
    }

    /// Deletes an idle instance that has lost a node. One in use is returned, for its user to end,
    /// if it has nothing left to show; otherwise it is deleted when it is released.
    pub fn node_removed(&mut self, graph: &mut Graph, node: Handle<Node>) -> Option<InstanceKey> {
        let key = *self.by_node.get(&node)?;
        let instance = self.instances.get(key)?;
        let blueprint = instance.blueprint.as_ref();
        let pool = blueprint.and_then(|blueprint| self.pools.get_mut(&pool_key(blueprint)));
        let was_idle = pool.and_then(|pool| {
            Some(pool.idle.swap_remove(pool.idle.iter().position(|&k| k == key)?))
        });
        if was_idle.is_none() {
            return instance.is_spent(graph).then_some(key);
        }
        self.destroy(graph, key);
        None
    }

    /// Notes that a decal is to land on a node, and says whether it may.
    ///
    /// An instance that has been marked is not used again. One that has just gone idle keeps its
    /// colliders until the graph's next update, but is no longer there to be marked.
    pub fn mark(&mut self, graph: &Graph, node: Handle<Node>) -> bool {
        let Some(instance) = self.by_node.get(&node).and_then(|&key| self.instances.get_mut(key))
        else {
            return true;
        };
        let is_there = graph.try_get_node(instance.holder).is_ok_and(|holder| holder.is_enabled());
        instance.is_reusable &= !is_there;
        is_there
    }

    /// How many instances the pool lacks to have `count`.
    pub fn shortfall(&self, blueprint: &Blueprint, count: usize) -> usize {
        let pool = self.pools.get(&pool_key(blueprint));
        let wanted = if blueprint.is_pooled { count } else { 0 };
        wanted.saturating_sub(pool.map_or(0, |pool| pool.idle.len() + pool.stats.in_use))
    }

    pub fn add_idle(&mut self, scene: &mut Scene, blueprint: &Arc<Blueprint>) {
        let key = self.make(scene, blueprint);
        self.pool(blueprint).idle.push(key);
        if let Some(instance) = self.instances.get_mut(key) {
            instance.rest(&mut scene.graph, self.home);
        }
    }

    /// Deletes the idle instances, and those in use once they are released.
    pub fn outdate(&mut self, graph: &mut Graph) {
        let idle: Vec<_> = self.pools.values_mut().flat_map(|pool| pool.idle.drain(..)).collect();
        for key in idle {
            self.destroy(graph, key);
        }
        self.instances.values_mut().for_each(|instance| instance.is_reusable = false);
    }

    pub fn advance(&mut self, graph: &mut Graph, now: f64) {
        self.now = now;
        while let Some((key, uses, index)) = self.part_ends.pop_due(now) {
            let instance = self.instances.get_mut(key).filter(|instance| instance.uses == uses);
            let part = instance.and_then(|instance| instance.parts.get_mut(index));
            if let Some(part) = part {
                part.end(graph);
            }
        }
    }

    fn pool(&mut self, blueprint: &Blueprint) -> &mut Pool {
        self.pools.entry(pool_key(blueprint)).or_insert_with(|| Pool {
            idle: Vec::new(),
            stats: PoolStats {
                prefab: blueprint.model.clone().into(),
                role: blueprint.role,
                idle: 0,
                in_use: 0,
                peak: 0,
                misses: 0,
            },
        })
    }

    fn make(&mut self, scene: &mut Scene, blueprint: &Arc<Blueprint>) -> InstanceKey {
        self.insert(Instance::new(scene, blueprint.clone(), self.owner.clone()))
    }

    fn insert(&mut self, instance: Instance) -> InstanceKey {
        self.instances.insert_with_key(|key| {
            self.by_node.extend(instance.nodes().map(|node| (node, key)));
            instance
        })
    }

    fn destroy(&mut self, graph: &mut Graph, key: InstanceKey) {
        let Some(instance) = self.instances.remove(key) else {
            return;
        };
        for node in instance.nodes() {
            self.by_node.remove(&node);
        }
        if graph.is_valid_handle(instance.holder) && instance.holder != graph.get_root() {
            graph.remove_node(instance.holder);
        }
    }
}

fn pool_key(blueprint: &Blueprint) -> (u64, Role) {
    (blueprint.model.key(), blueprint.role)
}
