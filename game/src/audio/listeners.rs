use super::CueEvent;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use std::sync::{
    mpsc::{sync_channel, Receiver, SyncSender, TrySendError},
    Arc,
};

/// A receiver that nobody drains misses the events past this many, rather than hoarding them.
const BACKLOG: usize = 4096;

/// The channels that get every scene's cues.
#[derive(Clone, Default)]
pub(crate) struct Subscribers(Arc<Mutex<Vec<SyncSender<CueEvent>>>>);

impl Subscribers {
    pub fn add(&self) -> Receiver<CueEvent> {
        let (sender, receiver) = sync_channel(BACKLOG);
        self.0.lock().push(sender);
        receiver
    }

    pub fn send(&self, event: impl Fn() -> CueEvent) {
        let is_open = |sender: &SyncSender<_>| {
            !matches!(sender.try_send(event()), Err(TrySendError::Disconnected(_)))
        };
        self.0.lock().retain(is_open);
    }
}

/// The scripts of one scene that listen. The engine warns of each message that nobody gets, and
/// keeps its own list of subscribers private.
#[derive(Default)]
pub(crate) struct ScriptListeners {
    sender: Option<ScriptMessageSender>,
    /// With their counts of scripts: the engine unsubscribes a node that loses any.
    nodes: Vec<(Handle<Node>, usize)>,
}

impl ScriptListeners {
    pub fn add(&mut self, graph: &Graph, node: Handle<Node>, sender: ScriptMessageSender) {
        self.sender = Some(sender);
        self.forget(node);
        self.nodes.extend(graph.try_get_node(node).map(|n| (node, n.script_count())));
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        self.nodes.retain(|&(listener, _)| listener != node);
    }

    pub fn send(&mut self, graph: &Graph, event: impl Fn() -> CueEvent) {
        let listens = |&(node, scripts): &(_, usize)| {
            graph.try_get_node(node).is_ok_and(|n| n.script_count() >= scripts)
        };
        if let Some(sender) = self.sender.as_ref().filter(|_| self.nodes.iter().any(listens)) {
            sender.send_global(event());
        }
    }
}
