use crate::{decal_names, ids, marker, name_of};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    graph::SceneGraph,
    gui::{
        check_box::CheckBox,
        color::{ColorField, ColorFieldMessage},
        dropdown_list::DropdownList,
        file_browser::{FileSelector, FileSelectorMessage},
        message::KeyCode,
        widget::WidgetMessage,
    },
};
use fyrox_impacts::{
    Budget, DecalEntry, Drying, Fading, Finish, Foot, Look, RegistryData, Setting, Space, Spin,
    SurfaceClass, Tint, Wrap,
};
use fyrox_impacts_tests::Desk;
use fyroxed_base::asset::{
    item::AssetItemMessage,
    selector::{AssetSelectorMessage, AssetSelectorWindow},
};
use std::{fs, path::Path};

const TWO: &str = r#"(default_surface: "stone", surfaces: [
    (id: "stone", size: 0.25, decals: [Batched(texture: "@/textures/holes.png")]),
    (id: "brick", base: "stone"),
])"#;

fn second(data: RegistryData) -> SurfaceClass {
    data.surfaces[1].clone()
}

fn open(registry: &str) -> Desk {
    let desk = Desk::with_registry(registry);
    desk.open_window("Surfaces");
    desk
}

fn tick(desk: &Desk, field: &str) {
    desk.click_at(desk.reach(desk.part::<CheckBox>(field, 0)));
}

fn name_new_registry(desk: &Desk, path: &'static str) {
    desk.click("New registry...");
    desk.ui(move |ui| {
        let (dialog, _) = fyrox::graph::SceneGraph::find_from_root(ui, &mut |widget| {
            widget.cast::<FileSelector>().is_some() && widget.visibility()
        })
        .unwrap();
        ui.post(dialog, FileSelectorMessage::Commit(path.into()));
        ui.send(dialog, fyrox::gui::window::WindowMessage::Close);
    });
    desk.steps(4);
}

#[test]
fn a_registry_is_made_from_nothing_and_never_over_another() {
    let desk = Desk::prepared(|| fs::remove_file(Desk::REGISTRY).unwrap());
    desk.open_window("Surfaces");
    desk.see("Surfaces", "no surface registry yet");
    name_new_registry(&desk, Desk::REGISTRY);
    desk.saved(|data| data, RegistryData::default());

    desk.enter("new surface", " stone ");
    desk.enter("new surface", "кирпич \"red\"");
    desk.saved(ids, ["stone", "кирпич \"red\""]);
    desk.saved(
        |data| (data.default_surface.clone(), second(data).base),
        (Some("stone".into()), Some("stone".into())),
    );

    name_new_registry(&desk, Desk::REGISTRY);
    desk.see("notices", "exists");
    desk.saved(|data| data.surfaces.len(), 2);
    name_new_registry(&desk, "data/other");
    desk.see("registry", "data/other.surfaces");
    assert!(Path::new("data/other.surfaces.meta").is_file());
}

#[test]
fn clicking_a_registry_in_the_asset_browser_opens_it() {
    let desk = Desk::prepared(|| fs::write("data/newer.surfaces", TWO).unwrap());
    let item = desk.asset_item(Desk::REGISTRY);
    desk.ui(move |ui| ui.send(item, AssetItemMessage::Select(true)));
    desk.see("Surfaces > surface list", "flesh");
    desk.choose("registry", "data/newer.surfaces");
    assert_eq!(desk.text("surface list"), "stone | default | brick");
}

