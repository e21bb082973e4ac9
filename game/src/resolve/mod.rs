//! Works out which surface was hit: override, marker, tag, material, default.

mod chain;
mod matcher;
mod resolution;
mod scan;

pub use resolution::{MatchKind, MaterialRule, NameSource, Resolution, Step};
pub use scan::ScannedPart;

pub(crate) use chain::Chain;
pub(crate) use matcher::Matcher;
pub(crate) use scan::scan;

use crate::{
    geometry::Contact,
    stores::Stores,
    tables::{SurfaceIndex, Tables},
    Skip,
};
use fyrox::{core::pool::Handle, scene::graph::Graph};

/// `chain` must have been traced from `contact`.
pub(crate) fn resolve(
    graph: &Graph,
    tables: &mut Tables,
    stores: &mut Stores,
    chain: &Chain,
    contact: &Contact,
    given: Option<&str>,
) -> Result<(SurfaceIndex, Resolution), Skip> {
    let mut by_id = |id: &str| {
        let found = tables.ids.get(id).copied();
        if found.is_none() && !id.trim().is_empty() {
            let message = || format!("a hit or a marker names {id:?}, which is not a surface");
            stores.problems.report(("surface", id), message);
        }
        found
    };
    let (index, step, node, rule) = given
        .and_then(|id| Some((by_id(id)?, Step::Override, Handle::NONE, None)))
        .or_else(|| {
            let mut markers = chain.markers(graph);
            markers.find_map(|(node, m)| Some((by_id(&m.surface)?, Step::Marker, node, None)))
        })
        .or_else(|| {
            let mut tagged = chain.nodes(graph).filter(|(_, node)| !node.tag().is_empty());
            tagged.find_map(|(h, node)| Some((*tables.tags.get(node.tag())?, Step::Tag, h, None)))
        })
        .or_else(|| {
            let (mesh, material) = contact.material(graph)?;
            let (index, rule) =
                tables.matcher.find(graph, mesh, material, &stores.assets.resources)?;
            Some((index, Step::Material, contact.mesh(), Some(rule)))
        })
        .or_else(|| Some((tables.default?, Step::Default, Handle::NONE, None)))
        .ok_or(Skip::NoSurface)?;
    let surface = tables.surface(index).ok_or(Skip::NoSurface)?.id.clone();
    Ok((index, Resolution { surface, step, node, rule }))
}
