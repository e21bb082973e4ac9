use crate::{
    audio::Subscribers, registry, CueEvent, Footstep, Hit, ImpactSystem, Report, SceneImpacts, Skip,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::parking_lot::{MappedMutexGuard, Mutex, MutexGuard},
    scene::Scene,
};
use std::{
    fmt,
    sync::{mpsc::Receiver, Arc, Weak},
};

/// A handle to a plugin's [`ImpactSystem`], for other plugins and for helpers that have only a
/// scene. It is cheap to clone. The default one belongs to no plugin, and does nothing.
#[derive(Clone, Default)]
pub struct Impacts(Arc<Shared>);

#[derive(Default)]
pub(crate) struct Shared {
    /// `None` until the plugin has been added to an engine.
    system: Mutex<Option<ImpactSystem>>,
    subscribers: Subscribers,
}

impl Impacts {
    /// The handle of the plugin that was added to the engine with these resources.
    ///
    /// ```
    /// # use fyrox::{core::algebra::Vector3, plugin::PluginContext};
    /// # use fyrox_impacts::{Hit, Impacts};
    /// # fn update(ctx: &mut PluginContext, level: fyrox::core::pool::Handle<fyrox::scene::Scene>) {
    /// let impacts = Impacts::of(ctx.resource_manager);
    /// impacts.impact(&mut ctx.scenes[level], Hit::around(Vector3::zeros(), 2.0));
    /// # }
    /// ```
    pub fn of(resources: &ResourceManager) -> Self {
        Self(registry::plugin_of(resources).and_then(|shared| shared.upgrade()).unwrap_or_default())
    }

    /// Leaves the decal, effect and cue that the registry gives for a hit.
    pub fn impact(&self, scene: &mut Scene, hit: Hit) -> Report {
        self.with(scene, |impacts| impacts.impact(hit)).unwrap_or_else(|| Skip::NoPlugin.into())
    }

    /// Leaves the print, effect and cue that the registry gives for a footstep.
    pub fn footstep(&self, scene: &mut Scene, step: Footstep) -> Report {
        self.impact(scene, step.0)
    }

    /// Runs `action` on the impacts of a scene, if there is a plugin. It must not use this handle.
    pub fn with<R>(
        &self,
        scene: &mut Scene,
        action: impl FnOnce(&mut SceneImpacts) -> R,
    ) -> Option<R> {
        Some(action(&mut self.system()?.scene(scene)))
    }

    /// Locks the system, if there is a plugin. Drop the guard before any other use of the handle.
    pub fn system(&self) -> Option<MappedMutexGuard<'_, ImpactSystem>> {
        MutexGuard::try_map(self.0.system.lock(), Option::as_mut).ok()
    }

    /// A channel of the cues of all scenes. It holds up to 4,096 unread ones.
    pub fn subscribe(&self) -> Receiver<CueEvent> {
        self.0.subscribers.add()
    }

    pub(crate) fn start(&self, make: impl FnOnce() -> ImpactSystem) {
        self.0.system.lock().get_or_insert_with(make).subscribers = self.0.subscribers.clone();
    }

    pub(crate) fn downgrade(&self) -> Weak<Shared> {
        Arc::downgrade(&self.0)
    }
}

impl fmt::Debug for Impacts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Impacts")
    }
}
