//! What is known of a prefab before any instance is made.

use super::{
    duration::effect_seconds, face::Face, flaws::NOTHING_TO_SHOW, scripts::positive, PooledEffect,
    PooledHitDecal, Role,
};
use crate::{geometry::ancestors, problems::Problems, stores::Stores, AssetRef, Skip};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use std::sync::Arc;

/// A prefab that has been asked for. `None` if its path is unusable.
#[derive(Clone)]
pub(crate) struct Prefab(Option<UntypedResource>);

impl Prefab {
    pub fn request(asset: &AssetRef, stores: &mut Stores) -> Self {
        Self(stores.request::<Model>(asset))
    }

    pub fn key(&self) -> u64 {
        self.0.as_ref().map_or(0, UntypedResource::key)
    }
}

impl From<UntypedResource> for Prefab {
    fn from(resource: UntypedResource) -> Self {
        Self(Some(resource))
    }
}

pub(crate) struct Blueprint {
    /// Untyped, since a typed one cannot be shared between threads.
    pub model: UntypedResource,
    pub role: Role,
    pub is_pooled: bool,
    /// A decal's own lifetime, or how long an effect plays.
    pub seconds: Option<f32>,
    /// What a decal shows. An effect has the unit square.
    pub face: Face,
    /// The prefab's node that shows the face, and those above it. A lifetime on one of them is the
    /// whole decal's, and the ledger keeps it.
    pub face_path: Vec<Handle<Node>>,
    /// A decal's size, for surfaces that set none.
    pub size: f32,
    pub has_world_gravity: bool,
}

impl Blueprint {
    fn read(model: &ModelResource, role: Role) -> Option<Self> {
        let state = model.state();
        let graph = &state.data_ref()?.get_scene().graph;
        let root = graph.get_root();
        Some(match role {
            Role::Decal => {
                let script: PooledHitDecal = settings(graph);
                let (shown_by, face) = Face::find(graph, root)?;
                let lifetimes =
                    ancestors(graph, shown_by).filter_map(|(_, n)| positive(n.lifetime()));
                let node_lifetime = lifetimes.reduce(f32::min);
                Self {
                    model: model.clone().into_untyped(),
                    role,
                    is_pooled: *script.pooled,
                    seconds: positive(*script.lifetime).or(node_lifetime),
                    size: positive(*script.size).unwrap_or(face.extent.max()),
                    face,
                    face_path: ancestors(graph, shown_by).map(|(handle, _)| handle).collect(),
                    has_world_gravity: false,
                }
            }
            Role::Effect => {
                let script: PooledEffect = settings(graph);
                Self {
                    model: model.clone().into_untyped(),
                    role,
                    is_pooled: *script.pooled,
                    seconds: positive(*script.duration)
                        .or_else(|| Some(effect_seconds(graph, root))),
                    size: 1.0,
                    face: Face::default(),
                    face_path: Vec::new(),
                    has_world_gravity: *script.world_gravity,
                }
            }
        })
    }
}

fn settings<T: ScriptTrait + Clone + Default>(graph: &Graph) -> T {
    let mut nodes = graph.traverse_iter(graph.get_root());
    nodes.find_map(|(_, node)| node.try_get_script().cloned()).unwrap_or_default()
}

/// The resource, which keeps its key from being reused, and `None` if it has nothing to show.
type Reading = (UntypedResource, Option<Arc<Blueprint>>);

#[derive(Default)]
pub(crate) struct Blueprints {
    known: FxHashMap<(u64, Role), Reading>,
    revision: u64,
}

impl Blueprints {
    /// Fails with `StillLoading` or `MissingAsset`.
    pub fn get(
        &mut self,
        prefab: &Prefab,
        role: Role,
        resources: &ResourceManager,
        problems: &mut Problems,
    ) -> Result<Arc<Blueprint>, Skip> {
        let resource = prefab.0.as_ref().ok_or(Skip::MissingAsset)?;
        let key = (resource.key(), role);
        if let Some((_, known)) = self.known.get(&key) {
            return known.clone().ok_or(Skip::MissingAsset);
        }
        if resource.is_loading() {
            return Err(Skip::StillLoading);
        }
        let model = resource.try_cast().ok_or(Skip::MissingAsset)?;
        let blueprint = Blueprint::read(&model, role).map(Arc::new);
        if blueprint.is_none() {
            problems.report(("empty", resource.key()), || {
                let path = resources.resource_path(resource).unwrap_or_default();
                format!("the decal prefab {path:?} {NOTHING_TO_SHOW}")
            });
        }
        self.known.insert(key, (resource.clone(), blueprint.clone()));
        blueprint.ok_or(Skip::MissingAsset)
    }

    /// Any reloaded prefab makes the engine resolve every instance in every scene again.
    pub fn invalidate(&mut self) {
        self.known.clear();
        self.revision += 1;
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }
}
