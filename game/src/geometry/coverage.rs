//! All the meshes that hits on a collider can land on.

use super::{
    colliders::primitive_bounds,
    meshes::{candidates, is_shown, sources},
    Skins,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
    query::PointQuery,
};

/// The centre of a flat mesh is this close to the bounds of its collider, in metres.
const SLACK: f32 = 0.01;

/// The meshes that several colliders share out.
struct Shared {
    meshes: Vec<(Handle<Node>, Aabb)>,
    /// `None` where one collider stands for them all.
    bvh: Option<Bvh>,
}

/// Remembers each body's meshes, since a level may have thousands of colliders under one.
pub(crate) struct Coverage {
    by_owner: FxHashMap<Handle<Node>, Shared>,
    skins: Skins,
}

impl Coverage {
    pub fn new(graph: &Graph) -> Self {
        let mut skins = Skins::default();
        graph.pair_iter().for_each(|(node, _)| skins.add(graph, node));
        Self { by_owner: FxHashMap::default(), skins }
    }

    /// Where colliders share a body, each gets the meshes that it is centred in or that are centred
    /// in it, or else the nearest.
    pub fn meshes(&mut self, graph: &Graph, collider: &Collider) -> Vec<Handle<Node>> {
        let owner =
            if sources(collider).is_empty() { collider.parent() } else { collider.handle() };
        let Shared { meshes, bvh } =
            self.by_owner.entry(owner).or_insert_with(|| Shared::new(graph, collider, &self.skins));
        let bounds = || {
            let of_sources = sources(collider).iter().filter_map(|s| mesh_bounds(graph, s.0));
            primitive_bounds(graph, collider).or_else(|| of_sources.reduce(|a, b| a.merged(&b)))
        };
        let Some((bvh, bounds)) =
            bvh.as_ref().and_then(|bvh| Some((bvh, bounds()?.loosened(SLACK))))
        else {
            return meshes.iter().map(|&(handle, _)| handle).collect();
        };
        let is_centred = |(_, mesh): &&(Handle<Node>, Aabb)| {
            bounds.contains_local_point(mesh.center()) || mesh.contains_local_point(bounds.center())
        };
        let touching = bvh.intersect_aabb(&bounds).filter_map(|index| meshes.get(index as usize));
        let mut found: Vec<_> = touching.filter(is_centred).map(|&(handle, _)| handle).collect();
        if found.is_empty() {
            let gap = |mesh: &Aabb| mesh.distance_to_local_point(bounds.center(), true);
            let nearest = meshes.iter().min_by(|(_, a), (_, b)| gap(a).total_cmp(&gap(b)));
            found.extend(nearest.map(|&(handle, _)| handle));
        }
        found
    }
}

impl Shared {
    fn new(graph: &Graph, collider: &Collider, skins: &Skins) -> Self {
        let mut found = Vec::new();
        candidates(graph, collider, skins, is_shown, &mut found);
        if found.is_empty() {
            candidates(graph, collider, skins, |_| true, &mut found);
        }
        let is_baked = sources(collider).iter().any(|source| Some(&source.0) == found.first());
        let siblings =
            graph.try_get_node(collider.parent()).map_or(&[][..], |body| body.children());
        let has_rival = || {
            siblings.iter().any(|&h| h != collider.handle() && graph.has_component::<Collider>(h))
        };
        let meshes: Vec<_> =
            found.iter().filter_map(|&h| Some((h, mesh_bounds(graph, h)?))).collect();
        let bvh = (meshes.len() > 1 && !is_baked && has_rival()).then(|| {
            let bounds = meshes.iter().map(|&(_, bounds)| bounds);
            Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate())
        });
        Self { meshes, bvh }
    }
}

/// A mesh with no vertices, or a broken transform, is a point at the origin.
fn mesh_bounds(graph: &Graph, handle: Handle<Node>) -> Option<Aabb> {
    let bounds = graph.try_get_node(handle).ok()?.world_bounding_box();
    let is_sound = super::is_finite(&(bounds.max - bounds.min)) && bounds.min <= bounds.max;
    let (least, most) = if is_sound { (bounds.min, bounds.max) } else { Default::default() };
    Some(Aabb::new(least.into(), most.into()))
}
