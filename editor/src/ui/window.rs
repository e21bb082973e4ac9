//! A window that docks, comes back with the layout, and has an entry in the View menu.

use super::View;
use fyrox::{
    core::{algebra::Vector2, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        dock::DockingManagerMessage,
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        Thickness, UiNode, UserInterface,
    },
};
use fyroxed_base::{menu::create_menu_item, Editor};

pub(crate) struct Dockable {
    pub view: View,
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
}

impl Dockable {
    /// `place` is where it first opens: left, top, width and height.
    pub fn new(editor: &mut Editor, title: &str, place: [f32; 4]) -> Self {
        let [left, top, width, height] = place;
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let host = BorderBuilder::new(WidgetBuilder::new())
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx);
        // Layouts know a window by its name.
        let base = WidgetBuilder::new()
            .with_name(&title.replace(' ', ""))
            .with_desired_position(Vector2::new(left, top))
            .with_width(width)
            .with_height(height);
        let window = WindowBuilder::new(base)
            .with_title(WindowTitle::text(title))
            .with_tab_label(title)
            .with_content(host)
            .open(false)
            .build(ctx);
        let menu_item = create_menu_item(title, Uuid::new_v4(), Vec::new(), ctx);
        ui.send(editor.menu.view_menu.menu, MenuItemMessage::AddItem(menu_item));
        Self { view: View::new(host.to_base()), window, menu_item }
    }

    pub fn open(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        if ui[self.window].parent() == ui.root() {
            ui.send(editor.docking_manager, DockingManagerMessage::AddFloatingWindow(self.window));
        }
        let alignment = WindowAlignment::None;
        ui.send(self.window, WindowMessage::Open { alignment, modal: false, focus_content: true });
    }

    /// False while it is closed, minimised, or behind another tab.
    pub fn is_shown(&self, ui: &UserInterface) -> bool {
        ui[self.view.host()].is_globally_visible() && !ui[self.window].minimized()
    }

    pub fn holds(&self, ui: &UserInterface, widget: Handle<UiNode>) -> bool {
        ui.find_up(widget, &mut |node| node.handle() == self.window).is_some()
    }

    pub fn is_asked_for(&self, message: &UiMessage) -> bool {
        message.destination() == self.menu_item && message.data() == Some(&MenuItemMessage::Click)
    }
}
