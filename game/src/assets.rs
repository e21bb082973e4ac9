//! Requests the assets that the registry names, in ways that no path can make the engine panic.

use crate::{problems::Problems, AssetRef};
use fyrox::{
    asset::{
        manager::ResourceManager, state::ResourceState, untyped::UntypedResource, TypedResourceData,
    },
    core::{uuid::Uuid, TypeUuidProvider},
    fxhash::FxHashMap,
    resource::{model::Model, texture::Texture},
    scene::sound::SoundBuffer,
};
use std::path::{Component, Path};

/// A type of asset, with the word for it in messages.
pub(crate) trait AssetKind: TypedResourceData {
    const NOUN: &'static str;
}

impl AssetKind for Texture {
    const NOUN: &'static str = "texture";
}

impl AssetKind for Model {
    const NOUN: &'static str = "prefab";
}

impl AssetKind for SoundBuffer {
    const NOUN: &'static str = "sound clip";
}

struct Watched {
    resource: UntypedResource,
    name: String,
    expected: Uuid,
    noun: &'static str,
}

pub(crate) struct Assets {
    pub resources: ResourceManager,
    /// The manager's own look-ups are linear, and direct calls name their assets on every hit.
    by_path: FxHashMap<AssetRef, Option<UntypedResource>>,
    loading: Vec<Watched>,
}

impl Assets {
    pub fn new(resources: ResourceManager) -> Self {
        Self { resources, by_path: FxHashMap::default(), loading: Vec::new() }
    }

    /// `None`, and a problem reported, if the asset cannot even be asked for.
    pub fn request<T: AssetKind>(
        &mut self,
        asset: &AssetRef,
        problems: &mut Problems,
    ) -> Option<UntypedResource> {
        if let Some(resource) = asset.resource() {
            return Some(resource.clone());
        }
        if let Some(known) = self.by_path.get(asset) {
            return known.clone();
        }
        let path = asset.followed(&self.resources).path();
        let requested = request_path(&self.resources, Path::new(&path));
        match &requested {
            Ok(resource) => self.loading.push(Watched {
                resource: resource.clone(),
                name: path,
                expected: <T as TypeUuidProvider>::type_uuid(),
                noun: T::NOUN,
            }),
            Err(why) => problems.report(&path, || format!("the {} {path:?} {why}", T::NOUN)),
        }
        self.by_path.insert(asset.clone(), requested.clone().ok());
        requested.ok()
    }

    /// Lets go of the assets of a registry that is being replaced.
    pub fn forget(&mut self) {
        self.by_path.clear();
    }

    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Reports the assets that have failed since the last call.
    pub fn poll(&mut self, problems: &mut Problems) {
        self.loading.retain(|watched| {
            let why = match &watched.resource.lock().state {
                ResourceState::Pending { .. } => return true,
                ResourceState::Ok { data } if data.type_uuid() == watched.expected => return false,
                ResourceState::Ok { .. } => "is another type of asset".to_owned(),
                ResourceState::Unloaded => "was never loaded".to_owned(),
                ResourceState::LoadError { error, .. } => format!("did not load: {error}"),
            };
            let Watched { name, noun, .. } = watched;
            problems.report(name, || format!("the {noun} {name:?} {why}"));
            false
        });
    }
}

pub(crate) fn request_path(
    resources: &ResourceManager,
    path: &Path,
) -> Result<UntypedResource, &'static str> {
    if path.as_os_str().is_empty() {
        return Err("has an empty path");
    }
    let climbs = path.components().any(|part| part == Component::ParentDir);
    if climbs || resources.resource_io().canonicalize_path(path).is_err() {
        return Err("needs a path from the project's root, such as \"data/name\"");
    }
    // Unlike `request`, this also starts an asset that something has looked up but not loaded.
    let mut state = resources.state();
    let mut resource = state.request(path);
    if resource.is_unloaded() {
        state.request_resource(&mut resource);
    }
    Ok(resource)
}
