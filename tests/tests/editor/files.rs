//! Nothing is lost.

use crate::{ids, send};
use executor::rig::Rig;
use fyrox::{
    core::{futures::executor::block_on, watcher::FileSystemWatcher},
    graph::SceneGraph,
    gui::{dock::Tile, message::KeyCode, window::Window},
    scene::Scene,
};
use fyrox_impacts::{ImpactPlugin, RegistryData};
use fyrox_impacts_tests::Desk;
use fyroxed_base::message::Message;
use std::{fs, path::Path, time::Duration};

const ONE: &str = r#"(surfaces: [(id: "stone")])"#;
const OTHER: &str = r#"(surfaces: [(id: "from outside")])"#;
const SET_ASIDE: &str = "data/impacts/default.unsaved-1.surfaces";

fn open(registry: &str) -> Desk {
    let desk = Desk::with_registry(registry);
    desk.open_window("Surfaces");
    desk.find("surface list");
    desk
}

fn text() -> String {
    fs::read_to_string(Desk::REGISTRY).unwrap()
}

fn set_read_only(is_read_only: bool) {
    let mut permissions = fs::metadata(Desk::REGISTRY).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(Desk::REGISTRY, permissions).unwrap();
}

#[test]
fn comments_stay_with_what_they_are_about() {
    let typed = "\u{feff}// Top.\r\n(surfaces: [\r\n\
        // About stone.\r\n\
        (id: \"stone\", tags: [\"a // b\", r#\"c\" /* d\"#],\r\n size: 0.2, // Measured.\r\n\
        overrides: [/* Rows /* nested */. */ (class: \"slug\",\r\n  // Louder.\r\n  cue: \"x\")]),\r\n\
        (id: \"doomed\"), // About the doomed.\r\n\
        // Room for more.\r\n])\r\n// The end.";
    let desk = open(typed);
    desk.enter("id", "rock");
    desk.click("Down");
    desk.saved(ids, ["doomed", "rock"]);
    let saved = text();
    let lines: Vec<_> = saved.split("\r\n").map(str::trim).collect();
    let after =
        |comment| lines[lines.iter().position(|line| *line == comment).unwrap() + 1..].join(" ");
    assert!(after("// Top.").starts_with("// The end. ( version"), "{saved}");
    assert!(after("// Room for more.").starts_with("surfaces: ["), "{saved}");
    assert!(after("// About the doomed.").starts_with("( id: \"doomed\""), "{saved}");
    assert!(after("// About stone.").contains("( id: \"rock\""), "{saved}");
    assert!(after("// Measured.").starts_with("size: 0.2"), "{saved}");
    assert!(after("/* Rows /* nested */. */").starts_with("overrides: ["), "{saved}");
    assert!(after("// Louder.").starts_with("cue: \"x\""), "{saved}");
    desk.saved(|data| data.surfaces[1].tags.clone(), ["a // b", "c\" /* d"]);

    desk.click("surface doomed");
    desk.click("Surfaces > Delete");
    desk.wait_until(|_| text().contains("doomed"), false);
    (0..3).for_each(|_| desk.click("Surfaces > Undo"));
    desk.wait_until(|_| text(), typed);
}

#[test]
fn a_change_from_outside_is_shown_and_never_overwritten() {
    let desk = open(ONE);
    desk.enter("new surface", "brick");
    desk.saved(ids, ["stone", "brick"]);
    fs::write(Desk::REGISTRY, OTHER).unwrap();
    desk.click("Surfaces > Undo");
    desk.see("surface list", "from outside");
    desk.press(KeyCode::KeyZ, true);
    assert_eq!(text(), OTHER);

    // A change that leaves the file's time and length as they were is only found when saving.
    let (sly, time) = (
        OTHER.replace("outside", "OUTSIDE"),
        fs::metadata(Desk::REGISTRY).unwrap().modified().unwrap(),
    );
    desk.type_over("new surface", 0, "tile");
    fs::write(Desk::REGISTRY, &sly).unwrap();
    fs::File::options().write(true).open(Desk::REGISTRY).unwrap().set_modified(time).unwrap();
    desk.press(KeyCode::Enter, false);
    desk.see("notices", SET_ASIDE);
    assert_eq!((text(), desk.text("surface list")), (sly, "from OUTSIDE".to_owned()));
    assert_eq!(
        ids(RegistryData::parse(fs::read(SET_ASIDE).unwrap()).unwrap()),
        ["from outside", "tile"]
    );
}

#[test]
fn a_broken_file_is_left_alone_until_it_is_mended() {
    let broken = "(surfaces: [\n(id: \"stone\", size: huge)])";
    let mut desk = open(broken);
    desk.see("notices", "default.surfaces:2: surfaces[0].size");
    desk.open_window("Scene Surfaces");
    desk.open_window("Impact Preview");
    desk.start();
    assert_eq!(text(), broken);

    desk.open_window("Surfaces");
    fs::write(Desk::REGISTRY, ONE).unwrap();
    desk.see("surface list", "stone");
    desk.enter("new surface", "brick");
    desk.saved(ids, ["stone", "brick"]);
    fs::write(Desk::REGISTRY, broken).unwrap();
    desk.press(KeyCode::KeyZ, true);
    desk.see("notices", "surfaces[0].size");
    desk.quit();
    assert_eq!(text(), broken);
}

