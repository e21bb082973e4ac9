//! The real editor, with no window, driven through its widgets. It keeps its settings in the
//! working directory, so this is one test in a process of its own.

use fyrox::{
    core::{
        algebra::Vector2, futures::executor::block_on, pool::Handle, uuid::Uuid, TypeUuidProvider,
    },
    engine::ApplicationLoopController,
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        button::ButtonMessage,
        check_box::{CheckBox, CheckBoxMessage},
        dropdown_list::{DropdownList, DropdownListMessage},
        inspector::editors::collection::CollectionEditor,
        text::{Text, TextMessage},
        text_box::TextBox,
        UiNode, UserInterface,
    },
    scene::{base::ScriptRecord, graph::Graph},
};
use fyrox_impacts::{Footsteps, PooledEffect, PooledHitDecal, SurfaceMarker};
use fyrox_impacts_tests::scratch;
use fyroxed_base::{
    message::Message,
    plugin::EditorPlugin,
    plugins::inspector::{editors::script::ScriptPropertyEditor, InspectorPlugin},
    scene::{commands::ChangeSelectionCommand, GameScene, Selection},
    settings::Settings,
    world::selection::GraphSelection,
    Editor, StartupData,
};
use std::{cell::Cell, collections::VecDeque, fs, rc::Rc};

const WALL: &str = "Plain Wall";
const COPY: &str = "data/marked.rgs";
const UPDATES_BETWEEN_STEPS: u32 = 6;
const MOST_TRIES: u32 = 300;

/// Returns `None` while what it needs is not there yet.
type Step = Box<dyn FnMut(&mut Editor) -> Option<()>>;

struct Driver {
    steps: VecDeque<(&'static str, Step)>,
    updates: u32,
    is_done: Rc<Cell<bool>>,
}

impl Driver {
    fn then(&mut self, name: &'static str, step: impl FnMut(&mut Editor) -> Option<()> + 'static) {
        self.steps.push_back((name, Box::new(step)));
    }
}

impl EditorPlugin for Driver {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.updates += 1;
        let Some((name, step)) = self.steps.front_mut() else {
            self.is_done.set(true);
            return controller.exit();
        };
        assert!(self.updates < MOST_TRIES * UPDATES_BETWEEN_STEPS, "stuck at: {name}");
        if self.updates.is_multiple_of(UPDATES_BETWEEN_STEPS) && step(editor).is_some() {
            self.steps.pop_front();
            self.updates = 0;
        }
    }
}

fn graph(editor: &Editor) -> Option<&Graph> {
    let scene =
        editor.scenes.current_scene_entry_ref().controller.downcast_ref::<GameScene>()?.scene;
    Some(&editor.engine.scenes[scene].graph)
}

fn marker(editor: &Editor) -> Option<(String, bool)> {
    let marker =
        graph(editor)?.find_by_name_from_root(WALL)?.1.try_get_script::<SurfaceMarker>()?;
    Some(((*marker.surface).clone(), *marker.allow_decals))
}

fn ui(editor: &Editor) -> &UserInterface {
    editor.engine.user_interfaces.first()
}

/// The first widget of a type under another.
fn widget<T: 'static>(ui: &UserInterface, under: Handle<UiNode>) -> Option<(Handle<UiNode>, &T)> {
    ui.find_component(under)
}

fn script_editor(editor: &Editor) -> Option<Handle<UiNode>> {
    let inspector = editor.plugins.get::<InspectorPlugin>().inspector.to_base();
    widget::<ScriptPropertyEditor>(ui(editor), inspector).map(|(handle, _)| handle)
}

fn choose_script(editor: &mut Editor, script: Uuid) -> Option<()> {
    let (handle, list) =
        widget::<DropdownList>(ui(editor), ui(editor)[script_editor(editor)?].parent())?;
    let is_it = |item: &Handle<UiNode>| {
        ui(editor)[*item]
            .user_data_cloned::<(Uuid, Option<String>)>()
            .is_some_and(|data| data.0 == script)
    };
    ui(editor)
        .send(handle, DropdownListMessage::Selection(Some(list.items.iter().position(is_it)?)));
    Some(())
}