#[test]
fn the_list_is_searched_and_rearranged_and_each_step_is_undone_and_redone() {
    let desk = open(TWO);
    let typed = fs::read(Desk::REGISTRY).unwrap();
    desk.click("surface brick");
    desk.click("Duplicate");
    desk.saved(ids, ["stone", "brick", "brick copy"]);
    desk.click("Up");
    desk.click("Up");
    desk.click("Down");
    desk.saved(ids, ["stone", "brick copy", "brick"]);
    desk.click("Set default");
    desk.saved(|data| data.default_surface.unwrap(), "brick copy");
    desk.click("surface stone");
    desk.click("Surfaces > Delete");
    desk.saved(|data| second(data).base, None);
    assert_eq!(desk.text("surface list"), "brick copy | default | brick");
    let edited = fs::read(Desk::REGISTRY).unwrap();

    (0..6).for_each(|_| desk.press(KeyCode::KeyZ, true));
    desk.wait_until(|_| fs::read(Desk::REGISTRY).unwrap(), typed);
    assert_eq!(desk.text("surface list"), "stone | default | brick");
    (0..6).for_each(|_| desk.click("Surfaces > Redo"));
    desk.wait_until(|_| fs::read(Desk::REGISTRY).unwrap(), edited);

    desk.type_over("Surfaces > search", 0, "COPY");
    assert_eq!(desk.text("surface list"), "brick copy | default");
    assert!(desk.with(|editor| editor
        .scenes
        .current_scene_entry_ref()
        .command_stack
        .commands
        .is_empty()));
}

#[test]
fn every_field_of_a_surface_is_editable_and_inherited_ones_say_so() {
    let desk = open(TWO);
    desk.click("surface brick");
    assert_eq!(desk.text("size"), "Size, m | 0.250 | inherited");
    desk.enter("size", "0.5");
    assert_eq!(desk.text("size"), "Size, m | 0.500 | Reset");
    desk.saved(|data| second(data).size, Some(0.5));
    desk.click("size.reset");
    assert_eq!(desk.text("size"), "Size, m | 0.250 | inherited");

    desk.enter("scale", "2");
    desk.choose("spin", "Fixed");
    desk.enter("allowed_edge_overlap", "0.1");
    desk.choose("space", "The world");
    desk.choose("wrap", "Always");
    tick(&desk, "stack_limit");
    tick(&desk, "lifetime");
    desk.enter("lifetime", "12");
    tick(&desk, "weathering");
    desk.enter("initial_pool_size", "3");
    desk.enter("keywords", "tile, clay");
    desk.enter("tags", "Wall");
    desk.enter("meshes", "Wall, north");
    desk.enter("aliases", "masonry");
    desk.drop_on("folders", "data/range");
    desk.drop_on("assets", "data/range/planks.png");
    desk.click("keywords > tile  ×");
    desk.click("decals > None");
    desk.enter("cue", "thud");
    desk.choose("base", "(none)");
    let expected = SurfaceClass {
        scale: Some((2.0, 2.0)),
        spin: Some(Spin::Fixed),
        allowed_edge_overlap: Some(0.1),
        space: Some(Space::World),
        wrap: Some(Wrap::Always),
        stack_limit: Setting::Set(4),
        lifetime: Setting::Set(12.0),
        weathering: Some(false),
        initial_pool_size: Some(3),
        keywords: vec!["clay".into()],
        tags: vec!["Wall".into()],
        meshes: vec!["Wall, north".into()],
        aliases: vec!["masonry".into()],
        folders: vec!["data/range".into()],
        decals: Setting::None,
        cue: Setting::Set("thud".into()),
        ..SurfaceClass::new("brick")
    };
    desk.saved(|data| SurfaceClass { assets: Vec::new(), ..second(data) }, expected);
    desk.saved(|data| second(data).assets.iter().map(name_of).collect::<Vec<_>>(), ["planks.png"]);
}

