//! Keeps changes to our windows from being taken for changes to the whole editor.
//!
//! Each widget is made under the interface's root, and popups are removed from there. Either makes
//! the engine place every one of the editor's widgets again, which takes longer than a frame.

use fyrox::{
    core::algebra::Matrix3,
    gui::{LayoutEvent, UserInterface},
};
use std::sync::mpsc::Sender;

/// While it exists, the root asks for no layout. Widgets that change still ask for their own.
pub(crate) struct MutedRoot {
    requests: Option<Sender<LayoutEvent>>,
    scaling: Matrix3<f32>,
}

impl MutedRoot {
    pub fn new(ui: &mut UserInterface) -> Self {
        let root = ui.node_mut(ui.root());
        Self { requests: root.layout_events_sender.take(), scaling: *root.render_transform() }
    }

    /// Must come before the next layout.
    pub fn release(self, ui: &mut UserInterface) {
        let root = ui.node_mut(ui.root());
        root.layout_events_sender = self.requests;
        if *root.render_transform() != self.scaling {
            root.invalidate_layout();
        }
    }
}
