//! What users have stored with a released version must open whole. The files are never made anew.

use fyrox::graph::SceneGraph;
use fyrox_impacts::{
    DecalEntry, DecalKind, Fading, Footsteps, PooledEffect, PooledHitDecal, RegistryData, Stage,
    SurfaceMarker,
};
use fyrox_impacts_tests::{assert_near, scratch, v, World};
use std::{fs, path::Path};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/1");

/// A world whose folder holds the fixtures.
fn world() -> World {
    let folder = scratch::folder();
    for entry in fs::read_dir(FIXTURES).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    let mut world = World::new(Some(Default::default()), folder);
    world.use_plain("limits: (decals: (decal_limit: 3, weathered_limit: 1)),", "");
    world
}

#[test]
fn the_registry_keeps_every_field() {
    let text = fs::read_to_string(Path::new(FIXTURES).join("all.surfaces")).unwrap();
    let data = RegistryData::parse(&text).unwrap();
    let written = data.to_text().unwrap();
    let mut rest = written.lines();
    for line in text.lines().filter(|line| !line.contains("version")) {
        assert!(rest.any(|kept| kept == line), "{line} is lost");
    }
    let folded = data.fold(&data.surfaces[1], Some("slug"));
    let [DecalEntry::Batched(look), DecalEntry::Prefab(_)] = folded.decals else {
        panic!("{folded:?}");
    };
    assert_eq!((look.fading, look.sheet), (Fading::Erode, Some((2, 1))));
    assert_eq!((folded.settings.size, folded.settings.size_multiplier), (Some(0.2), 2.0));
}

#[test]
fn the_scene_keeps_every_script() {
    let mut world = world();
    world.load_game("@/scripts.rgs");
    let node = world.graph().find_by_name_from_root("Scripts").unwrap().1;
    let marker = node.try_get_script::<SurfaceMarker>().unwrap();
    assert_eq!((marker.surface.as_str(), *marker.allow_decals), ("brick", false));
    let decal = node.try_get_script::<PooledHitDecal>().unwrap();
    assert_eq!((*decal.size, *decal.lifetime, *decal.pooled), (Some(0.3), Some(7.0), false));
    let effect = node.try_get_script::<PooledEffect>().unwrap();
    assert_eq!((*effect.duration, *effect.world_gravity, *effect.pooled), (Some(2.0), true, false));
    let steps = node.try_get_script::<Footsteps>().unwrap();
    let fields = [*steps.stride, *steps.stance, *steps.ground_clearance, *steps.size_factor];
    assert_eq!(fields, [1.0, 0.5, 0.25, 2.0]);
}

#[test]
fn the_saved_game_keeps_every_decal() {
    use Stage::*;
    let mut world = world();
    world.load_game("@/game.rgs");
    let decals = world.decals();
    let stages: Vec<_> = decals.iter().map(|decal| decal.stage).collect();
    assert_eq!(stages, [Active, Fading, Weathered, Active, Active, Active]);
    assert_eq!(decals[0].kind, DecalKind::Footprint);
    assert_near!(decals[2].alpha, 0.5);
    assert_near!(decals[3].position, v(0.0, 1.0, 0.0));

    world.sync();
    world.settle();
    let ids = world.with(|impacts| impacts.decal_ids());
    assert_near!(world.area(ids[3]), 0.04);
    assert!(world.triangles(ids[4]).is_empty() && world.pool("@/mark.rgs").in_use == 1);
    assert!(!world.triangles(ids[5]).is_empty() && world.problems().is_empty());
    world.with(|impacts| impacts.tick(58.5));
    assert_near!(world.alpha(ids[3]).unwrap(), 0.125, 0.01);
}