#[test]
fn nothing_invalid_can_be_entered() {
    let desk = open(TWO);
    desk.enter("size", "5000");
    desk.enter("scale", "3");
    desk.type_over("scale", 1, "0.5");
    desk.press(KeyCode::Enter, false);
    desk.enter("allowed_edge_overlap", "-1");
    let numbers = |data: RegistryData| {
        (data.surfaces[0].size, data.surfaces[0].scale, data.surfaces[0].allowed_edge_overlap)
    };
    desk.saved(numbers, (Some(100.0), Some((0.5, 0.5)), Some(0.0)));
    let before = fs::read(Desk::REGISTRY).unwrap();

    desk.enter("size", "NaN");
    assert_eq!(desk.text("size"), "Size, m | 100.000 | Reset");
    desk.choose("base", "brick");
    desk.see("notices", "cycle");
    assert_eq!(desk.text("base"), "Base | (none)");
    desk.enter("id", "BRICK");
    desk.see("notices", "duplicate");
    desk.enter("id", "  ");
    desk.see("notices", "an id is needed");
    assert_eq!(desk.text("id"), "Id | stone");
    desk.drop_on("effect", "@/textures/holes.png");
    desk.see("notices", "holes.png is not a prefab");
    assert_eq!(fs::read(Desk::REGISTRY).unwrap(), before);
}

#[test]
fn dropped_assets_become_decals_effects_and_cues() {
    let desk = open(TWO);
    for asset in [
        "textures/wounds.png",
        "prefabs/plasma_mark.rgs",
        "prefabs/sparks.rgs",
        "sounds/blast_1.wav",
    ] {
        desk.drop_on("surface brick", &format!("@/{asset}"));
    }
    desk.drop_on("cue", "@/sounds/blast_2.wav");
    desk.saved(|data| decal_names(&second(data).decals), ["wounds.png", "plasma_mark.rgs"]);
    desk.saved(|data| second(data).effect.get().map(name_of), Some("sparks.rgs".to_owned()));
    desk.saved(|data| second(data).cue, Setting::Set("brick".to_owned()));
    desk.saved(
        |data| data.cues[0].clips.iter().map(name_of).collect::<Vec<_>>(),
        ["blast_1.wav", "blast_2.wav"],
    );

    desk.click("decals[1]");
    desk.click("decals > Remove");
    desk.see("decals[0].normal", "wounds_normal.png");
    let swatch = desk.part::<ColorField>("decals[0].tint", 0);
    desk.ui(move |ui| ui.send(swatch, ColorFieldMessage::Color(Color::RED)));
    desk.steps(4);
    tick(&desk, "decals[0].tint_to");
    tick(&desk, "decals[0].finish");
    desk.enter("decals[0].finish", "0.25");
    desk.click("decals[0].normal > remove");
    desk.click("decals[0].texture > ...");
    desk.with(|editor| {
        let texture =
            editor.engine.resource_manager.request_untyped("data/impacts/textures/burns.png");
        let ui = editor.engine.user_interfaces.first();
        let is_dialog =
            &mut |widget: &fyrox::gui::UiNode| widget.cast::<AssetSelectorWindow>().is_some();
        let (dialog, _) = fyrox::graph::SceneGraph::find_from_root(ui, is_dialog).unwrap();
        ui.post(dialog, AssetSelectorMessage::Select(texture));
    });
    let look = |data| match second(data).decals.get().map(Vec::as_slice) {
        Some([DecalEntry::Batched(l)]) => {
            Some((name_of(&l.texture), l.normal.is_some(), l.tint, l.tint_to, l.finish))
        }
        _ => None,
    };
    let (red, finish) = (Tint(Color::RED), Finish { metallic: 0.0, roughness: 0.25 });
    desk.saved(look, Some(("burns.png".to_owned(), false, red, Some(red), Some(finish))));
}

