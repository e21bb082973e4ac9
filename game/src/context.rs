//! The short calls that scripts make.

use crate::{CueEvent, Footstep, Hit, ImpactPlugin, Report, SceneImpacts, Skip};
use fyrox::script::{ScriptContext, ScriptMessageContext};

/// Adds impacts to the contexts of script callbacks. With no plugin, each call does nothing.
pub trait ImpactContext {
    /// Runs `action` on the impacts of the script's scene, if there is a plugin.
    fn with_impacts<R>(&mut self, action: impl FnOnce(&mut SceneImpacts) -> R) -> Option<R>;

    /// Leaves the decal, effect and cue that the registry gives for a hit.
    fn impact(&mut self, hit: Hit) -> Report {
        self.with_impacts(|impacts| impacts.impact(hit)).unwrap_or_else(|| Skip::NoPlugin.into())
    }

    /// Leaves the print, effect and cue that the registry gives for a footstep.
    fn footstep(&mut self, step: Footstep) -> Report {
        self.impact(step.0)
    }
}

impl ImpactContext for ScriptContext<'_, '_, '_> {
    fn with_impacts<R>(&mut self, action: impl FnOnce(&mut SceneImpacts) -> R) -> Option<R> {
        self.plugins.of_type_ref::<ImpactPlugin>()?.impacts().with(self.scene, action)
    }
}

impl ImpactContext for ScriptMessageContext<'_, '_, '_> {
    fn with_impacts<R>(&mut self, action: impl FnOnce(&mut SceneImpacts) -> R) -> Option<R> {
        self.plugins.of_type_ref::<ImpactPlugin>()?.impacts().with(self.scene, action)
    }
}

/// Makes the script's `on_message` get a [`CueEvent`] for each cue of its scene. Call it in
/// `on_start`, in place of subscribing: cues are only sent while a script has asked for them.
pub fn listen_for_cues(ctx: &mut ScriptContext) {
    let (node, sender) = (ctx.handle, ctx.message_sender.clone());
    ctx.message_dispatcher.subscribe_to::<CueEvent>(node);
    ctx.with_impacts(|impacts| impacts.state.listeners.add(&impacts.scene.graph, node, sender));
}
