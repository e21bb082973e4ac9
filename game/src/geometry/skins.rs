//! Which skinned meshes each bone moves. A limb's collider has no other link to its character.

use super::{ancestors, meshes::mesh};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{
        collider::Collider,
        graph::Graph,
        mesh::Mesh,
        node::Node,
        ragdoll::{Limb, Ragdoll},
    },
};

#[derive(Default)]
pub(crate) struct Skins(FxHashMap<Handle<Node>, Vec<Handle<Node>>>);

impl Skins {
    /// Takes note of a node, if it is a skinned mesh.
    pub fn add(&mut self, graph: &Graph, node: Handle<Node>) {
        for &bone in mesh(graph, node).into_iter().flat_map(bones) {
            let skins = self.0.entry(bone).or_default();
            skins.retain(|&known| known != node && mesh(graph, known).is_some());
            skins.push(node);
        }
    }

    pub fn forget(&mut self, bone: Handle<Node>) {
        self.0.remove(&bone);
    }

    /// The topmost bone of a skinned mesh's rig, which all the meshes of one character share.
    pub fn character(&self, graph: &Graph, skin: Handle<Node>) -> Option<Handle<Node>> {
        let &first = bones(mesh(graph, skin)?).next()?;
        let above = ancestors(graph, first).map(|(handle, _)| handle);
        above.filter(|bone| self.0.contains_key(bone)).last().or(Some(first))
    }

    /// The ragdoll or the topmost bone that a collider hangs under, or else the collider.
    pub fn rig_of(&self, graph: &Graph, collider: Handle<Node>) -> Handle<Node> {
        let is_rig = |(handle, node): &(_, &Node)| {
            self.0.contains_key(handle) || node.cast::<Ragdoll>().is_some()
        };
        ancestors(graph, collider).filter(is_rig).last().map_or(collider, |(handle, _)| handle)
    }

    /// The meshes of the rig that a collider hangs under, or is a ragdoll's limb of. Some repeat.
    pub(super) fn behind<'a>(
        &'a self,
        graph: &'a Graph,
        collider: &Collider,
    ) -> impl Iterator<Item = Handle<Node>> + 'a {
        let body = if self.0.is_empty() { Handle::NONE } else { collider.parent() };
        let ragdoll = ancestors(graph, body).find_map(|(_, node)| node.cast::<Ragdoll>());
        let start = ragdoll.and_then(|ragdoll| bone_of(&ragdoll.root_limb, body)).unwrap_or(body);
        ancestors(graph, start).filter_map(|(bone, _)| self.0.get(&bone)).flatten().copied()
    }
}

pub(crate) fn is_skinned(mesh: &Mesh) -> bool {
    bones(mesh).next().is_some()
}

fn bones(mesh: &Mesh) -> impl Iterator<Item = &Handle<Node>> {
    mesh.surfaces().iter().flat_map(|surface| surface.bones())
}

fn bone_of(limb: &Limb, body: Handle<Node>) -> Option<Handle<Node>> {
    match limb.physical_bone.to_base() == body {
        true => Some(limb.bone),
        false => limb.children.iter().find_map(|child| bone_of(child, body)),
    }
}
