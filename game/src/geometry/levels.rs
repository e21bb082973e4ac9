//! Level-of-detail groups.

use super::{ancestors, meshes::mesh};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    renderer::observer::ObserverPosition,
    scene::{base::LevelOfDetail, graph::Graph, node::Node},
};

/// A node that a group shows only at some distances.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    group: Handle<Node>,
    object: Handle<Node>,
}

impl Level {
    /// The level that a mesh is in, by the nearest group at or above it that lists one.
    pub fn of(graph: &Graph, mesh: Handle<Node>) -> Option<Self> {
        let mut groups = ancestors(graph, mesh).filter(|(_, node)| node.lod_group().is_some());
        groups.find_map(|(group, _)| {
            let mut levels = ancestors(graph, mesh).map(|(object, _)| Self { group, object });
            levels.find(|level| level.listing(graph).is_some())
        })
    }

    /// The meshes that are shown in its place.
    pub fn stand_ins(self, graph: &Graph) -> impl Iterator<Item = Handle<Node>> + '_ {
        let others = self.all(graph).iter().filter(move |l| !l.objects.contains(&self.object));
        let objects =
            others.flat_map(|level| &level.objects).filter(|&&o| graph.is_valid_handle(o));
        let nodes = objects.flat_map(|&object| graph.traverse_handle_iter(object));
        nodes.filter(|&node| mesh(graph, node).is_some())
    }

    /// As the renderer decides it.
    pub fn is_shown(self, graph: &Graph, eye: &ObserverPosition) -> bool {
        self.listing(graph).zip(graph.try_get_node(self.object).ok()).is_none_or(|(level, node)| {
            let metres = eye.translation.metric_distance(&node.global_position());
            let part = (metres - eye.z_near) / (eye.z_far - eye.z_near);
            (level.begin()..=level.end()).contains(&part)
        })
    }

    /// Of several, the renderer heeds the last.
    fn listing(self, graph: &Graph) -> Option<&LevelOfDetail> {
        self.all(graph).iter().rfind(|level| level.objects.contains(&self.object))
    }

    fn all(self, graph: &Graph) -> &[LevelOfDetail] {
        let group = graph.try_get_node(self.group).ok().and_then(|node| node.lod_group());
        group.map_or(&[], |group| &group.levels)
    }
}