#[test]
fn every_map_and_every_kind_of_ageing_is_editable() {
    let desk = open(TWO);
    desk.drop_on("decals", "@/textures/metal_holes.png");
    desk.see("decals[1].roughness", "metal_holes_roughness.png");
    desk.click("decals[1].texture > remove");
    for field in ["sheet", "glow", "drying", "draw_distance"] {
        tick(&desk, &format!("decals[1].{field}"));
    }
    desk.enter("decals[1].sheet", "3");
    desk.drop_on("decals[1].glow.map", "@/textures/burns_glow.png");
    desk.enter("decals[1].glow.cooling", "7");
    desk.enter("decals[1].drying", "9");
    desk.enter("decals[1].drying.roughness", "0.5");
    desk.choose("decals[1].fading", "Erodes from its edges");
    desk.enter("decals[1].draw_distance", "25");
    let look = |data: RegistryData| match data.surfaces[0].decals.get().and_then(|list| list.get(1))
    {
        Some(DecalEntry::Batched(look)) => look.clone(),
        _ => Look::default(),
    };
    let drying = Drying { seconds: 9.0, roughness: 0.5, ..Drying::default() };
    desk.saved(
        |data| look(data).textures().map(|(_, map)| name_of(map)).collect::<Vec<_>>(),
        [
            "metal_holes_normal.png",
            "metal_holes_roughness.png",
            "metal_holes_metallic.png",
            "burns_glow.png",
        ],
    );
    desk.saved(
        |data| {
            let Look { sheet, glow, drying, fading, draw_distance, .. } = look(data);
            (sheet, glow.and_then(|glow| glow.cooling), drying, fading, draw_distance)
        },
        (Some((3, 2)), Some(7.0), Some(drying), Fading::Erode, Some(25.0)),
    );
}

#[test]
fn the_starter_pack_is_created_in_an_empty_project_and_overwrites_nothing() {
    const OWN: &str = "data/impacts/sounds/splash_1.wav";
    let desk = Desk::prepared(|| {
        let other = fs::read("data/impacts/sounds/blast_1.wav").unwrap();
        fs::remove_dir_all("data/impacts").unwrap();
        fs::create_dir_all("data/impacts/sounds").unwrap();
        fs::write(OWN, other).unwrap();
    });
    let own = fs::read(OWN).unwrap();
    desk.open_window("Surfaces");
    desk.click("Create starter pack");
    desk.see("surface list", "fabric");
    desk.click("Preview...");
    desk.see("stages", "Active 12 / 4000");
    desk.enter("new surface", "brick");
    desk.saved(|data| data.surfaces.len(), 11);
    desk.click("Create starter pack");
    desk.see("notices", "Added 0 files");
    desk.saved(|data| data.surfaces.len(), 11);
    assert_eq!(
        (desk.text("Problems"), fs::read(OWN).unwrap() == own),
        ("Problems".to_owned(), true)
    );
}

#[test]
fn budgets_and_cues_are_editable() {
    let desk = open(r#"(surfaces: [(id: "stone", cue: "chip")], cues: [(id: "chip")])"#);
    desk.click("Surfaces > Settings");
    desk.choose("default_surface", "stone");
    tick(&desk, "fallback_allows_decals");
    desk.choose("mirrored_foot", "Right");
    tick(&desk, "decals.hard_cap");
    let numbers = [
        "decals.decal_limit",
        "decals.weathered_limit",
        "decals.hard_cap",
        "footprints.decal_limit",
    ];
    for (number, field) in
        numbers.into_iter().chain(["fade_speed", "effects", "voices", "per_character"]).enumerate()
    {
        desk.enter(field, &(number + 1).to_string());
    }
    let limits = fyrox_impacts::Limits {
        decals: Budget { hard_cap: Some(3), ..Budget::new(1, 2) },
        footprints: Budget::new(4, 20),
        per_character: 8,
        fade_speed: 5.0,
        effects: 6,
        voices: 7,
    };
    let top =
        |d: RegistryData| (d.default_surface, d.fallback_allows_decals, d.mirrored_foot, d.limits);
    desk.saved(top, (Some("stone".to_owned()), false, Some(Foot::Right), limits));

    desk.click("Surfaces > Cues");
    for (field, text) in
        [("id", "crack"), ("gain", "0.5"), ("pitch", "1.5"), ("radius", "9"), ("bus", "Far")]
    {
        desk.enter(field, text);
    }
    desk.drop_on("clips", "@/sounds/blast_1.wav");
    desk.drop_on("clips", "@/sounds/blast_2.wav");
    desk.click("clips[0] > remove");
    let cue = |data: RegistryData| {
        let cue = data.cues[0].clone();
        (
            cue.gain,
            cue.pitch,
            cue.radius,
            cue.bus,
            cue.clips.iter().map(name_of).collect::<String>(),
        )
    };
    desk.saved(cue, (0.5, (1.5, 1.5), 9.0, "Far".to_owned(), "blast_2.wav".to_owned()));
    desk.saved(|data| data.surfaces[0].cue.clone(), Setting::Set("crack".to_owned()));
    desk.enter("new cue", "thud");
    desk.click("cue crack");
    desk.click("Surfaces > Delete");
    desk.saved(|data| data.cues.into_iter().map(|cue| cue.id).collect::<Vec<_>>(), ["thud"]);
}

#[test]
fn a_rename_carries_bases_and_markers_and_the_old_id_still_resolves() {
    let desk = open(
        r#"(default_surface: "metal", surfaces: [(id: "metal"), (id: "tin", base: "METAL")])"#,
    );
    desk.enter("id", "steel");
    desk.saved(
        |data| (data.default_surface.clone(), second(data).base),
        (Some("steel".into()), Some("steel".into())),
    );
    desk.saved(|data| data.surface("metal").unwrap().id.clone(), "steel");
    assert_eq!(marker(&desk, "Marked Wall").unwrap(), "steel");
    assert_eq!(marker(&desk, "No-Decal Wall").unwrap(), "concrete");
    assert!(desk.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes));

    desk.press(KeyCode::KeyZ, true);
    desk.saved(ids, ["metal", "tin"]);
    assert_eq!(marker(&desk, "Marked Wall").unwrap(), "metal");
    desk.press(KeyCode::KeyY, true);
    assert_eq!(marker(&desk, "Head").unwrap(), "steel");
}

