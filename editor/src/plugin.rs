use crate::workbench::Workbench;
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyroxed_base::{message::Message, plugin::EditorPlugin, Editor};

impl EditorPlugin for Workbench {
    fn on_exit(&mut self, _: &mut Editor) {
        self.close();
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.prepare_to_play(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.handle_ui_message(message, editor);
    }

    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.hush(editor);
    }

    fn is_in_preview_mode(&self, editor: &Editor) -> bool {
        self.is_busy(editor)
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.show(editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.update(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.handle_message(message, editor);
    }
}
