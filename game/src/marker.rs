use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

/// Says what a node, and everything under it, is made of. The nearest marker wins.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b3a9f0de-5c41-4e7a-8a62-91d07c3e5b14")]
#[visit(optional)]
pub struct SurfaceMarker {
    /// The id of a surface in the registry. Leave it empty to set only Allow Decals.
    #[reflect(tag = "ImpactSurfaceId")]
    pub surface: InheritableVariable<String>,
    /// When off, hits leave no decal here. Their effects and sounds still happen.
    pub allow_decals: InheritableVariable<bool>,
}

impl SurfaceMarker {
    /// The Inspector offers the registry's surfaces for any `String` field with this
    /// `#[reflect(tag = "ImpactSurfaceId")]`, in a game's own scripts too.
    pub const ID_TAG: &'static str = "ImpactSurfaceId";

    /// A marker that names a surface.
    pub fn new(surface: impl Into<String>) -> Self {
        Self { surface: surface.into().into(), allow_decals: true.into() }
    }

    /// The same marker with decals switched off.
    pub fn without_decals(mut self) -> Self {
        self.allow_decals = false.into();
        self
    }
}

impl Default for SurfaceMarker {
    fn default() -> Self {
        Self::new("")
    }
}

impl ScriptTrait for SurfaceMarker {}
