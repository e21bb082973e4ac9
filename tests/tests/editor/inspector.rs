use crate::{marker, save_scene, send};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        check_box::{CheckBox, CheckBoxMessage},
        dropdown_list::{DropdownList, DropdownListMessage},
        inspector::{editors::collection::CollectionEditor, Inspector},
        numeric::{NumericUpDown, NumericUpDownMessage},
        UiNode,
    },
    scene::base::ScriptRecord,
    script::ScriptTrait,
};
use fyrox_impacts::{Footsteps, PooledEffect, PooledHitDecal};
use fyrox_impacts_tests::Desk;
use fyroxed_base::{
    message::Message,
    plugins::inspector::{editors::script::ScriptPropertyEditor, InspectorPlugin},
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
};

const WALL: &str = "Plain Wall";

/// Selects the wall, and gives it an empty place for a script.
fn open() -> Desk {
    let desk = Desk::starter();
    let wall = desk.graph(|graph| graph.find_by_name_from_root(WALL).unwrap().0);
    desk.with(move |editor| {
        let selection = Selection::new(GraphSelection::single_or_empty(wall));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    });
    desk.steps(4);
    desk.with(|editor| {
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let ui = editor.engine.user_interfaces.first();
        let (_, scripts) = ui.find_component::<CollectionEditor<ScriptRecord>>(inspector).unwrap();
        ui.post(scripts.add, ButtonMessage::Click);
    });
    desk.steps(4);
    desk
}

fn attach(desk: &Desk, script: &str) {
    desk.ui(|ui| {
        let (editor, _) = ui.find_component::<ScriptPropertyEditor>(ui.root()).unwrap();
        let around = ui[editor].parent();
        ui[around].set_name("script");
    });
    desk.choose("script", script);
    assert!(!desk.text("script").contains("Missing"), "{}", desk.text("script"));
}

/// The first widget of a type in the line of one of the script's fields.
fn editor_of<T: 'static>(desk: &Desk, field: &'static str) -> Handle<UiNode> {
    let inspector = desk.part::<Inspector>("script", 0);
    desk.ui(move |ui| {
        let context = ui.try_get_of_type::<Inspector>(inspector).unwrap().context();
        ui.find_component::<T>(context.find_property_editor(field).unwrap().property_container)
            .unwrap()
            .0
    })
}

fn set_number(desk: &Desk, field: &'static str, value: f32) {
    let number = editor_of::<NumericUpDown<f32>>(desk, field);
    desk.ui(move |ui| ui.send(number, NumericUpDownMessage::Value(value)));
    desk.steps(4);
}

fn set_optional(desk: &Desk, field: &'static str, value: f32) {
    let variants = editor_of::<DropdownList>(desk, field);
    desk.ui(move |ui| ui.send(variants, DropdownListMessage::Selection(Some(1))));
    desk.steps(4);
    set_number(desk, field, value);
}

fn set_flag(desk: &Desk, field: &'static str, is_on: bool) {
    let flag = editor_of::<CheckBox>(desk, field);
    desk.ui(move |ui| ui.send(flag, CheckBoxMessage::Check(Some(is_on))));
    desk.steps(4);
}

fn script<T: ScriptTrait + Clone>(desk: &Desk) -> T {
    desk.graph(|graph| {
        graph.find_by_name_from_root(WALL).unwrap().1.try_get_script::<T>().unwrap().clone()
    })
}

#[test]
fn a_marker_picks_from_the_registry_flags_an_unknown_surface_and_survives_saving() {
    let desk = open();
    attach(&desk, "Surface Marker");
    let options = desk.options("surface picker");
    assert_eq!(options[..5], ["(none)", "default", "concrete", "metal", "wood"]);
    desk.choose("surface picker", "metal");
    desk.choose("surface picker", "wood");
    assert_eq!(marker(&desk, WALL).unwrap(), "wood");
    send(&desk, || Message::UndoCurrentSceneCommand);
    assert_eq!(desk.text("surface picker"), "metal");
    send(&desk, || Message::RedoCurrentSceneCommand);

    desk.open_window("Surfaces");
    desk.click("surface wood");
    desk.click("Surfaces > Delete");
    desk.see("script", "wood | Not in the registry");
    desk.click("Surfaces > Undo");
    assert!(!desk.text("script").contains("Not in the registry"));

    set_flag(&desk, "allow_decals", false);
    save_scene(&desk, "data/marked.rgs");
    desk.with(|editor| {
        editor.message_sender.send(Message::CloseScene(editor.scenes.current_scene_entry_ref().id))
    });
    desk.wait_until(Desk::has_scene, false);
    send(&desk, || Message::LoadScene("data/marked.rgs".into()));
    desk.wait_until(Desk::has_scene, true);
    let marker: fyrox_impacts::SurfaceMarker = script(&desk);
    assert_eq!((marker.surface.as_str(), *marker.allow_decals), ("wood", false));
}

#[test]
fn every_field_of_the_other_scripts_is_editable() {
    let desk = open();
    attach(&desk, "Pooled Hit Decal");
    set_optional(&desk, "size", 0.3);
    set_optional(&desk, "lifetime", 8.0);
    set_flag(&desk, "pooled", false);
    let decal: PooledHitDecal = script(&desk);
    assert_eq!((*decal.size, *decal.lifetime, *decal.pooled), (Some(0.3), Some(8.0), false));

    attach(&desk, "Pooled Effect");
    set_optional(&desk, "duration", 2.0);
    set_flag(&desk, "world_gravity", true);
    let effect: PooledEffect = script(&desk);
    assert_eq!((*effect.duration, *effect.world_gravity), (Some(2.0), true));

    attach(&desk, "Footsteps");
    for (value, field) in (1..).zip(["stride", "stance", "ground_clearance", "size_factor"]) {
        set_number(&desk, field, value as f32);
    }
    let steps: Footsteps = script(&desk);
    assert_eq!(
        [*steps.stride, *steps.stance, *steps.ground_clearance, *steps.size_factor],
        [1.0, 2.0, 3.0, 4.0]
    );
}
