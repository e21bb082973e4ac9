//! What keeps a prefab from serving as a decal or an effect.

use super::{face::Face, Role};
use crate::Severity;
use fyrox::{
    resource::model::ModelResource,
    scene::{dim2::rectangle::Rectangle, mesh::Mesh, node::Node, pivot::Pivot, sprite::Sprite},
};

pub(super) const NOTHING_TO_SHOW: &str = "has no Decal and no mesh to show";

/// The worst thing about a loaded prefab, in words that follow its name.
pub(crate) fn flaw(prefab: &ModelResource, role: Role) -> Option<(Severity, String)> {
    let state = prefab.state();
    let graph = &state.data_ref()?.get_scene().graph;
    match role {
        Role::Decal if Face::find(graph, graph.get_root()).is_none() => {
            Some((Severity::Error, NOTHING_TO_SHOW.to_owned()))
        }
        Role::Decal => graph.linear_iter().find(|node| cannot_fade(node)).map(|node| {
            let why = format!("cannot fade its node {:?}, which will vanish at once", node.name());
            (Severity::Warning, why)
        }),
        Role::Effect => {
            let is_inert = |node: &Node| node.cast::<Pivot>().is_some() && node.script_count() == 0;
            let is_empty = graph.linear_iter().all(is_inert);
            is_empty.then(|| (Severity::Error, "has nothing to show".to_owned()))
        }
    }
}

fn cannot_fade(node: &Node) -> bool {
    let surfaces = node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces);
    node.cast::<Sprite>().is_some()
        || node.cast::<Rectangle>().is_some()
        || surfaces.iter().any(|surface| surface.material().is_failed_to_load())
}