#[test]
fn a_long_list_scrolls_to_its_new_surface() {
    let surfaces: String = (0..300).map(|n| format!("(id: \"s{n}\"),")).collect();
    let desk = open(&format!("(surfaces: [{surfaces}])"));
    assert_eq!(desk.try_find("surface s299"), None);
    desk.enter("new surface", "last");
    desk.click("surface s299");
    assert_eq!(desk.text("id"), "Id | s299");
}

#[test]
fn a_long_dropdown_opens_whole_and_on_the_screen() {
    let surfaces: String = (0..40).map(|n| format!("(id: \"s{n}\"),")).collect();
    let desk =
        Desk::with_registry(&format!("(surfaces: [(id: \"own\", base: \"s7\"), {surfaces}])"));
    desk.open_window("Surfaces");
    desk.see("base", "s7");
    let dropdown = desk.part::<DropdownList>("base", 0);
    desk.ui(|ui| {
        ui.send(
            ui.find_by_name_from_root("Surfaces").unwrap().0,
            WidgetMessage::DesiredPosition(Vector2::new(190.0, 560.0)),
        )
    });
    desk.steps(2);
    desk.click_at(desk.reach(dropdown));
    let (popup, second) = desk.ui(move |ui| {
        let dropdown = ui.try_get_of_type::<DropdownList>(dropdown).unwrap();
        (ui[*dropdown.popup].screen_bounds(), dropdown.items[2])
    });
    assert!(popup.h() > 150.0 && popup.right_bottom_corner().y <= 768.0, "{popup:?}");
    desk.click_at(desk.reach(second));
    desk.saved(|data| data.surfaces[0].base.clone(), Some("s0".to_owned()));
    desk.click("Undo");
    desk.see("base", "s7");
    assert_eq!(desk.options("base").len(), 42);
}

#[test]
fn the_editor_fills_a_screen_that_grows_while_a_window_changes() {
    let desk = Desk::starter();
    desk.open_window("Surfaces");
    desk.type_over("Surfaces > search", 0, "");
    for step in 1..8 {
        let size = Vector2::new(1366.0, 768.0).add_scalar(step as f32 * 10.0);
        desk.type_text("x");
        desk.steps(step % 3);
        desk.ui(move |ui| ui.set_screen_size(size));
        desk.steps(4);
        assert_eq!(desk.ui(|ui| ui.node(ui.root()).clip_bounds().size), size);
    }
}
