//! The scripts that say how a prefab is pooled.

use super::fader::Fader;
use crate::{geometry::ancestors, lifecycle::lifetime_alpha, node::ImpactNode, ImpactContext};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Makes a node with a `Decal` or a quad mesh under it fade, weather and go away.
///
/// On a prefab that a surface lists, it holds the prefab's own defaults, and is added if missing.
/// On a node that the game or an artist placed, it joins the scene's decal budget when it starts.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e81c6b7-2fa3-4d09-b5c8-7a60e13d9f25")]
#[visit(optional)]
pub struct PooledHitDecal {
    /// The longer side in metres, for surfaces that set no size. With none, it is as modelled.
    pub size: InheritableVariable<Option<f32>>,
    /// Seconds until it is gone, for surfaces that set no lifetime.
    pub lifetime: InheritableVariable<Option<f32>>,
    /// When off, each hit makes a new instance, which is deleted afterwards.
    pub pooled: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    life: Life,
}

/// What a pooled decal was given for its present use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkout {
    /// The longer side in metres.
    pub size: f32,
    /// Seconds from the hit until it is gone.
    pub lifetime: Option<f32>,
}

#[derive(Clone, Debug, Default)]
enum Life {
    #[default]
    Unknown,
    CheckedOut(Checkout),
    /// With no plugin, the script keeps its own time.
    Alone {
        lifetime: f32,
        remaining: f32,
        fader: Fader,
    },
}

impl PooledHitDecal {
    /// What a pool gave this instance, unless no pool did.
    pub fn checkout(&self) -> Option<Checkout> {
        match self.life {
            Life::CheckedOut(checkout) => Some(checkout),
            Life::Unknown | Life::Alone { .. } => None,
        }
    }

    pub(crate) fn configure(&mut self, checkout: Checkout) {
        self.life = Life::CheckedOut(checkout);
    }
}

impl Default for PooledHitDecal {
    fn default() -> Self {
        Self { size: None.into(), lifetime: None.into(), pooled: true.into(), life: Life::Unknown }
    }
}

impl ScriptTrait for PooledHitDecal {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        if ancestors(&ctx.scene.graph, node).any(|(_, node)| node.cast::<ImpactNode>().is_some()) {
            return Ok(());
        }
        let lifetime = positive(*self.lifetime);
        let is_enrolled = ctx.with_impacts(|impacts| impacts.enrol(node, lifetime)).is_some();
        self.life = match lifetime.filter(|_| !is_enrolled) {
            Some(lifetime) => {
                let fader = Fader::new(&mut ctx.scene.graph, node);
                Life::Alone { lifetime, remaining: lifetime, fader }
            }
            None => Life::Unknown,
        };
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Life::Alone { lifetime, remaining, fader } = &mut self.life {
            *remaining -= ctx.dt;
            fader.set(&mut ctx.scene.graph, lifetime_alpha(*remaining, *lifetime));
            if *remaining <= 0.0 {
                ctx.scene.graph.remove_node(ctx.handle);
            }
        }
        Ok(())
    }
}

/// Optional settings for an effect prefab. Effects return to their pool without it too.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d92b7e30-6a4f-41c5-9e08-3bf5a17c84d6")]
#[visit(optional)]
pub struct PooledEffect {
    /// Seconds that it plays. With none, it follows from the prefab's lifetimes and contents.
    pub duration: InheritableVariable<Option<f32>>,
    /// When on, particles accelerate along the world's axes, whichever way the effect faces.
    pub world_gravity: InheritableVariable<bool>,
    /// When off, each hit makes a new instance, which is deleted afterwards.
    pub pooled: InheritableVariable<bool>,
}

impl Default for PooledEffect {
    fn default() -> Self {
        Self { duration: None.into(), world_gravity: false.into(), pooled: true.into() }
    }
}

impl ScriptTrait for PooledEffect {}

/// The Inspector starts an optional number at 0, which is no size and no time.
pub(super) fn positive(value: Option<f32>) -> Option<f32> {
    value.filter(|value| value.is_finite() && *value > 0.0)
}
