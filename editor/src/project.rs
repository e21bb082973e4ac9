//! What the project's index of assets knows.

use fyrox::{
    asset::manager::ResourceManager,
    core::{uuid::Uuid, TypeUuidProvider},
    material::Material,
    resource::{model::Model, texture::Texture},
    scene::sound::SoundBuffer,
};
use fyrox_impacts::{AssetRef, SurfaceRegistry};
use std::path::{Path, PathBuf};

/// In the names of files that hold edits which could not go into their registry.
pub(crate) const UNSAVED: &str = "unsaved-";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AssetKind {
    Texture,
    Prefab,
    Sound,
    Material,
}

impl AssetKind {
    pub fn of(resources: &ResourceManager, path: &Path) -> Option<Self> {
        let loaders = resources.state().loaders.clone();
        let data_type = loaders.lock().loader_for(path)?.data_type_uuid();
        let kinds = [Self::Texture, Self::Prefab, Self::Sound, Self::Material];
        kinds.into_iter().find(|kind| kind.type_uuid() == data_type)
    }

    pub fn type_uuid(self) -> Uuid {
        match self {
            Self::Texture => Texture::type_uuid(),
            Self::Prefab => Model::type_uuid(),
            Self::Sound => SoundBuffer::type_uuid(),
            Self::Material => Material::type_uuid(),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Texture => "a texture",
            Self::Prefab => "a prefab",
            Self::Sound => "a sound",
            Self::Material => "a material",
        }
    }
}

pub(crate) fn id_of(resources: &ResourceManager, path: &Path) -> Option<Uuid> {
    let index = resources.state().resource_registry.clone();
    let id = index.lock().path_to_uuid(path);
    id.filter(|_| path.is_file())
}

/// A reference that finds the asset again if it is moved with its `.meta` file.
pub(crate) fn reference(resources: &ResourceManager, path: &Path) -> AssetRef {
    let by_id = id_of(resources, path).map_or_else(AssetRef::default, |id| format!("#{id}").into());
    by_id.moved_to(path)
}

pub(crate) fn is_registry(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(SurfaceRegistry::EXTENSION))
}

/// In the order of their paths.
pub(crate) fn registries(resources: &ResourceManager) -> Vec<PathBuf> {
    let index = resources.state().resource_registry.clone();
    let mut paths: Vec<_> =
        index.lock().inner().values().filter(|p| is_registry(p)).cloned().collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    paths
}

/// The one that was worked on last.
pub(crate) fn latest(registries: &[PathBuf]) -> Option<&PathBuf> {
    let proper = registries.iter().filter(|path| !file_name(path).contains(&format!(".{UNSAVED}")));
    proper.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

pub(crate) fn file_name(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into_owned()
}
