//! The registry as a Fyrox resource.

use super::{AssetRef, RegistryData, RegistryError};
use crate::handle::Shared;
use fyrox::{
    asset::{
        io::{FsResourceIo, ResourceIo},
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
        Resource, ResourceData,
    },
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
};
use std::{
    collections::hash_map::Entry,
    error::Error,
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

/// A shared, reloadable [`SurfaceRegistry`].
pub type SurfaceRegistryResource = Resource<SurfaceRegistry>;

/// The resource behind a `.surfaces` file. It derefs to its [`RegistryData`], and an edit made
/// that way applies to the next hit.
#[derive(Clone, Debug, Default, Reflect, TypeUuidProvider)]
#[type_uuid(id = "6f1d0c52-83b7-4a0e-9d55-2c7be41a90f3")]
pub struct SurfaceRegistry {
    // Compiled tables hold a clone, so any edit moves the data and they can tell by its address.
    #[reflect(hidden)]
    data: Arc<RegistryData>,
    #[reflect(hidden)]
    resources: Option<ResourceManager>,
    #[reflect(hidden)]
    origin: Origin,
}

/// Where a registry's data has come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Origin {
    /// It was checked as it was read.
    File,
    #[default]
    Code,
}

impl SurfaceRegistry {
    /// The extension of registry files.
    pub const EXTENSION: &'static str = "surfaces";

    pub(crate) fn shared(&self) -> (&Arc<RegistryData>, Origin) {
        (&self.data, self.origin)
    }

    async fn load(
        path: &Path,
        io: &dyn ResourceIo,
        resources: ResourceManager,
    ) -> Result<Self, RegistryError> {
        let contents = io.load_file(path).await.map_err(RegistryError::new)?;
        let mut data = RegistryData::parse(contents)?;
        // Each look-up is linear in the project's assets, and most are named many times.
        let mut located: FxHashMap<String, AssetRef> = FxHashMap::default();
        for asset in data.assets_mut().collect::<Vec<_>>() {
            match located.entry(asset.to_string()) {
                Entry::Occupied(known) => asset.clone_from(known.get()),
                Entry::Vacant(unknown) => {
                    asset.locate(&resources).await;
                    unknown.insert(asset.clone());
                }
            }
        }
        Ok(Self { data: Arc::new(data), resources: Some(resources), origin: Origin::File })
    }
}

impl From<RegistryData> for SurfaceRegistry {
    fn from(data: RegistryData) -> Self {
        Self { data: Arc::new(data), ..Self::default() }
    }
}

impl Deref for SurfaceRegistry {
    type Target = RegistryData;

    fn deref(&self) -> &RegistryData {
        &self.data
    }
}

impl DerefMut for SurfaceRegistry {
    fn deref_mut(&mut self) -> &mut RegistryData {
        self.origin = Origin::Code;
        Arc::make_mut(&mut self.data)
    }
}

impl Visit for SurfaceRegistry {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let failed = |error: RegistryError| VisitError::User(error.to_string());
        let mut text = self.to_text().map_err(failed)?;
        text.visit(name, visitor)?;
        if visitor.is_reading() {
            self.data = Arc::new(RegistryData::parse(text).map_err(failed)?);
        }
        Ok(())
    }
}

impl ResourceData for SurfaceRegistry {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let mut data = RegistryData::clone(&self.data);
        if let Some(resources) = &self.resources {
            for asset in data.assets_mut() {
                *asset = asset.followed(resources);
                if asset.id().is_none() {
                    asset.identify(resources);
                }
            }
        }
        let io = self.resources.as_ref().map(ResourceManager::resource_io);
        let io = io.unwrap_or_else(|| Arc::new(FsResourceIo));
        Ok(io.write_file_sync(path, data.to_text()?.as_bytes()).map_err(RegistryError::new)?)
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

struct Loader {
    resources: ResourceManager,
    /// Plugins cannot see each other, but all of them can see the loaders.
    plugin: Weak<Shared>,
}

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        &[SurfaceRegistry::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <SurfaceRegistry as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let resources = self.resources.clone();
        Box::pin(async move {
            let loaded = SurfaceRegistry::load(&path, &*io, resources).await;
            loaded.map(LoaderPayload::new).map_err(|error| {
                let file = Some(path);
                let error = RegistryError { file, ..error };
                // The engine reports a failed load or reload only as information.
                Log::err(error.to_string());
                LoadError::new(error)
            })
        })
    }
}

pub(crate) fn register(resources: &ResourceManager, plugin: Weak<Shared>) {
    if plugin_of(resources).is_none() {
        resources.add_loader(Loader { resources: resources.clone(), plugin });
        resources.state().constructors_container.add::<SurfaceRegistry>();
    }
}

pub(crate) fn plugin_of(resources: &ResourceManager) -> Option<Weak<Shared>> {
    let loaders = resources.state().loaders.clone();
    let plugin = loaders.lock().find::<Loader>()?.plugin.clone();
    Some(plugin)
}
