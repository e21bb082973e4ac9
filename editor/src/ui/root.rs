//! Keeps changes to our windows from being taken for changes to the whole editor.
//!
//! Each widget is made under the interface's root, and popups are removed from there. Either makes
//! the engine place every one of the editor's widgets again, which takes longer than a frame.

use fyrox::{
    core::algebra::{Matrix3, Vector2},
    gui::{widget::Widget, LayoutEvent, UserInterface},
};
use std::sync::mpsc::Sender;

/// While it exists, the root asks for no layout. Widgets that change still ask for their own.
pub(crate) struct MutedRoot {
    requests: Option<Sender<LayoutEvent>>,
    screen: (Matrix3<f32>, Vector2<f32>),
}

impl MutedRoot {
    pub fn new(ui: &mut UserInterface) -> Self {
        let root = ui.node_mut(ui.root());
        Self { requests: root.layout_events_sender.take(), screen: screen(root) }
    }

    /// Asks for the layout after all if the screen was scaled or resized meanwhile.
    pub fn release(self, ui: &mut UserInterface) {
        let root = ui.node_mut(ui.root());
        root.layout_events_sender = self.requests;
        if screen(root) != self.screen {
            root.invalidate_layout();
        }
    }
}

fn screen(root: &Widget) -> (Matrix3<f32>, Vector2<f32>) {
    (*root.render_transform(), root.actual_local_size())
}
