//! The mouse and the keyboard. A widget is given by names, each under the one before: `a > b`.

use super::Desk;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        menu::{MenuItem, MenuItemMessage},
        message::{ButtonState, KeyCode, KeyboardModifiers, OsEvent},
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        test::UserInterfaceTestingExtension,
        text::Text,
        text_box::TextBox,
        widget::{WidgetBuilder, WidgetMessage},
        UiNode, UserInterface,
    },
};
use fyroxed_base::asset::item::AssetItemBuilder;
use std::path::PathBuf;

/// An event, its effect, and the layout of what that changed.
const SETTLING_STEPS: usize = 4;

/// In the order that they are shown.
fn under(ui: &UserInterface, top: Handle<UiNode>) -> Vec<Handle<UiNode>> {
    let shown = ui[top].children().iter().filter(|&&child| ui[child].visibility());
    shown.flat_map(|&child| [child].into_iter().chain(under(ui, child))).collect()
}

fn texts(ui: &UserInterface, top: Handle<UiNode>) -> Vec<String> {
    let text = |widget: &UiNode| {
        let typed = || Some(widget.component_ref::<TextBox>()?.text());
        widget.component_ref::<Text>().map(Text::text).or_else(typed)
    };
    under(ui, top)
        .into_iter()
        .filter_map(|widget| text(&ui[widget]))
        .filter(|text| !text.is_empty())
        .collect()
}

