use crate::{
    geometry::{ancestors, Contact},
    SurfaceMarker,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The nodes whose markers and tags speak for a contact, in the order that they are asked.
#[derive(Default)]
pub(crate) struct Chain {
    nodes: Vec<Handle<Node>>,
    above_mesh: Vec<Handle<Node>>,
}

impl Chain {
    /// The collider, the mesh, the collider's own ancestors, the mesh's own, then the shared ones.
    pub fn trace(&mut self, graph: &Graph, contact: &Contact) {
        let Self { nodes, above_mesh } = self;
        let (collider, mesh) = (contact.collider, contact.mesh());
        let above = |node| {
            let handles = ancestors(graph, node).map(|(handle, _)| handle);
            handles.filter(|&handle| handle != collider && handle != mesh)
        };
        above_mesh.clear();
        above_mesh.extend(above(mesh));
        nodes.clear();
        nodes.extend([collider, mesh].into_iter().chain(above(collider)));

        let pairs = nodes.iter().rev().zip(above_mesh.iter().rev());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        nodes.truncate(nodes.len() - shared);
        nodes.append(above_mesh);
    }

    pub fn nodes<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        self.nodes.iter().filter_map(|&handle| Some((handle, graph.try_get_node(handle).ok()?)))
    }

    pub fn markers<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (Handle<Node>, &'a SurfaceMarker)> {
        self.nodes(graph).filter_map(|(handle, node)| Some((handle, node.try_get_script()?)))
    }

    pub fn allows_decals(&self, graph: &Graph) -> bool {
        self.markers(graph).next().is_none_or(|(_, marker)| *marker.allow_decals)
    }
}
