use crate::{
    audio::Subscribers, resolve::scan, scene::SceneState, source::RegistrySource, stores::Stores,
    AssetRef, CueEvent, ScannedPart, SceneImpacts, Skip, SurfaceRegistryResource,
};
use fyrox::{
    asset::manager::ResourceManager,
    rand::SeedableRng,
    scene::{graph::Graph, Scene, SceneContainer},
};
use std::sync::mpsc::Receiver;

/// The registry and the state of every scene.
///
/// [`ImpactPlugin`](crate::ImpactPlugin) owns one and ticks it. Where no plugin runs, as in an
/// editor's preview or a test, make one and call [`SceneImpacts::tick`] yourself.
pub struct ImpactSystem {
    stores: Stores,
    registry: RegistrySource,
    scenes: Vec<SceneState>,
    pub(crate) subscribers: Subscribers,
    plays_sound: bool,
    saves_decals: bool,
}

impl ImpactSystem {
    /// A system with no registry and no sound player.
    pub fn new(resources: ResourceManager) -> Self {
        Self {
            stores: Stores::new(resources),
            registry: RegistrySource::default(),
            scenes: Vec::new(),
            subscribers: Subscribers::default(),
            plays_sound: false,
            saves_decals: true,
        }
    }

    /// Switches to a registry, given by path or as a resource. Live decals stay.
    pub fn set_registry(&mut self, registry: impl Into<AssetRef>) {
        self.registry = RegistrySource::new(registry.into());
    }

    /// The registry, once it has loaded.
    pub fn registry(&self) -> Option<SurfaceRegistryResource> {
        self.registry.resource()
    }

    /// Why the registry cannot be used, if it cannot.
    pub fn registry_error(&self) -> Option<&str> {
        self.registry.error()
    }

    /// The warnings that have been logged: missing assets, unknown ids and the like.
    pub fn problems(&self) -> &[String] {
        self.stores.problems.messages()
    }

    /// Switches the player of the registry's cues on or off.
    pub fn set_plays_sound(&mut self, plays_sound: bool) {
        self.plays_sound = plays_sound;
    }

    /// Whether a saved scene keeps its decals, and a loaded one gets them back. It does by default.
    pub fn set_saves_decals(&mut self, saves_decals: bool) {
        self.saves_decals = saves_decals;
        self.scenes.iter().for_each(|state| state.decals.lock().is_saved = saves_decals);
    }

    /// Makes the random choices of hits with no seed of their own repeatable.
    pub fn reseed(&mut self, seed: u64) {
        self.stores.rng = SeedableRng::seed_from_u64(seed);
    }

    /// A channel of the cues of all scenes. It holds up to 4,096 unread ones.
    pub fn subscribe(&self) -> Receiver<CueEvent> {
        self.subscribers.add()
    }

    /// How many scenes it holds state for.
    pub fn scene_count(&self) -> usize {
        self.scenes.len()
    }

    /// Moves all scenes on by `dt` seconds, and frees the state of those that are gone.
    pub fn tick(&mut self, scenes: &mut SceneContainer, dt: f32) {
        self.refresh();
        self.stores.poll();
        if scenes.iter().next().is_none() {
            self.registry.finish(&mut self.stores);
        }
        for scene in scenes.iter_mut() {
            self.scene(scene).tick(dt);
        }
    }

    /// The impacts of a scene. The first call adds one node to it, and brings back its saved decals.
    pub fn scene<'a>(&'a mut self, scene: &'a mut Scene) -> SceneImpacts<'a> {
        self.refresh();
        let known = self.scenes.iter().position(|state| state.belongs_to(&scene.graph));
        let index = known.unwrap_or_else(|| {
            let mut state = SceneState::new(&mut scene.graph, self.stores.blueprints.revision());
            state.decals.lock().is_saved = self.saves_decals;
            state.load(scene, &mut self.stores);
            self.scenes.push(state);
            self.scenes.len() - 1
        });
        let state = &mut self.scenes[index];
        state.catch_up(&mut scene.graph, self.registry.tables_mut().map(|t| t.source.limits));
        SceneImpacts {
            scene,
            state,
            stores: &mut self.stores,
            registry: &mut self.registry,
            subscribers: &self.subscribers,
            plays_sound: self.plays_sound,
        }
    }

    /// What each material of each collider of a scene resolves to. It adds nothing to the scene.
    pub fn scan(&mut self, graph: &Graph) -> Result<Vec<ScannedPart>, Skip> {
        self.refresh();
        self.registry.finish(&mut self.stores);
        let tables = self.registry.tables_mut().ok_or(Skip::NoRegistry)?;
        Ok(scan(graph, tables, &mut self.stores))
    }

    fn refresh(&mut self) {
        self.scenes.retain(|state| !state.is_abandoned());
        self.registry.refresh(&mut self.stores);
    }
}