fn shown_texts(editor: &Editor) -> Option<Vec<String>> {
    let widgets = ui(editor).traverse_iter(script_editor(editor)?);
    Some(widgets.filter_map(|(_, widget)| widget.component_ref::<Text>()).map(Text::text).collect())
}

#[test]
fn scripts_attach_in_the_inspector_survive_saving_and_registries_follow_moved_assets() {
    scratch::enter();
    let is_done = Rc::new(Cell::new(false));
    let mut driver = Driver { steps: VecDeque::new(), updates: 0, is_done: is_done.clone() };

    driver.then("select the wall", |editor| {
        let wall = GraphSelection::single_or_empty(graph(editor)?.find_by_name_from_root(WALL)?.0);
        editor.message_sender.do_command(ChangeSelectionCommand::new(Selection::new(wall)));
        Some(())
    });
    driver.then("add a script", |editor| {
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector.to_base();
        let (_, scripts) = widget::<CollectionEditor<ScriptRecord>>(ui(editor), inspector)?;
        ui(editor).post(scripts.add, ButtonMessage::Click);
        Some(())
    });
    let scripts = [
        (PooledHitDecal::type_uuid(), "Lifetime"),
        (PooledEffect::type_uuid(), "World Gravity"),
        (Footsteps::type_uuid(), "Stride"),
        (SurfaceMarker::type_uuid(), "Allow Decals"),
    ];
    for (script, field) in scripts {
        driver.then("choose the script", move |editor| choose_script(editor, script));
        driver.then("see an editor for each field", move |editor| {
            let texts =
                shown_texts(editor).filter(|texts| texts.iter().any(|text| text == field))?;
            assert!(!texts.iter().any(|text| text.contains("Missing")), "{texts:?}");
            Some(())
        });
    }
    driver.then("type a surface", |editor| {
        let (field, _) = widget::<TextBox>(ui(editor), script_editor(editor)?)?;
        ui(editor).post(field, TextMessage::Text("wood".into()));
        Some(())
    });
    driver.then("switch decals off", |editor| {
        let (allow, _) = widget::<CheckBox>(ui(editor), script_editor(editor)?)?;
        ui(editor).send(allow, CheckBoxMessage::Check(Some(false)));
        Some(())
    });
    driver.then("save and close", |editor| {
        (marker(editor)? == ("wood".into(), false)).then_some(())?;
        let id = editor.scenes.current_scene_entry_ref().id;
        editor.message_sender.send(Message::SaveScene { id, path: COPY.into() });
        editor.message_sender.send(Message::CloseScene(id));
        Some(())
    });
    driver.then("open it again", |editor| {
        graph(editor).is_none().then(|| editor.message_sender.send(Message::LoadScene(COPY.into())))
    });
    driver.then("find the marker", |editor| {
        marker(editor).map(|marker| assert_eq!(marker, ("wood".into(), false)))
    });

    let typed = fs::read_to_string(executor::STARTER_REGISTRY).unwrap();
    let (from, to) = ("data/impacts/textures/hole_1.png", "data/range/plain hole.png");
    driver.then("move a texture", move |editor| {
        block_on(editor.engine.resource_manager.move_resource_by_path(from, to, false)).unwrap();
        Some(())
    });
    driver.then("see the registry follow, comments and all", move |_| {
        let text =
            fs::read_to_string(executor::STARTER_REGISTRY).ok().filter(|text| *text != typed)?;
        assert_eq!(text, typed.replace(from, to));
        Some(())
    });

    let mut settings = Settings::default();
    settings.windows.window_size = Vector2::repeat(1200.0);
    let working_directory = std::env::current_dir().unwrap();
    let start = StartupData {
        working_directory,
        scenes: vec![executor::RANGE.into()],
        named_objects: false,
    };
    let mut editor = Editor::new_with_settings(Some(start), settings);
    fyrox_impacts_editor::install(&mut editor);
    editor.add_editor_plugin(driver);
    editor.run_headless();
    assert!(is_done.get());
}
