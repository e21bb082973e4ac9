use super::AssetRef;
use serde::{Deserialize, Serialize};

/// What the optional sound player plays for a cue id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cue {
    /// The id that surfaces and rows name.
    pub id: String,
    /// The clips to pick from, never the same twice running.
    pub clips: Vec<AssetRef>,
    /// The volume; 1 plays the clip as it is.
    pub gain: f32,
    /// The least and greatest random pitch.
    pub pitch: (f32, f32),
    /// Metres within which the sound is at full volume.
    pub radius: f32,
    /// The name of the scene's audio bus to play on.
    pub bus: String,
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            id: String::new(),
            clips: Vec::new(),
            gain: 1.0,
            pitch: (1.0, 1.0),
            radius: 5.0,
            bus: fyrox::scene::sound::AudioBusGraph::PRIMARY_BUS.to_owned(),
        }
    }
}
