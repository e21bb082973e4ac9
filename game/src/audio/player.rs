use super::CueEvent;
use crate::{
    geometry::Affine,
    pool::{clip_seconds, Pools},
    tables::{Dice, Playable},
    Name,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        sound::{Sound, SoundBuilder},
    },
};
use std::collections::VecDeque;

/// The same cue again within this time and distance is the same sound: ten pellets, one thud.
const MERGE_SECONDS: f64 = 0.04;
const MERGE_METRES: f32 = 4.0;
/// The audio device runs a little behind the game.
const TAIL_SECONDS: f64 = 0.1;

struct Voice {
    node: Handle<Sound>,
    cue: Name,
    point: Vector3<f32>,
    started: f64,
    ends: f64,
}

/// Plays one scene's cues on reused `Sound` nodes. A sound never finishes without an audio
/// device, so voices are freed by the length of their clips.
#[derive(Default)]
pub(crate) struct Player {
    /// Oldest first.
    playing: VecDeque<Voice>,
    free: Vec<Handle<Sound>>,
    now: f64,
    home: Handle<Node>,
}

impl Player {
    /// What the voices are under, so that a loaded save does not play them again.
    pub fn home(&mut self, graph: &mut Graph, pools: &Pools) -> Handle<Node> {
        if !graph.is_valid_handle(self.home) {
            self.home = pools.add_holder(graph);
        }
        self.home
    }

    pub fn play(
        &mut self,
        graph: &mut Graph,
        home: Handle<Node>,
        event: &CueEvent,
        Playable { cue, clips }: &Playable,
        cap: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        let mut recent =
            self.playing.iter().rev().take_while(|v| self.now - v.started < MERGE_SECONDS);
        if cap == 0
            || recent
                .any(|v| v.cue == event.cue && v.point.metric_distance(&event.point) < MERGE_METRES)
        {
            return None;
        }
        let (index, clip) =
            clips.pick(dice, |clip| clip.as_ref().is_some_and(UntypedResource::is_ok))?;
        clips.remember(index, dice);
        let clip = clip.as_ref()?.try_cast()?;
        let pitch = f64::from(dice.between(cue.pitch));
        let seconds = clip_seconds(&clip, pitch)?;
        let position = Affine::from(graph.try_get_node(home).ok()?.global_transform())
            .inverse()?
            .point(event.point);

        let stolen = || {
            (self.playing.len() >= cap).then(|| self.playing.pop_front()).flatten().map(|v| v.node)
        };
        let node = self.free.pop().or_else(stolen).unwrap_or_else(|| {
            let node = SoundBuilder::new(BaseBuilder::new().with_name("ImpactVoice")).build(graph);
            graph.link_nodes(node, home);
            node
        });
        let sound = graph.try_get_mut(node).ok()?;
        sound.set_buffer(Some(clip));
        sound.set_gain(cue.gain);
        sound.set_pitch(pitch);
        sound.set_radius(cue.radius);
        if sound.audio_bus() != cue.bus {
            sound.set_audio_bus(cue.bus.clone());
        }
        sound.set_playback_time(0.0);
        sound.play();
        // A moved sound hands the mixer the place that it has just left, so it arrives in two moves.
        for step in [Vector3::y() * 0.005, Vector3::zeros()] {
            graph.try_get_mut(node).ok()?.set_position(position + step);
            graph.update_hierarchical_data_for_descendants(node);
        }
        self.playing.push_back(Voice {
            node,
            cue: event.cue.clone(),
            point: event.point,
            started: self.now,
            ends: self.now + f64::from(seconds) + TAIL_SECONDS,
        });
        Some(())
    }

    pub fn advance(&mut self, graph: &mut Graph, now: f64, cap: usize) {
        self.now = now;
        let mut over = self.playing.len().saturating_sub(cap);
        self.playing.retain(|voice| {
            if over == 0 && voice.ends > now {
                return true;
            }
            over = over.saturating_sub(1);
            if let Ok(sound) = graph.try_get_mut(voice.node) {
                sound.stop();
                self.free.push(voice.node);
            }
            false
        });
        let spare = (cap - self.playing.len()).min(self.free.len());
        for node in self.free.drain(spare..) {
            graph.remove_node(node);
        }
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        self.playing.retain(|voice| voice.node.to_base() != node);
        self.free.retain(|free| free.to_base() != node);
    }

    pub fn playing(&self) -> usize {
        self.playing.len()
    }
}
