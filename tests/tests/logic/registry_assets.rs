//! The registry as a resource, and the assets that it names.

use fyrox::{core::futures::executor::block_on, scene::Scene};
use fyrox_impacts::{Hit, ImpactPlugin, Skip};
use fyrox_impacts_tests::{logs::Logs, World};
use std::{fs, time::Duration};

/// The same folder in a new engine, as after a restart.
fn restart(world: World, registry: &str) -> World {
    let mut world = World::new(Some(ImpactPlugin::default()), world.folder().to_owned());
    world.open_registry(registry);
    world.wall();
    world
}

#[test]
fn a_broken_file_is_logged_once_with_its_name_line_and_field() {
    let (mut world, logs) = (World::empty(), Logs::listen());
    let path = world.write("@/broken.surfaces", "(\nsurfaces: [(id: \"a\",\nsize: NaN)])");
    world.open_registry(&path);
    world.wall();
    assert_eq!(world.fire(0.0, 0.0), Skip::NoRegistry.into());

    let expected = format!("{path}:3: surfaces[0].size: NaN is outside 0.001 to 100");
    assert_eq!(world.rig.impacts.system().unwrap().registry_error(), Some(&*expected));
    assert_eq!(logs.count(&expected), 1);
}

#[test]
fn a_registry_path_that_leads_nowhere_is_an_error_not_a_panic() {
    let mut world = World::empty();
    for path in ["@/absent.surfaces", "../outside.surfaces", "@/red.png", ""] {
        world.open_registry(&world.path(path));
        let system = world.rig.impacts.system().unwrap();
        assert!(system.registry_error().unwrap().contains(&world.path(path)), "{path}");
    }
}

#[test]
fn a_missing_texture_is_reported_once_and_costs_only_its_own_decal() {
    let logs = Logs::listen();
    let mut world = World::plain(
        r#"decals: [Batched(texture: "@/gone.png"), Batched(texture: "@/red.png", normal: "@/gone.png")], cue: "tick",
           overrides: [(class: "slug", decals: [Batched(texture: "@/gone.png")])]"#,
    );
    world.wall();
    for _ in 0..20 {
        assert_eq!(world.mark(0.0, 0.0).variant, 1);
        let slug = world.fire_class("slug", 0.0, 0.0);
        assert_eq!((slug.decal, slug.cue.as_deref()), (Err(Skip::MissingAsset), Ok("tick")));
        world.run(0.1);
    }
    assert_eq!(logs.count(&world.path("@/gone.png")), 1);
}

