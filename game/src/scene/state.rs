use super::{decals::Decals, effects::Effects, pending::Pending};
use crate::{
    audio::{Player, ScriptListeners},
    geometry::Locator,
    hit::RecentSteps,
    node::ImpactNode,
    place::Survey,
    pool::Pools,
    resolve::Chain,
    tables::Stock,
    Limits,
};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::{event::GraphEvent, Graph},
        mesh::Mesh,
        node::Node,
    },
};
use std::{
    collections::VecDeque,
    sync::{
        mpsc::{channel, Receiver},
        Arc, Weak,
    },
};

pub(crate) struct SceneState {
    /// The node that draws the batches, and that idle instances, effects and voices are under.
    pub(super) canvas: Handle<Node>,
    presence: Weak<()>,
    /// Whether nothing may be linked under the scene's own nodes.
    pub(super) is_confined: bool,
    /// Those of `decals`, which are behind a lock.
    pub(super) limits: Limits,
    /// Our nodes that came with the scene, until their saved decals have been taken.
    pub(super) orphans: Vec<Handle<Node>>,

    pub(crate) decals: Arc<Mutex<Decals>>,
    pub(super) pending: VecDeque<Pending>,
    pub(super) pools: Pools,
    pub(super) preloads: Vec<Stock>,
    pub(super) blueprint_revision: u64,
    /// Ticks in which instances still cannot be trusted after a prefab was reloaded.
    pub(super) unsettled_ticks: u8,
    pub(super) effects: Effects,
    pub(super) player: Player,
    pub(crate) listeners: ScriptListeners,

    pub(super) locator: Locator,
    pub(super) chain: Chain,
    pub(super) survey: Survey,
    /// Colliders near the decal being placed, each with a mesh.
    pub(super) neighbours: Vec<[Handle<Node>; 2]>,
    pub(super) steps: RecentSteps,
    /// Colliders and meshes that the locator has not heard of. At first it holds every node.
    pub(super) unseen: Vec<Handle<Node>>,
    pub(super) next_sweep: f64,
    events: Receiver<GraphEvent>,
}

impl SceneState {
    pub fn new(graph: &mut Graph, blueprint_revision: u64) -> Self {
        let limits = Limits::default();
        let decals = Arc::new(Mutex::new(Decals::new(limits)));
        let owner = Arc::downgrade(&decals);
        let presence = Arc::new(());
        let weak_presence = Arc::downgrade(&presence);
        let canvas = graph.add_node(ImpactNode::canvas(owner.clone(), presence));
        graph.update_hierarchical_data_for_descendants(canvas);
        let (sender, events) = channel();
        graph.event_broadcaster.subscribe(sender);
        Self {
            canvas,
            presence: weak_presence,
            is_confined: false,
            limits,
            orphans: Vec::new(),
            decals,
            pending: VecDeque::new(),
            pools: Pools::new(canvas, owner),
            preloads: Vec::new(),
            blueprint_revision,
            unsettled_ticks: 0,
            effects: Effects::default(),
            player: Player::default(),
            listeners: ScriptListeners::default(),
            locator: Locator::default(),
            chain: Chain::default(),
            survey: Survey::default(),
            neighbours: Vec::new(),
            steps: RecentSteps::default(),
            unseen: graph.pair_iter().map(|(handle, _)| handle).collect(),
            next_sweep: 0.0,
            events,
        }
    }

    /// Scene handles can repeat, and helpers have none, so a scene is known by its canvas.
    pub fn belongs_to(&self, graph: &Graph) -> bool {
        let canvas =
            graph.try_get_node(self.canvas).ok().and_then(|node| node.cast::<ImpactNode>());
        canvas.is_some_and(|canvas| canvas.is_owned_by(&self.decals))
    }

    pub fn is_abandoned(&self) -> bool {
        self.presence.strong_count() == 0
    }

    /// The scene's own time, in seconds.
    pub(super) fn now(&self) -> f64 {
        self.decals.lock().ledger.now()
    }

    /// Takes in the nodes that the game has added and deleted, and the limits now in force.
    pub fn catch_up(&mut self, graph: &mut Graph, registry_limits: Option<Limits>) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                GraphEvent::Added(node) => self.unseen.extend(Some(node).filter(|&n| {
                    graph.has_component::<Collider>(n) || graph.has_component::<Mesh>(n)
                })),
                GraphEvent::Removed(node) => self.node_removed(graph, node),
            }
        }
        let is_new = |limits: &Limits| *limits != self.limits && !self.decals.lock().has_own_limits;
        if let Some(limits) = registry_limits.filter(is_new) {
            self.set_limits(graph, limits);
        }
    }

    pub(super) fn set_limits(&mut self, graph: &mut Graph, limits: Limits) {
        self.limits = limits;
        let mut decals = self.decals.lock();
        decals.set_limits(limits);
        decals.mirror(graph, &mut self.pools);
        self.effects.keep_at_most(graph, &mut self.pools, limits.effects as usize);
    }

    fn node_removed(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.locator.forget(node);
        self.player.forget(node);
        self.listeners.forget(node);
        let mut decals = self.decals.lock();
        decals.receiver_removed(node);
        if let Some(key) = self.pools.node_removed(graph, node) {
            match self.pools.get_mut(key).and_then(|instance| instance.decal) {
                Some(id) => _ = decals.ledger.remove(id),
                None => self.effects.end(graph, &mut self.pools, key),
            }
        }
        decals.mirror(graph, &mut self.pools);
    }
}
