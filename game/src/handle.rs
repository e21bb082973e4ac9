use crate::{
    audio::Subscribers, CueEvent, Footstep, Hit, ImpactSystem, Report, SceneImpacts, Skip,
};
use fyrox::{
    core::parking_lot::{MappedMutexGuard, Mutex, MutexGuard},
    scene::Scene,
};
use std::{
    fmt,
    sync::{mpsc::Receiver, Arc},
};

/// A handle to a plugin's [`ImpactSystem`], for other plugins and for helpers that have only a
/// scene. It is cheap to clone. The default one belongs to no plugin, and does nothing.
#[derive(Clone, Default)]
pub struct Impacts {
    /// `None` until the plugin has been added to an engine.
    system: Arc<Mutex<Option<ImpactSystem>>>,
    subscribers: Subscribers,
}

impl Impacts {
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
        MutexGuard::try_map(self.system.lock(), Option::as_mut).ok()
    }

    /// A channel of the cues of all scenes. It holds up to 4,096 unread ones.
    pub fn subscribe(&self) -> Receiver<CueEvent> {
        self.subscribers.add()
    }

    pub(crate) fn start(&self, make: impl FnOnce() -> ImpactSystem) {
        self.system.lock().get_or_insert_with(make).subscribers = self.subscribers.clone();
    }
}

impl fmt::Debug for Impacts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Impacts")
    }
}