#[test]
fn every_kind_of_unusable_entry_is_skipped_and_reported() {
    let mut world = World::empty();
    world.save_scene("@/blank.rgs", &mut Scene::new());
    world.write("@/corrupt.png", "not a picture");
    let entries = [
        r#"Batched(texture: "")"#,
        r#"Batched(texture: "../up.png")"#,
        r#"Batched(texture: "@/corrupt.png")"#,
        r#"Batched(texture: "@/notes.txt")"#,
        r#"Prefab("@/green.png")"#,
        r#"Prefab("@/absent.rgs")"#,
        r#"Prefab("@/blank.rgs")"#,
        r#"Batched(texture: "@/red.png")"#,
    ];
    world.use_plain("", &format!(r#"decals: [{}], effect: "@/absent.rgs""#, entries.join(",")));
    world.wall();
    for _ in 0..10 {
        let report = world.fire(0.0, 0.0);
        assert_eq!((report.decal.unwrap().variant, report.effect), (7, Err(Skip::MissingAsset)));
    }
    assert_eq!(world.problems().len(), 7, "{:#?}", world.problems());
}

#[test]
fn paths_can_be_typed_the_windows_way() {
    let mut world = World::empty();
    let typed =
        format!(r#"decals: [Batched(texture: ".\\{}\\red.png")]"#, world.folder().display());
    world.use_plain("", &typed);
    world.wall();
    assert!(world.fire(0.0, 0.0).decal.is_ok());
}

#[test]
fn a_saved_registry_finds_an_asset_that_has_moved_unless_its_path_is_retyped() {
    let mut world = World::empty();
    world.save_picture("@/wide.png", &image::RgbaImage::new(8, 4));
    world.resources().update_or_load_registry();
    let path = world.use_registry(r#"(default_surface: "s", surfaces: [(id: "s", decals: [Batched(texture: "@/wide.png")])])"#);
    world.rig.impacts.system().unwrap().registry().unwrap().save(path.as_ref()).unwrap();
    block_on(world.resources().move_resource_by_path(
        world.path("@/wide.png"),
        world.path("@/moved.png"),
        false,
    ))
    .unwrap();

    let mut world = restart(world, &path);
    let decal = world.mark(0.0, 0.0);
    world.drawn(&decal).assert_sides(0.1, 0.05);
    world.rig.impacts.system().unwrap().registry().unwrap().save(path.as_ref()).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("/moved.png#"), "{saved}");

    fs::write(&path, saved.replace("moved.png", "red.png")).unwrap();
    let mut world = restart(world, &path);
    let decal = world.mark(0.0, 0.0);
    world.drawn(&decal).assert_sides(0.1, 0.1);
}

#[test]
fn a_reload_applies_to_the_next_hit_and_keeps_the_decals() {
    let mut world = World::plain("size: 0.2");
    world.wall();
    let old = world.mark(0.0, 0.0);
    let path = world.path("@/1.surfaces");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("0.2", "0.4")).unwrap();
    let registry = world.rig.impacts.system().unwrap().registry().unwrap();
    world.resources().state().reload_resource(registry.clone().into_untyped());
    let is_reloaded = |_: &_| {
        std::thread::sleep(Duration::from_millis(5));
        registry.data_ref().surfaces[0].size == Some(0.4)
    };
    (0..4000).find(is_reloaded).expect("the registry reloads");

    assert_eq!(world.mark(0.0, 0.0).size, 0.4);
    world.drawn(&old).assert_sides(0.2, 0.2);
}

/// A wall, and a large file that has been read again but not ticked. Sizes go from 0.2 to 0.4.
fn with_large_reload() -> World {
    let text = |size: f32| {
        let look = r#"decals: [Batched(texture: "@/red.png")]"#;
        let surfaces: String =
            (0..600).map(|n| format!("(id: \"s{n}\", size: {size}, {look}),")).collect();
        format!("(default_surface: \"s{}\", surfaces: [{surfaces}])", size * 10.0)
    };
    let mut world = World::empty();
    world.use_registry(&text(0.2));
    world.wall();
    let registry = world.rig.impacts.system().unwrap().registry().unwrap();
    world.write("@/1.surfaces", text(0.4).replace("@/", &world.path("@/")));
    world.resources().state().reload_resource(registry.clone().into_untyped());
    let is_reloaded = |_: &_| {
        std::thread::sleep(Duration::from_millis(5));
        registry.data_ref().surfaces[0].size == Some(0.4)
    };
    (0..4000).find(is_reloaded).expect("the registry reloads");
    world
}

#[test]
fn a_large_reload_takes_over_whole_within_a_few_ticks() {
    let mut world = with_large_reload();
    let target = world.aim(0.0, 0.0);
    let tick = |_| {
        world.with(|impacts| impacts.tick(0.01));
        ["s0", "s599"].map(|id| world.hit(Hit::from(&target).surface(id)).decal.unwrap().size)
    };
    let mut sizes: Vec<_> = (0..10).map(tick).collect();
    sizes.dedup();
    assert_eq!(sizes, [[0.2; 2], [0.4; 2]]);
}

#[test]
fn a_large_reload_does_not_wait_for_ticks_that_no_scene_gets() {
    let world = with_large_reload();
    let graph = &world.rig.engine.scenes[world.scene].graph;
    let parts = world.rig.impacts.system().unwrap().scan(graph).unwrap();
    assert_eq!(&*parts[0].resolution.as_ref().unwrap().surface, "s4");

    let mut world = with_large_reload();
    let no_scenes = &mut World::empty().rig.engine.scenes;
    no_scenes.clear();
    world.rig.impacts.system().unwrap().tick(no_scenes, 0.01);
    assert_eq!(world.mark(0.0, 0.0).size, 0.4);
}

#[test]
fn a_texture_past_the_limit_is_refused_with_its_size() {
    let mut world = World::empty();
    world.save_picture("@/wide.png", &image::RgbaImage::new(16_385, 1));
    world.use_plain("", r#"decals: [Batched(texture: "@/wide.png")]"#);
    world.wall();
    assert_eq!(world.fire(0.0, 0.0).decal, Err(Skip::MissingAsset));
    let registry = world.rig.registry().unwrap();
    let audited = fyrox::core::futures::executor::block_on(registry.problems(world.resources()));
    for message in [&world.problems()[0], &audited[0].message] {
        assert!(message.contains("16385 by 1 texels, over the limit of 16384"), "{message}");
    }
}

#[test]
fn ids_match_in_any_case_with_stray_spaces_and_in_any_script() {
    let mut world = World::empty();
    world.save_picture("@/дыра é.png", &image::RgbaImage::new(4, 4));
    world.use_registry(
        r#"(default_surface: " MÉTAL", surfaces: [ // The plates.
            (id: "Бетон ", keywords: [" СТЕНА "], cue: " Thud", decals: [Batched(texture: " @/дыра é.png ")],
                overrides: [(class: " BULLET ", size_multiplier: 2)]),
            (id: "métal", base: "бетон")])"#,
    );
    let wall = world.wall();
    for (name, surface) in [("Plate", "métal"), ("стена_1", "Бетон")] {
        world.graph()[wall.mesh].set_name(name);
        let report = world.fire(0.0, 0.0);
        assert_eq!((&*report.surface.unwrap().surface, &*report.cue.unwrap()), (surface, "Thud"));
        assert_eq!(report.decal.unwrap().size, 0.2);
    }
}
