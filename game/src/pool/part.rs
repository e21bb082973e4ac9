//! One node of an instance, and the way back to how it was authored.
//!
//! A node is a `Base` (its handle, links, transform and scripts) and a body (the rest). Swapping
//! in a copy of the authored body restores a node of any type, and keeps its handle.

use super::stand_in::StandIn;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::Base, decal::Decal, graph::Graph, node::Node, pivot::Pivot, sound::Sound,
        transform::Transform,
    },
    script::Script,
};

pub(super) struct Part {
    pub handle: Handle<Node>,
    /// The node's own lifetime, which the pool keeps in its place: the engine would delete it.
    pub lifetime: Option<f32>,
    transform: Transform,
    is_visible: bool,
    is_enabled: bool,
    scripts: Vec<Script>,
    /// `None` for a pivot, which has nothing to restore.
    authored: Option<Node>,
    /// The engine draws a `Decal` even when it is hidden, so a parked one trades bodies with this.
    stand_in: Option<Node>,
    is_parked: bool,
    pub has_ended: bool,
}

impl Part {
    pub fn capture(handle: Handle<Node>, node: &mut Node) -> Self {
        let lifetime = node.lifetime();
        node.set_lifetime(None);
        if let Some(sound) = node.cast_mut::<Sound>() {
            sound.set_play_once(false);
        }

        // Dropping a copy of a live `Base` would destroy the live node's scripts.
        let authored = node.cast::<Pivot>().is_none().then(|| {
            let base = std::mem::take::<Base>(node);
            let body = node.clone();
            ***node = base;
            body
        });
        Self {
            handle,
            lifetime,
            transform: node.local_transform().clone(),
            is_visible: node.visibility(),
            is_enabled: node.is_enabled(),
            scripts: node.scripts().cloned().collect(),
            authored,
            stand_in: node.cast::<Decal>().map(|_| Node::new(StandIn::default())),
            is_parked: false,
            has_ended: false,
        }
    }

    /// Whether the node can still be restored.
    pub fn is_intact(&self, graph: &Graph) -> bool {
        graph.try_get_node(self.handle).is_ok_and(|node| node.script_count() == self.scripts.len())
    }

    pub fn restore(&mut self, graph: &mut Graph) {
        self.has_ended = false;
        let Ok(node) = graph.try_get_node_mut(self.handle) else {
            return;
        };
        // Each setter sends the graph a message, so only what has changed is set.
        if node.local_transform().matrix() != self.transform.matrix() {
            *node.local_transform_mut() = self.transform.clone();
        }
        if node.visibility() != self.is_visible {
            node.set_visibility(self.is_visible);
        }
        if node.is_enabled() != self.is_enabled {
            node.set_enabled(self.is_enabled);
        }
        if node.lifetime().is_some() {
            node.set_lifetime(None);
        }
        for (index, authored) in self.scripts.iter().enumerate() {
            if let Some(script) = node.script_mut(index) {
                *script = authored.clone();
            }
        }
        if let Some(mut body) = self.authored.clone() {
            swap_bodies(node, &mut body);
            if let Some(used) =
                self.stand_in.as_mut().filter(|_| std::mem::take(&mut self.is_parked))
            {
                std::mem::swap(used, &mut body);
            }
            // Frees the used body's sound source or physics object.
            body.on_removed_from_graph(graph);
        }
    }

    /// Stands in for the engine deleting the node at the end of its lifetime.
    pub fn end(&mut self, graph: &mut Graph) {
        self.has_ended = true;
        self.set_parked(graph, true);
        if let Ok(node) = graph.try_get_node_mut(self.handle) {
            node.set_enabled(false);
        }
    }

    pub fn set_parked(&mut self, graph: &mut Graph, is_parked: bool) {
        if let (Some(stand_in), Ok(node)) =
            (&mut self.stand_in, graph.try_get_node_mut(self.handle))
        {
            if std::mem::replace(&mut self.is_parked, is_parked) != is_parked {
                swap_bodies(node, stand_in);
            }
        }
    }
}

fn swap_bodies(a: &mut Node, b: &mut Node) {
    std::mem::swap::<Base>(a, b);
    std::mem::swap(a, b);
}
