//! Surface impacts for the Fyrox engine. A game reports a hit or a footstep; this crate works out
//! what was hit, leaves the right decal, effect and sound, and weathers old decals away.
//!
//! # Adding it to a game
//!
//! ```no_run
//! use fyrox::{engine::executor::Executor, event_loop::EventLoop};
//! use fyrox_impacts::ImpactPlugin;
//!
//! let mut executor = Executor::new(EventLoop::new().ok());
//! executor.add_plugin(ImpactPlugin::new("data/impacts/default.surfaces").with_sound());
//! executor.run();
//! ```
//!
//! # Shooting from a script
//!
//! ```
//! use fyrox::{core::algebra::Vector3, script::ScriptContext};
//! use fyrox_impacts::{class::BULLET, first_solid_hit, Hit, ImpactContext};
//!
//! fn shoot(ctx: &mut ScriptContext, muzzle: Vector3<f32>, aim: Vector3<f32>) {
//!     if let Some(target) = first_solid_hit(&ctx.scene.graph, muzzle, aim, 100.0, ctx.handle) {
//!         ctx.impact(Hit::from(&target).class(BULLET).direction(aim));
//!         ctx.impact(Hit::behind(&target, aim, 3.0));
//!     }
//! }
//! ```
//!
//! # Blasts and footsteps from another plugin
//!
//! [`Impacts::of`] gives the handle.
//!
//! ```
//! use fyrox::{core::{algebra::Vector3, pool::Handle}, scene::{node::Node, Scene}};
//! use fyrox_impacts::{class::EXPLOSIVE, Foot, Footstep, Hit, Impacts};
//!
//! fn explode(impacts: &Impacts, scene: &mut Scene, centre: Vector3<f32>) {
//!     impacts.impact(scene, Hit::around(centre, 2.0).class(EXPLOSIVE));
//! }
//!
//! fn on_left_foot_signal(impacts: &Impacts, scene: &mut Scene, ankle: Handle<Node>) {
//!     let bone = &scene.graph[ankle];
//!     let step = Footstep::below(bone.global_position()).facing(bone.look_vector());
//!     impacts.footstep(scene, step.foot(Foot::Left).ignoring(ankle));
//! }
//! ```
//!
//! # Asking what a ray hit
//!
//! ```
//! use fyrox::{scene::graph::physics::Intersection, script::ScriptContext};
//! use fyrox_impacts::{Hit, ImpactContext};
//!
//! fn ricochets(ctx: &mut ScriptContext, target: &Intersection) -> bool {
//!     let found = ctx.with_impacts(|impacts| impacts.resolve(Hit::from(target)));
//!     matches!(found, Some(Ok(found)) if &*found.surface == "metal")
//! }
//! ```

#![deny(missing_docs)]

// The way of a hit: hit, geometry, resolve, fold, place, batch or pool, audio, report.
mod audio;
mod batch;
mod fold;
mod geometry;
mod hit;
mod place;
mod pool;
mod report;
mod resolve;

// What they draw on.
mod assets;
mod audit;
pub mod class;
mod growth;
mod lifecycle;
mod name;
mod problems;
mod registry;
mod source;
mod stores;
mod tables;
mod timers;

// What ties them to the engine.
mod context;
mod footsteps;
mod handle;
mod marker;
mod node;
mod plugin;
mod save;
mod scene;
mod system;

pub use audio::CueEvent;
pub use audit::{Place, Problem, Severity};
pub use context::{listen_for_cues, ImpactContext};
pub use fold::{DecalSettings, Folded};
pub use footsteps::Footsteps;
pub use geometry::first_solid_hit;
pub use handle::Impacts;
pub use hit::{DirectDecal, Foot, Footstep, Hit};
pub use lifecycle::{Budget, DecalId, DecalKind, Stage, StageCounts};
pub use marker::SurfaceMarker;
pub use name::{same_id, Name};
pub use plugin::ImpactPlugin;
pub use pool::{Checkout, PoolStats, PooledEffect, PooledHitDecal, Role};
pub use registry::{
    ranges, AssetRef, Cue, DecalEntry, Drying, Fading, Finish, FormatVersion, Glow, Limits, Look,
    OverrideRow, RegistryData, RegistryError, Setting, Space, Spin, SurfaceClass, SurfaceRegistry,
    SurfaceRegistryResource, Tint, Wrap,
};
pub use report::{PlacedDecal, Report, Skip};
pub use resolve::{MatchKind, MaterialRule, NameSource, Resolution, ScannedPart, Step};
pub use scene::{DecalState, SceneImpacts};
pub use system::ImpactSystem;
