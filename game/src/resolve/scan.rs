//! Resolves every material of every collider, with no hit.

use super::{resolve, Chain, NameSource, Resolution, Step};
use crate::{
    geometry::{Contact, Coverage, Touch},
    stores::Stores,
    tables::Tables,
    Name,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, mesh::Mesh, node::Node},
};

/// One material of one collider, as [`ImpactSystem::scan`](crate::ImpactSystem::scan) found it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScannedPart {
    /// The collider.
    pub collider: Handle<Node>,
    /// A mesh that it stands for, or `NONE` if it has none.
    pub mesh: Handle<Node>,
    /// The material's place among the mesh's surfaces.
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
    let (mut coverage, mut chain, mut parts) = (Coverage::default(), Chain::default(), Vec::new());
    for (handle, collider) in
        graph.pair_iter().filter_map(|(h, n)| Some((h, n.cast::<Collider>()?)))
    {
        let slots = coverage.meshes(graph, collider).into_iter().flat_map(|mesh| {
            let count = graph.try_get_of_type::<Mesh>(mesh).map_or(0, |mesh| mesh.surfaces().len());
            (0..count).map(move |surface| Touch { mesh, surface, facet: None, is_baked: false })
        });
        let mut touches: Vec<_> = slots.map(Some).collect();
        if touches.is_empty() {
            touches.push(None);
        }
        for touch in touches {
            let (point, normal) = (collider.global_position(), Vector3::y());
            let contact = Contact { collider: handle, point, normal, face: None, touch };
            chain.trace(graph, &contact);
            let resolved = resolve(graph, tables, stores, &chain, &contact, None);
            let part = ScannedPart {
                collider: handle,
                mesh: contact.mesh(),
                slot: touch.map_or(0, |touch| touch.surface),
                name: contact.surface(graph).and_then(|(mesh, surface)| {
                    tables.matcher.first_name(graph, mesh, surface, &stores.assets.resources)
                }),
                resolution: resolved.ok().map(|(_, resolution)| resolution),
            };
            // A bare sensor that nothing answers for is a trigger, not a hit box.
            if !(collider.is_sensor() && touch.is_none() && part.is_unmatched()) {
                parts.push(part);
            }
        }
    }
    parts
}