impl Desk {
    pub fn ui<R: Send + 'static>(
        &self,
        action: impl FnOnce(&mut UserInterface) -> R + Send + 'static,
    ) -> R {
        self.with(|editor| action(editor.engine.user_interfaces.first_mut()))
    }

    pub fn try_find(&self, names: &str) -> Option<Handle<UiNode>> {
        let names = names.to_owned();
        self.ui(move |ui| {
            let find =
                |top, name| under(ui, top).into_iter().find(|&widget| ui[widget].name() == name);
            names.split(" > ").try_fold(ui.root(), find)
        })
    }

    #[track_caller]
    pub fn find(&self, names: &str) -> Handle<UiNode> {
        self.wait_for(names, |desk| desk.try_find(names))
    }

    /// The `index`th widget of a type, at or under the named one.
    #[track_caller]
    pub fn part<T: 'static>(&self, names: &str, index: usize) -> Handle<UiNode> {
        let top = self.find(names);
        let found = self.ui(move |ui| {
            [top]
                .into_iter()
                .chain(under(ui, top))
                .filter(|&widget| ui[widget].has_component::<T>())
                .nth(index)
        });
        found.expect("the widget has the part")
    }

    /// All that is written under a widget, with ` | ` between the pieces.
    #[track_caller]
    pub fn text(&self, names: &str) -> String {
        let top = self.find(names);
        self.ui(move |ui| texts(ui, top).join(" | "))
    }

    #[track_caller]
    pub fn see(&self, names: &str, part: &str) {
        self.wait_until(
            |desk| Some(desk.text(names)).filter(|text| !text.contains(part)),
            None::<String>,
        );
    }

    pub fn open_window(&self, title: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let menu: &MenuItem = &ui[editor.menu.view_menu.menu];
            let item =
                menu.items_container.iter().find(|item| texts(ui, item.to_base()) == [title]);
            ui.post(*item.expect("the View menu has the window"), MenuItemMessage::Click);
        });
        self.steps(SETTLING_STEPS);
    }

    /// The middle of a widget, scrolled into view. It must be on the screen, and under nothing else.
    #[track_caller]
    pub fn reach(&self, widget: Handle<UiNode>) -> Vector2<f32> {
        let middle = move |ui: &mut UserInterface| {
            // The very middle is a corner of every triangle of a rounded border, and inside none.
            let middle = ui[widget].screen_bounds().center() + Vector2::new(0.7, 0.3);
            let is_on_screen =
                (0.0..1366.0).contains(&middle.x) && (0.0..768.0).contains(&middle.y);
            let is_bare =
                ui.find_up(ui.hit_test(middle), &mut |above| above.handle() == widget).is_some();
            (is_on_screen && is_bare).then_some(middle)
        };
        if let Some(middle) = self.ui(middle) {
            return middle;
        }
        self.ui(move |ui| {
            let (viewer, _) = ui.find_component_up::<ScrollViewer>(widget)?;
            let scrolled = ui.try_get_of_type::<ScrollViewer>(viewer).ok()?.content;
            let below_top = ui[widget].screen_position().y - ui[scrolled].screen_position().y;
            ui.send(viewer, ScrollViewerMessage::VerticalScroll(below_top));
            Some(())
        });
        let cover = self.ui(move |ui| {
            let hit = ui.hit_test(ui[widget].screen_bounds().center());
            let above = std::iter::successors(ui.try_get_node(hit).ok(), |w| {
                ui.try_get_node(w.parent()).ok()
            });
            above.map(|above| above.name().to_owned()).collect::<Vec<_>>()
        });
        self.wait_for(&format!("the mouse to reach a widget under {cover:?}"), |desk| {
            desk.ui(middle)
        })
    }

    #[track_caller]
    pub fn click(&self, names: &str) {
        self.click_at(self.reach(self.find(names)));
    }

    pub fn click_at(&self, position: Vector2<f32>) {
        self.ui(move |ui| ui.click(position));
        self.steps(SETTLING_STEPS);
    }

    pub fn press(&self, button: KeyCode, control: bool) {
        self.ui(move |ui| {
            ui.process_os_event(&OsEvent::KeyboardModifiers(KeyboardModifiers {
                control,
                ..Default::default()
            }));
            ui.process_os_event(&OsEvent::KeyboardInput {
                button,
                state: ButtonState::Pressed,
                text: String::new(),
            });
        });
        self.steps(1);
        self.ui(|ui| ui.process_os_event(&OsEvent::KeyboardModifiers(Default::default())));
        self.steps(SETTLING_STEPS);
    }

    /// Types over the `index`th text box of a widget, and does not press Enter.
    #[track_caller]
    pub fn type_over(&self, names: &str, index: usize, text: &str) {
        self.click_at(self.reach(self.part::<TextBox>(names, index)));
        self.press(KeyCode::KeyA, true);
        self.press(KeyCode::Backspace, false);
        self.type_text(text);
        self.steps(SETTLING_STEPS);
    }

    pub fn type_text(&self, text: &str) {
        let (button, state, text) = (KeyCode::KeyT, ButtonState::Pressed, text.to_owned());
        self.ui(move |ui| ui.process_os_event(&OsEvent::KeyboardInput { button, state, text }));
    }

    #[track_caller]
    pub fn enter(&self, names: &str, text: &str) {
        self.type_over(names, 0, text);
        self.press(KeyCode::Enter, false);
    }

    /// The entries of the widget's dropdown.
    #[track_caller]
    pub fn options(&self, names: &str) -> Vec<String> {
        let list = self.part::<DropdownList>(names, 0);
        for message in [DropdownListMessage::Open, DropdownListMessage::Close] {
            self.ui(move |ui| ui.send(list, message));
            self.steps(1);
        }
        self.ui(move |ui| {
            let items = ui.try_get_of_type::<DropdownList>(list).unwrap().items.iter();
            items.map(|&item| texts(ui, item).concat()).collect()
        })
    }

    #[track_caller]
    pub fn choose(&self, names: &str, option: &str) {
        let list = self.part::<DropdownList>(names, 0);
        self.reach(list);
        let index = self
            .options(names)
            .iter()
            .position(|known| known == option)
            .expect("the option is offered");
        self.ui(move |ui| ui.send(list, DropdownListMessage::Selection(Some(index))));
        self.steps(SETTLING_STEPS);
    }

    /// One of the asset browser's items. `@/` stands for `data/impacts/`.
    pub fn asset_item(&self, path: &str) -> Handle<UiNode> {
        let path = PathBuf::from(path.replace("@/", "data/impacts/"));
        self.with(move |editor| {
            let (resources, sender) =
                (editor.engine.resource_manager.clone(), editor.message_sender.clone());
            let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
            let item =
                AssetItemBuilder::new(WidgetBuilder::new().with_visibility(false)).with_path(path);
            item.build(resources, sender, ctx).to_base()
        })
    }

    /// Lets go of an asset over the middle of a widget.
    #[track_caller]
    pub fn drop_on(&self, names: &str, path: &str) {
        let (item, position) = (self.asset_item(path), self.reach(self.find(names)));
        self.ui(move |ui| {
            let (target, _) =
                ui.find_up(ui.hit_test(position), &mut |widget| widget.is_drop_allowed()).unwrap();
            ui.post(target, WidgetMessage::Drop(item));
        });
        self.steps(SETTLING_STEPS);
    }
}
