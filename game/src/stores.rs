//! What all scenes share: assets, and the things derived from them.

use crate::{
    assets::{AssetKind, Assets},
    batch::Atlas,
    geometry::Trees,
    pool::{Blueprint, Blueprints, Prefab, Role},
    problems::Problems,
    AssetRef, Skip,
};
use fyrox::{
    asset::{event::ResourceEvent, manager::ResourceManager, untyped::UntypedResource},
    rand::SeedableRng,
    resource::model::Model,
};
use rand_pcg::Pcg32;
use std::sync::{
    mpsc::{channel, Receiver},
    Arc,
};

pub(crate) struct Stores {
    pub assets: Assets,
    pub atlas: Atlas,
    pub trees: Trees,
    pub blueprints: Blueprints,
    pub problems: Problems,
    pub rng: Pcg32,
    events: Receiver<ResourceEvent>,
}

impl Stores {
    pub fn new(resources: ResourceManager) -> Self {
        let (sender, events) = channel();
        resources.state().event_broadcaster.add(sender);
        Self {
            atlas: Atlas::new(resources.task_pool()),
            trees: Trees::new(resources.task_pool()),
            assets: Assets::new(resources),
            blueprints: Blueprints::default(),
            problems: Problems::default(),
            rng: Pcg32::from_entropy(),
            events,
        }
    }

    pub fn request<T: AssetKind>(&mut self, asset: &AssetRef) -> Option<UntypedResource> {
        self.assets.request::<T>(asset, &mut self.problems)
    }

    pub fn blueprint(&mut self, prefab: &Prefab, role: Role) -> Result<Arc<Blueprint>, Skip> {
        self.blueprints.get(prefab, role, &self.assets.resources, &mut self.problems)
    }

    /// Takes in what has loaded, failed or changed on disk.
    pub fn poll(&mut self) {
        for event in self.events.try_iter() {
            if let ResourceEvent::Reloaded(resource) = event {
                self.atlas.reloaded(&resource);
                if resource.try_cast::<Model>().is_some() {
                    self.blueprints.invalidate();
                }
            }
        }
        self.assets.poll(&mut self.problems);
        self.atlas.poll(&mut self.problems);
    }

    pub fn is_ready(&self) -> bool {
        !self.assets.is_loading() && self.atlas.is_ready() && self.trees.is_ready()
    }
}