#[test]
fn an_edit_that_cannot_be_saved_is_saved_later_or_set_aside_at_exit() {
    let mut desk = open(ONE);
    set_read_only(true);
    desk.enter("new surface", "brick");
    desk.see("notices", "Not saved yet: the file is read-only");
    set_read_only(false);
    desk.saved(ids, ["stone", "brick"]);
    desk.wait_until(|desk| desk.text("notices"), "");

    set_read_only(true);
    desk.enter("new surface", "tile");
    desk.quit();
    set_read_only(false);
    assert_eq!(RegistryData::parse(fs::read(SET_ASIDE).unwrap()).unwrap().surfaces.len(), 3);
}

#[test]
fn play_and_exit_save_even_what_is_still_being_typed() {
    let mut desk = open(ONE);
    desk.with(|editor| {
        let profile = &mut editor.settings.build.profiles[0];
        profile.build_commands.truncate(1);
        profile.build_commands[0].command = "true".into();
        profile.run_command.command = "sh".into();
        profile.run_command.args = vec![
            "-c".into(),
            "cp \"$FYROX_IMPACTS_REGISTRY\" played.tmp && mv played.tmp data/played".into(),
        ];
    });
    desk.type_over("size", 0, "0.5");
    send(&desk, || Message::SwitchMode);
    let played = desk.wait_for("the game", |_| fs::read("data/played").ok());
    assert_eq!(RegistryData::parse(played).unwrap().surfaces[0].size, Some(0.5));

    send(&desk, || Message::SwitchToEditMode);
    desk.type_over("id", 0, "granite");
    desk.with(|editor| editor.message_sender.send(Message::Exit { force: true }));
    desk.quit();
    assert_eq!(ids(RegistryData::parse(text()).unwrap()), ["granite"]);
    assert!(!fs::read_to_string("settings.ron").unwrap().contains("name: \"FYROX_IMPACTS"));
}

#[test]
fn a_running_game_picks_up_a_saved_edit_and_keeps_it_over_a_broken_one() {
    let desk = open(ONE);
    let mut game = Rig::new(Some(ImpactPlugin::new(Desk::REGISTRY)), Path::new("data")).unwrap();
    let scene = game.add_scene(Scene::new());
    game.settle(scene).unwrap();
    let watcher = FileSystemWatcher::new(".", Duration::from_secs(1)).unwrap();
    game.engine.resource_manager.state().set_watcher(Some(watcher));
    let logs = fyrox_impacts_tests::logs::Logs::listen();
    let played = |_: &Desk| {
        game.engine.resource_manager.state().process_filesystem_events();
        let registry = game.impacts.system().unwrap().registry().unwrap();
        let data = RegistryData::clone(&registry.data_ref());
        ids(data)
    };

    desk.enter("new surface", "brick");
    desk.wait_until(played, ["stone", "brick"]);
    fs::write(Desk::REGISTRY, "(surfaces: oops)").unwrap();
    desk.wait_for("the refusal", |desk| {
        played(desk);
        (logs.count("default.surfaces:1") > 0).then_some(())
    });
    assert_eq!(played(&desk), ["stone", "brick"]);
}

#[test]
fn the_panel_follows_moved_assets_and_its_own_moved_file() {
    let desk = Desk::starter();
    desk.open_window("Surfaces");
    let typed = text();
    let shift = |from: &'static str, to: &'static str| {
        desk.with(move |editor| {
            block_on(editor.engine.resource_manager.move_resource_by_path(from, to, false)).unwrap()
        });
    };
    let (from, to) = ("data/impacts/textures/holes.png", "data/range/plain hole.png");
    shift(from, to);
    desk.wait_until(|_| text(), typed.replace(from, to));
    desk.see("decals[0].texture", "plain hole.png");

    shift(Desk::REGISTRY, "data/moved.surfaces");
    desk.see("registry", "data/moved.surfaces");
    desk.enter("new surface", "brick");
    desk.wait_until(
        |_| fs::read_to_string("data/moved.surfaces").unwrap().contains("\"brick\""),
        true,
    );
}

#[test]
fn windows_come_back_with_the_layout_docked_or_floating() {
    let mut desk = open(ONE);
    desk.open_window("Impact Preview");
    send(&desk, || Message::SaveLayout);
    desk.start();
    desk.click("surface stone");
    desk.click("Burst");
    assert_eq!(desk.try_find("SceneSurfaces"), None);

    // In the Inspector's place.
    desk.quit();
    let settings = fs::read_to_string("settings.ron").unwrap();
    assert!(settings.contains("Window(\"Inspector\")"));
    fs::write(
        "settings.ron",
        settings.replace("Window(\"Inspector\")", "Window(\"SceneSurfaces\")"),
    )
    .unwrap();
    desk.start();
    let window = desk.find("SceneSurfaces");
    assert!(desk.ui(move |ui| ui[window].cast::<Window>().is_some()
        && ui.find_component_up::<Tile>(window).is_some()));
    desk.see("SceneSurfaces", "Wood_Planks.material");
}
