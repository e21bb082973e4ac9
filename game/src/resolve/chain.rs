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
    links: Vec<Link>,
    above_mesh: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq)]
struct Link {
    node: Handle<Node>,
    /// Whether it has a script or a tag. Most have neither.
    may_speak: bool,
}

impl Chain {
    /// The collider, the mesh, the collider's own ancestors, the mesh's own, then the shared ones.
    pub fn trace(&mut self, graph: &Graph, contact: &Contact) {
        let Self { links, above_mesh } = self;
        let ends = [contact.collider, contact.mesh()];
        links.clear();
        links.extend(ends.map(|node| Link { node, may_speak: false }));
        above_mesh.clear();
        for (end, is_mesh) in ends.into_iter().zip([false, true]) {
            for (node, base) in ancestors(graph, end).map(|(handle, node)| (handle, &***node)) {
                let link =
                    Link { node, may_speak: base.script_count() > 0 || !base.tag().is_empty() };
                match ends.iter().position(|&end| end == node) {
                    Some(place) => links[place] = link,
                    None if is_mesh => above_mesh.push(link),
                    None => links.push(link),
                }
            }
        }

        let pairs = links.iter().rev().zip(above_mesh.iter().rev());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        links.truncate(links.len() - shared);
        links.append(above_mesh);
        links.retain(|link| link.may_speak);
    }

    pub fn nodes<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        self.links.iter().filter_map(|link| Some((link.node, graph.try_get_node(link.node).ok()?)))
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
