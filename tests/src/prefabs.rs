//! Prefabs made the way that Fyrox games make them, with none of our scripts.

use crate::{surface, v, World};
use fyrox::{
    core::{
        algebra::Matrix4,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    resource::texture::Texture,
    scene::{
        animation::prelude::*,
        base::BaseBuilder,
        decal::DecalBuilder,
        graph::Graph,
        light::{point::PointLightBuilder, BaseLightBuilder},
        mesh::{surface::SurfaceData, vertex::StaticVertex, MeshBuilder},
        node::Node,
        particle_system::{
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
            ParticleSystemBuilder,
        },
        sound::{SoundBuilder, Status},
        Scene,
    },
};

pub const PARTICLES: u32 = 12;

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

/// The node of an instance with this name.
pub fn part(graph: &Graph, root: Handle<Node>, name: &str) -> Handle<Node> {
    graph.find_by_name(root, name).expect("the instance has the node").0
}

/// A root over a `Decal` called "Mark", 0.4 m wide, 0.2 m high and 0.1 m deep.
pub fn stock_decal(world: &World, texture: &str) -> Scene {
    let mut scene = Scene::new();
    let texture = world.load::<Texture>(texture);
    let decal =
        DecalBuilder::new(named("Mark")).with_diffuse_texture(texture).build(&mut scene.graph);
    scene.graph[decal].set_scale(v(0.4, 0.1, 0.2));
    scene
}

/// A root over a quad mesh called "Mark", 0.4 m wide and 0.2 m high.
pub fn quad(world: &World, texture: &str) -> Scene {
    let mut scene = Scene::new();
    let mut data = SurfaceData::make_quad(&Matrix4::new_nonuniform_scaling(&v(0.4, 0.2, 1.0)));
    // The engine's own quad shows its picture upside down.
    for vertex in data.vertex_buffer.modify().cast_data_mut::<StaticVertex>().unwrap() {
        vertex.tex_coord.y = 1.0 - vertex.tex_coord.y;
    }
    let surface = surface(data);
    surface.material().data_ref().bind("diffuseTexture", world.load::<Texture>(texture));
    MeshBuilder::new(named("Mark")).with_surfaces(vec![surface]).build(&mut scene.graph);
    scene
}

/// A root over a one-shot particle system called "Particles", which is done within half a second.
pub fn burst() -> Scene {
    let mut scene = Scene::new();
    let emitter = BaseEmitterBuilder::new()
        .with_max_particles(PARTICLES)
        .with_spawn_rate(1000)
        .with_lifetime_range(0.3..0.4)
        .resurrect_particles(false);
    let emitters = vec![SphereEmitterBuilder::new(emitter).build()];
    ParticleSystemBuilder::new(named("Particles")).with_emitters(emitters).build(&mut scene.graph);
    scene
}

/// Four nodes: a root that lives for a second, over particles, a "Light" and a `play_once` "Sound".
pub fn four_node_effect(world: &World) -> Scene {
    let mut scene = burst();
    let graph = &mut scene.graph;
    let root = graph.get_root();
    graph[root].set_lifetime(Some(1.0));
    PointLightBuilder::new(BaseLightBuilder::new(named("Light"))).build(graph);
    SoundBuilder::new(named("Sound"))
        .with_buffer(Some(world.load("data/impacts/sounds/hit_wood_1.wav")))
        .with_status(Status::Playing)
        .with_play_once(true)
        .build(graph);
    scene
}

/// The four-node effect with an "Animation" that lifts its light by a metre in half a second.
pub fn animated_effect(world: &World) -> Scene {
    let mut scene = four_node_effect(world);
    let graph = &mut scene.graph;
    let mut track = Track::new_position();
    let keys =
        [(0.0, 0.0), (0.5, 1.0)].map(|(time, y)| CurveKey::new(time, y, CurveKeyKind::Linear));
    track.data_container_mut().curves_mut()[1] = Curve::from(keys.to_vec());
    let mut animation = Animation::default();
    animation
        .add_track_with_binding(TrackBinding::new(part(graph, graph.get_root(), "Light")), track);
    animation.fit_length_to_content();
    animation.set_loop(false);
    let mut animations = AnimationContainer::new();
    animations.add(animation);
    AnimationPlayerBuilder::new(named("Animation")).with_animations(animations).build(graph);
    scene
}
