//! How long an effect plays. The engine cannot say when particles or sounds have finished.

use super::scripts::positive;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        graph::Graph,
        node::Node,
        particle_system::{emitter::Emitter, ParticleSystem},
        sound::{Sound, SoundBufferResource},
    },
};

/// For emitters that never stop, and for effects with nothing in them that ends.
const ENDLESS_SECONDS: f32 = 2.0;
/// A burst starts on the update after its hit, and its last particle dies on one too.
const MARGIN_SECONDS: f32 = 0.05;

pub(super) fn effect_seconds(graph: &Graph, root: Handle<Node>) -> f32 {
    subtree_seconds(graph, root).unwrap_or(ENDLESS_SECONDS)
}

pub(crate) fn clip_seconds(clip: &SoundBufferResource, pitch: f64) -> Option<f32> {
    let state = clip.state();
    let clip = state.data_ref().filter(|clip| clip.sample_rate() > 0)?;
    positive(Some((clip.duration().as_secs_f64() / pitch.abs()) as f32))
}

fn subtree_seconds(graph: &Graph, handle: Handle<Node>) -> Option<f32> {
    let node = graph.try_get_node(handle).ok()?;
    positive(node.lifetime()).or_else(|| {
        let own = own_seconds(node).map(|seconds| seconds + MARGIN_SECONDS);
        let children = node.children().iter().filter_map(|&child| subtree_seconds(graph, child));
        children.chain(own).reduce(f32::max)
    })
}

fn own_seconds(node: &Node) -> Option<f32> {
    if let Some(particles) = node.cast::<ParticleSystem>() {
        particles.emitters.iter().filter_map(emitter_seconds).reduce(f32::max)
    } else if let Some(player) = node.cast::<AnimationPlayer>() {
        let ending = player.animations().iter().filter(|a| a.is_enabled() && !a.is_loop());
        ending.filter_map(|a| positive(Some(a.length() / a.speed().abs()))).reduce(f32::max)
    } else {
        let sound = node.cast::<Sound>().filter(|sound| !sound.is_looping())?;
        clip_seconds(&sound.buffer()?, sound.pitch())
    }
}

fn emitter_seconds(emitter: &Emitter) -> Option<f32> {
    let life = emitter.life_time_range();
    let seconds = match emitter.max_particles().filter(|_| !emitter.is_particles_resurrects()) {
        Some(count) => count as f32 / emitter.spawn_rate() as f32 + life.start.max(life.end),
        None => ENDLESS_SECONDS,
    };
    positive(Some(seconds))
}
