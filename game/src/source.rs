//! Keeps the compiled tables in step with the registry resource.

use crate::{
    assets::request_path,
    registry::Origin,
    stores::Stores,
    tables::{Compiler, Tables},
    AssetRef, RegistryData, SurfaceRegistry, SurfaceRegistryResource,
};
use fyrox::asset::{state::ResourceState, untyped::UntypedResource};
use std::{any::Any, path::Path, sync::Arc};

#[derive(Default)]
enum Status {
    #[default]
    Unset,
    Loading,
    Ready(Box<Tables>),
    /// With the data that was refused, so that it is not checked again on every hit.
    Broken(String, Option<Arc<RegistryData>>),
}

#[derive(Default)]
pub(crate) struct RegistrySource {
    /// Requested only once the engine has scanned its assets: earlier requests fail.
    wanted: Option<AssetRef>,
    resource: Option<UntypedResource>,
    status: Status,
    /// A reloaded file, which takes over from the present tables once it is compiled.
    next: Option<Compiler>,
}

impl RegistrySource {
    pub fn new(registry: AssetRef) -> Self {
        let resource = registry.resource().cloned();
        Self {
            wanted: resource.is_none().then_some(registry),
            resource,
            status: Status::Loading,
            next: None,
        }
    }

    pub fn resource(&self) -> Option<SurfaceRegistryResource> {
        self.resource.as_ref()?.try_cast()
    }

    pub fn tables_mut(&mut self) -> Option<&mut Tables> {
        match &mut self.status {
            Status::Ready(tables) => Some(tables),
            _ => None,
        }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.status, Status::Loading) || self.next.is_some()
    }

    pub fn error(&self) -> Option<&str> {
        match &self.status {
            Status::Broken(message, _) => Some(message),
            _ => None,
        }
    }

    pub fn refresh(&mut self, stores: &mut Stores) {
        let resources = &stores.assets.resources;
        if let Some(wanted) = self.wanted.take_if(|_| resources.registry_is_loaded()) {
            let path = wanted.path();
            let extension = Path::new(&path).extension().unwrap_or_default();
            let requested = match extension.eq_ignore_ascii_case(SurfaceRegistry::EXTENSION) {
                true => request_path(resources, Path::new(&path)),
                false => Err("is not a .surfaces file"),
            };
            match requested {
                Ok(resource) => self.resource = Some(resource),
                Err(why) => self.fail(format!("the registry {path:?} {why}"), None, stores),
            }
        }
        let Some(news) = self.news() else {
            return;
        };
        self.next = None;
        let (data, origin) = match news {
            Ok(arrived) => arrived,
            // The loader has logged it.
            Err(message) => return self.status = Status::Broken(message, None),
        };
        if let Some(Err(error)) = (origin == Origin::Code).then(|| data.validate()) {
            return self.fail(format!("the registry is refused: {error}"), Some(data), stores);
        }
        stores.assets.forget();
        let mut compiler = Compiler::new(data);
        match origin == Origin::File
            && matches!(self.status, Status::Ready(_))
            && compiler.step(stores)
        {
            true => self.next = Some(compiler),
            false => self.install(compiler, stores),
        }
    }

    /// Goes on with a large file, which would cause a hitch if it were compiled at once.
    pub fn advance(&mut self, stores: &mut Stores) {
        if let Some(compiler) = self.next.take_if(|compiler| !compiler.step(stores)) {
            self.install(compiler, stores);
        }
    }

    /// For those who cannot count on a tick to come.
    pub fn finish(&mut self, stores: &mut Stores) {
        if let Some(compiler) = self.next.take() {
            self.install(compiler, stores);
        }
    }

    fn install(&mut self, compiler: Compiler, stores: &mut Stores) {
        let old =
            std::mem::replace(&mut self.status, Status::Ready(Box::new(compiler.finish(stores))));
        // Freeing a large registry takes milliseconds.
        stores.assets.resources.task_pool().spawn_task(async move { drop(old) });
    }

    /// What the resource holds, if that has changed. Never waits for whoever is editing it.
    fn news(&self) -> Option<Result<(Arc<RegistryData>, Origin), String>> {
        let header = self.resource.as_ref()?.try_lock()?;
        let seen = match &self.status {
            Status::Ready(tables) => {
                Some(self.next.as_ref().map_or(&tables.source, |next| &next.source))
            }
            Status::Broken(_, refused) => refused.as_ref(),
            Status::Unset | Status::Loading => None,
        };
        let failure = |message: &dyn Fn() -> String| self.error().is_none().then(|| Err(message()));
        match &header.state {
            ResourceState::Ok { data } => {
                match (&**data as &dyn Any).downcast_ref().map(SurfaceRegistry::shared) {
                    Some((data, _)) if seen.is_some_and(|seen| Arc::ptr_eq(seen, data)) => None,
                    Some((data, origin)) => Some(Ok((data.clone(), origin))),
                    None => failure(&|| "the registry is not a .surfaces file".to_owned()),
                }
            }
            ResourceState::LoadError { error, .. } => failure(&|| error.to_string()),
            ResourceState::Pending { .. } | ResourceState::Unloaded => None,
        }
    }

    fn fail(&mut self, message: String, refused: Option<Arc<RegistryData>>, stores: &mut Stores) {
        stores.problems.report(&message, || message.clone());
        self.status = Status::Broken(message, refused);
    }
}
