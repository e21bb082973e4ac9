//! Cue events, and the optional player that is one of their listeners.

mod listeners;
mod player;

pub(crate) use listeners::{ScriptListeners, Subscribers};
pub(crate) use player::Player;

use crate::Name;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};

/// A hit or a footstep made a sound.
///
/// Scripts get it as a message after [`listen_for_cues`](crate::listen_for_cues); other code gets
/// it from [`Impacts::subscribe`](crate::Impacts::subscribe).
#[derive(Clone, Debug, PartialEq)]
pub struct CueEvent {
    /// The cue's id.
    pub cue: Name,
    /// The surface's id.
    pub surface: Name,
    /// The impact class, if the hit had one.
    pub class: Option<Name>,
    /// The collider that was hit.
    pub collider: Handle<Node>,
    /// Where, in the world.
    pub point: Vector3<f32>,
    /// The surface's normal there.
    pub normal: Vector3<f32>,
}

impl ScriptMessagePayload for CueEvent {}
