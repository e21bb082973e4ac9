//! The meshes that a collider may stand for.

use super::Skins;
use crate::node::ImpactNode;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{BatchingMode, Mesh},
        node::Node,
        rigidbody::RigidBody,
        terrain::Terrain,
    },
};

/// The node itself, then its parents up to the root. Empty for a stale handle.
pub(crate) fn ancestors(
    graph: &Graph,
    node: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let get = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(get(node), move |(_, node)| get(node.parent()))
}

pub(super) fn mesh(graph: &Graph, handle: Handle<Node>) -> Option<&Mesh> {
    graph.try_get_node(handle).ok()?.cast()
}

/// A mesh's material by its surface, or a terrain's by its layer.
pub(crate) fn material(receiver: &Node, slot: usize) -> Option<&MaterialResource> {
    match receiver.cast::<Mesh>() {
        Some(mesh) => Some(mesh.surfaces().get(slot)?.material()),
        None => Some(&receiver.cast::<Terrain>()?.layers().get(slot)?.material),
    }
}

/// The outermost mesh at or above a node that bakes what is under it into a static batch.
pub(crate) fn static_batch(graph: &Graph, node: Handle<Node>) -> Option<&Mesh> {
    let meshes = ancestors(graph, node).filter_map(|(_, node)| node.cast::<Mesh>());
    meshes.filter(|mesh| mesh.batching_mode() == BatchingMode::Static).last()
}

pub(crate) fn is_shown(node: &Node) -> bool {
    node.global_visibility() && node.is_globally_enabled()
}

pub(super) fn sources(collider: &Collider) -> &[GeometrySource] {
    match collider.shape() {
        ColliderShape::Trimesh(shape) => &shape.sources,
        ColliderShape::Polyhedron(shape) => std::slice::from_ref(&shape.geometry_source),
        ColliderShape::Heightfield(shape) => std::slice::from_ref(&shape.geometry_source),
        _ => &[],
    }
}

/// Fills `found` from the first place that has a wanted mesh or terrain: the collider's geometry
/// sources, under its body or on its rig, its ancestors, and beside its first source, which may be a hidden stand-in.
pub(super) fn candidates(
    graph: &Graph,
    collider: &Collider,
    skins: &Skins,
    is_wanted: fn(&Node) -> bool,
    found: &mut Vec<Handle<Node>>,
) {
    found.clear();
    if let ColliderShape::Heightfield(shape) = collider.shape() {
        let source = graph.try_get_node(shape.geometry_source.0).ok();
        let terrain = source.filter(|node| node.cast::<Terrain>().is_some() && is_wanted(node));
        return found.extend(terrain.map(|_| shape.geometry_source.0));
    }
    let wanted = |handle: &Handle<Node>| {
        graph.try_get_node(*handle).is_ok_and(|n| n.cast::<Mesh>().is_some() && is_wanted(n))
    };
    let sources = sources(collider).iter().map(|source| source.0);
    found.extend(sources.clone().filter(wanted));
    if found.is_empty() {
        under(graph, collider.parent(), &wanted, found);
        for skin in skins.behind(graph, collider) {
            if !found.contains(&skin) && wanted(&skin) {
                found.push(skin);
            }
        }
    }
    if found.is_empty() {
        // Above a prefab decal's holder is the wall that it is stuck in.
        let own = ancestors(graph, collider.parent())
            .take_while(|(_, n)| n.cast::<ImpactNode>().is_none());
        found.extend(own.map(|(handle, _)| handle).filter(wanted));
    }
    if let (true, Some(stand_in)) =
        (found.is_empty(), sources.filter_map(|h| mesh(graph, h)).next())
    {
        under(graph, stand_in.parent(), &wanted, found);
    }
}

/// Other bodies have their own meshes, and prefab decals are not part of what they lie on.
fn under(
    graph: &Graph,
    parent: Handle<Node>,
    wanted: &impl Fn(&Handle<Node>) -> bool,
    found: &mut Vec<Handle<Node>>,
) {
    let is_apart = |node: &Node| {
        node.cast::<RigidBody>().is_some()
            || node.cast::<ImpactNode>().is_some()
            || node.has_script::<crate::PooledHitDecal>()
    };
    for &child in graph.try_get_node(parent).map_or(&[][..], |node| node.children()) {
        if graph.try_get_node(child).is_ok_and(|node| !is_apart(node)) {
            found.extend(Some(child).filter(wanted));
            under(graph, child, wanted, found);
        }
    }
}
