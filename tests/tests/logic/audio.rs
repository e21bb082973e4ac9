//! Cue events and the sound player.

use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::sound::{Sound, SoundBuffer, Status},
};
use fyrox_impacts::{CueEvent, SurfaceMarker};
use fyrox_impacts_tests::{assert_near, v, World};

/// 0.25 s and 0.6 s long.
const WOOD: [&str; 2] =
    ["data/impacts/sounds/hit_wood_1.wav", "data/impacts/sounds/hit_wood_2.wav"];
const METAL: &str = "data/impacts/sounds/hit_metal_1.wav";

/// Wood where x is below 2, and metal from there to 6.
fn world(voices: u32) -> World {
    let mut world = World::with_registry(&format!(
        r#"(default_surface: "wood", limits: (voices: {voices}),
            surfaces: [(id: "wood", cue: "thud", decals: [Batched(texture: "@/red.png")], lifetime: 1), (id: "metal", base: "wood", cue: "Ping")],
            cues: [
                (id: "thud", clips: {WOOD:?}, gain: 0.4, pitch: (0.8, 1.25), radius: 3),
                (id: "ping", clips: ["@/gone.wav", {METAL:?}], pitch: (0.5, 0.5), bus: "Effects"),
            ])"#
    ));
    world.block(v(-998.0, 0.0, 0.1), v(2000.0, 4.0, 0.2));
    let metal = world.block(v(4.0, 0.0, 0.1), v(4.0, 4.0, 0.2));
    world.graph()[metal.body].add_script(SurfaceMarker::new("metal"));
    world
}

fn sounds(world: &mut World) -> Vec<Sound> {
    world.graph().linear_iter().filter_map(|node| node.cast::<Sound>().cloned()).collect()
}

fn playing(world: &mut World) -> usize {
    sounds(world).iter().filter(|sound| sound.status() == Status::Playing).count()
}

#[test]
fn an_event_carries_the_ids_the_point_and_the_normal() {
    let mut world = world(8);
    let cues = world.rig.impacts.subscribe();
    world.fire_class("Frost", 3.0, 1.0);
    let collider = world.aim(3.0, 1.0).collider.to_base();
    let event = cues.try_recv().unwrap();
    assert_near!(event.point, v(3.0, 1.0, 0.0));
    let (cue, surface, class) = ("Ping".into(), "metal".into(), Some("Frost".into()));
    assert_eq!(event, CueEvent { cue, surface, class, collider, normal: -Vector3::z(), ..event });

    world.run(2.0);
    world.rig.engine.scenes.remove(world.scene);
    world.sync();
    assert!(cues.try_recv().is_err());
}

#[test]
fn without_the_player_no_sound_is_made() {
    let mut world = world(8);
    world.rig.impacts.system().unwrap().set_plays_sound(false);
    assert!(world.fire(0.0, 0.0).cue.is_ok());
    assert!(sounds(&mut world).is_empty());
}

#[test]
fn a_voice_has_the_clip_gain_pitch_bus_and_place_of_its_cue() {
    let mut world = world(8);
    let clips = WOOD.map(|path| Some(world.load::<SoundBuffer>(path)));
    let mut heard = Vec::new();
    for shot in 0..12 {
        let x = -(shot as f32);
        world.fire(x, 1.0);
        world.run(0.1);
        let [voice] = &sounds(&mut world)[..] else { panic!("one voice serves all") };
        assert_eq!(
            (voice.status(), voice.gain(), voice.radius(), voice.audio_bus()),
            (Status::Playing, 0.4, 3.0, "Primary")
        );
        assert!(clips.contains(&voice.buffer()) && (0.8..=1.25).contains(&voice.pitch()));
        assert_near!(voice.global_position(), v(x, 1.0, 0.0));
        heard.push((voice.buffer(), voice.pitch()));
        world.run(0.5);
    }
    assert!(heard.windows(2).all(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1));

    world.fire(3.0, 0.0);
    let voice = sounds(&mut world).remove(0);
    assert_eq!((voice.buffer(), voice.audio_bus()), (Some(world.load(METAL)), "Effects"));
}

#[test]
fn a_voice_is_freed_by_the_length_of_its_clip_at_its_pitch() {
    let mut world = world(8);
    world.fire(3.0, 0.0);
    world.run(1.15);
    assert_eq!(playing(&mut world), 1);
    world.run(0.2);
    assert_eq!((playing(&mut world), world.with(|impacts| impacts.voices_playing())), (0, 0));
}

#[test]
fn ten_pellets_are_one_sound_for_each_surface() {
    let mut world = world(8);
    (0..10).for_each(|pellet| _ = world.mark(pellet as f32 * 0.1, 0.0));
    assert_eq!((world.counts().total(), playing(&mut world)), (10, 1));
    world.run(2.0);
    (0..10).for_each(|pellet| _ = world.mark(1.55 + pellet as f32 * 0.1, 0.0));
    assert_eq!((world.counts().total(), playing(&mut world)), (10, 2));
}

#[test]
fn voices_stay_under_the_cap_and_a_reused_one_starts_over_in_its_new_place() {
    let mut world = world(4);
    (0..200).for_each(|shot| _ = world.fire(shot as f32 * -5.0, 0.0));
    assert_eq!((sounds(&mut world).len(), playing(&mut world)), (4, 4));
    world.run(0.1);
    for sound in world.graph().linear_iter_mut().filter_map(|node| node.cast_mut::<Sound>()) {
        sound.set_playback_time(0.1);
    }
    world.run(0.05);

    world.fire(3.0, 1.0);
    world.run(1.0 / 60.0);
    let (restarted, others): (Vec<_>, Vec<_>) =
        sounds(&mut world).into_iter().partition(|s| s.playback_time() == 0.0);
    assert_eq!((restarted.len(), others.len()), (1, 3));
    assert_near!(restarted[0].global_position(), v(3.0, 1.0, 0.0));
}

#[test]
fn a_deleted_voice_is_replaced() {
    let mut world = world(1);
    world.fire(0.0, 0.0);
    let voice = sounds(&mut world)[0].handle();
    world.graph().remove_node(voice);
    world.fire(3.0, 0.0);
    assert_eq!(playing(&mut world), 1);
}
