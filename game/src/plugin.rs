use crate::{
    node::ImpactNode, registry, AssetRef, Footsteps, ImpactSystem, Impacts, PooledEffect,
    PooledHitDecal, SurfaceMarker,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*, TypeUuidProvider},
    engine::SerializationContext,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::SceneContainer,
    script::ScriptTrait,
};

/// Add this to the executor and to the editor. It registers the scripts and the `.surfaces`
/// resource, and runs the impacts of every scene.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct ImpactPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    impacts: Impacts,
    #[visit(skip)]
    #[reflect(hidden)]
    registry: Option<AssetRef>,
    #[visit(skip)]
    #[reflect(hidden)]
    plays_sound: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    drops_saved_decals: bool,
}

impl ImpactPlugin {
    /// A plugin that uses this registry: a path from the project's root, or a resource.
    pub fn new(registry: impl Into<AssetRef>) -> Self {
        Self { registry: Some(registry.into()), ..Self::default() }
    }

    /// Also plays the registry's cues. Without this, cues are only published.
    pub fn with_sound(mut self) -> Self {
        self.plays_sound = true;
        self
    }

    /// Leaves decals out of saved scenes, and ignores those in the scenes that are loaded.
    pub fn without_saved_decals(mut self) -> Self {
        self.drops_saved_decals = true;
        self
    }

    /// The handle that [`Impacts::of`] finds, for code that runs before the plugin is added.
    pub fn impacts(&self) -> &Impacts {
        &self.impacts
    }

    fn tick(&self, scenes: &mut SceneContainer, dt: f32) {
        if let Some(mut system) = self.impacts.system() {
            system.tick(scenes, dt);
        }
    }
}

impl Plugin for ImpactPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        // The engine panics if a type is registered twice, as it is when both a game and its
        // editor add the plugin.
        let types = context.serialization_context;
        if !types.script_constructors.map().contains_key(&SurfaceMarker::type_uuid()) {
            add_script::<SurfaceMarker>(types, "Surface Marker");
            add_script::<PooledHitDecal>(types, "Pooled Hit Decal");
            add_script::<PooledEffect>(types, "Pooled Effect");
            add_script::<Footsteps>(types, "Footsteps");
            types.node_constructors.add::<ImpactNode>();
        }
        registry::register(context.resource_manager, self.impacts.downgrade());

        self.impacts.start(|| {
            let mut system = ImpactSystem::new(context.resource_manager.clone());
            system.set_plays_sound(self.plays_sound);
            system.set_saves_decals(!self.drops_saved_decals);
            if let Some(registry) = &self.registry {
                system.set_registry(registry.clone());
            }
            system
        });
        Ok(())
    }

    fn init(&mut self, _scene_path: Option<&str>, context: PluginContext) -> GameResult {
        self.tick(context.scenes, 0.0);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.tick(context.scenes, context.dt);
        Ok(())
    }

    /// Shows in this frame what scripts have just done: hidden a receiver, weathered a prefab.
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.tick(context.scenes, 0.0);
        Ok(())
    }
}

fn add_script<T: ScriptTrait + TypeUuidProvider + Default>(
    types: &SerializationContext,
    name: &str,
) {
    types.script_constructors.add::<T>(name);
}
