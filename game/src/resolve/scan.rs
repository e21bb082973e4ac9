//! Resolves every material of every collider, with no hit.

use super::{resolve, Chain, NameSource, Resolution, Step};
use crate::{
    geometry::{Contact, Coverage},
    stores::Stores,
    tables::Tables,
    Name,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};

/// One material of one collider, as [`ImpactSystem::scan`](crate::ImpactSystem::scan) found it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScannedPart {
    /// The collider.
    pub collider: Handle<Node>,
    /// A mesh or terrain that it stands for, or `NONE` if it has none.
    pub mesh: Handle<Node>,
    /// The material's place among the mesh's surfaces, or the terrain's layers.
    pub slot: usize,
    /// The first name that the material step reads. A claim on it beats all other matches.
    pub name: Option<(NameSource, Name)>,
    /// What a hit here resolves to, if anything.
    pub resolution: Option<Resolution>,
}

impl ScannedPart {
    /// Whether no marker, tag or material answers for it.
    pub fn is_unmatched(&self) -> bool {
        self.resolution.as_ref().is_none_or(|found| found.step == Step::Default)
    }
}

pub(crate) fn scan(graph: &Graph, tables: &mut Tables, stores: &mut Stores) -> Vec<ScannedPart> {
    tables.matcher.forget_moved(&stores.assets.resources);
    let (mut coverage, mut chain, mut parts) = (Coverage::new(graph), Chain::default(), Vec::new());
    for (handle, collider) in
        graph.pair_iter().filter_map(|(h, n)| Some((h, n.cast::<Collider>()?)))
    {
        let meshes = coverage.meshes(graph, collider).into_iter();
        let mut contacts: Vec<_> =
            meshes.flat_map(|mesh| Contact::on_each_material(graph, handle, mesh)).collect();
        if contacts.is_empty() {
            contacts.push(Contact::anywhere_on(handle));
        }
        for contact in contacts {
            chain.trace(graph, &contact);
            let resolved = resolve(graph, tables, stores, &chain, &contact, None);
            let part = ScannedPart {
                collider: handle,
                mesh: contact.mesh(),
                slot: contact.touch.map_or(0, |touch| touch.slot),
                name: contact.material(graph).and_then(|(mesh, material)| {
                    tables.matcher.first_name(graph, mesh, material, &stores.assets.resources)
                }),
                resolution: resolved.ok().map(|(_, resolution)| resolution),
            };
            // A bare sensor that nothing answers for is a trigger, not a hit box.
            if !(collider.is_sensor() && contact.touch.is_none() && part.is_unmatched()) {
                parts.push(part);
            }
        }
    }
    parts
}
