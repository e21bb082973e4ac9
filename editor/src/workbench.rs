//! Ties the model, the windows and the tools to the editor's callbacks.

use crate::{
    asset_search,
    dialogs::Dialogs,
    document::Document,
    inspector::Pickers,
    level::{self, Level},
    model::{Model, Request, WindowId},
    panels,
    preview::Preview,
    project,
    ui::{Dockable, Element, MutedRoot, Thumbnails},
};
use fyrox::{
    graph::SceneGraph,
    gui::{
        key::HotKey,
        message::{KeyCode, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    asset::item::{AssetItem, AssetItemMessage},
    message::Message,
    Editor, Mode, FIXED_TIMESTEP,
};
use std::time::{Duration, Instant};

/// How often the project's files are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// Tells this project's executor which registry the Play button means.
const REGISTRY_VARIABLE: &str = "FYROX_IMPACTS_REGISTRY";

pub(crate) struct Workbench {
    model: Model,
    /// In the order of [`WindowId`].
    windows: [Window; 3],
    thumbnails: Thumbnails,
    pickers: Pickers,
    dialogs: Dialogs,
    preview: Preview,
    level: Level,
    /// The model's revision that the Inspector's pickers show.
    pickers_revision: u64,
    /// From a change to a window until the end of that frame.
    muted_root: Option<MutedRoot>,
    next_watch: Instant,
    next_asset_search: Option<Instant>,
}

struct Window {
    dockable: Dockable,
    content: fn(&Model) -> Element,
    /// The model's revision that it shows.
    revision: Option<u64>,
}

impl Workbench {
    pub fn new(editor: &mut Editor) -> Self {
        let mut window = |title, place, content| Window {
            dockable: Dockable::new(editor, title, place),
            content,
            revision: None,
        };
        // Side by side on a screen of 1366 by 768, and clear of the toolbar and the asset browser.
        let windows = [
            window(
                "Surfaces",
                [190.0, 80.0, 740.0, 484.0],
                panels::surfaces_window as fn(&Model) -> Element,
            ),
            window("Impact Preview", [934.0, 80.0, 424.0, 484.0], panels::preview_window),
            window("Scene Surfaces", [1000.0, 50.0, 362.0, 660.0], panels::level_window),
        ];
        let resources = editor.engine.resource_manager.clone();
        Self {
            model: Model::new(resources.clone()),
            windows,
            thumbnails: Thumbnails::new(editor),
            pickers: Pickers::new(&editor.property_editors),
            dialogs: Dialogs::default(),
            preview: Preview::default(),
            level: Level::new(resources),
            pickers_revision: 0,
            muted_root: None,
            next_watch: Instant::now(),
            next_asset_search: None,
        }
    }

    /// Whether something is under way that no input would wake the editor for.
    pub fn is_busy(&self, editor: &Editor) -> bool {
        let (model, ui) = (&self.model, editor.engine.user_interfaces.first());
        let is_behind = |window: &Window| {
            window.dockable.is_shown(ui)
                && (window.revision != Some(model.revision) || window.dockable.view.is_scrolling())
        };
        let is_shown = |id| self.window(id).is_shown(ui);
        self.windows.iter().any(is_behind)
            || model.document.as_ref().is_some_and(Document::is_saving)
            || self.next_asset_search.is_some()
            || (is_shown(WindowId::Surfaces) && model.audit.is_running())
            || (is_shown(WindowId::Preview) && !model.preview.is_settled)
            || (is_shown(WindowId::Level) && model.level.is_outdated())
            || self.level.is_busy()
            || self.thumbnails.is_loading()
    }

    /// Before the editor handles its messages, so that the widgets are in step by this frame's layout.
    pub fn show(&mut self, editor: &mut Editor) {
        let (model, ui) = (&mut self.model, editor.engine.user_interfaces.first_mut());
        for (window, id) in
            self.windows.iter_mut().zip([WindowId::Surfaces, WindowId::Preview, WindowId::Level])
        {
            if !window.dockable.is_shown(ui) {
                continue;
            }
            let view = &mut window.dockable.view;
            let has_moved = view.follow_scrolling(ui, &mut model.viewports);
            let has_changed =
                window.revision.replace(model.revision) != Some(model.revision) || has_moved;
            if has_changed {
                self.muted_root.get_or_insert_with(|| MutedRoot::new(ui));
            }
            if has_changed || matches!(id, WindowId::Preview) {
                view.show((window.content)(model), ui, &mut self.thumbnails);
            }
        }
        if std::mem::replace(&mut self.pickers_revision, model.revision) != model.revision
            || self.pickers.has_arrivals()
        {
            self.pickers.show(model, ui, &mut self.thumbnails);
        }
    }

    /// After the editor has handled its messages, so that this frame's edits show in this frame's scenes.
    pub fn update(&mut self, editor: &mut Editor) {
        if let Some(root) = self.muted_root.take() {
            root.release(editor.engine.user_interfaces.first_mut());
        }
        if self.model.document.as_ref().is_some_and(Document::is_saving) {
            self.next_asset_search = Some(Instant::now() + asset_search::DELAY);
        } else if self.next_asset_search.take_if(|due| *due <= Instant::now()).is_some() {
            asset_search::repeat(editor);
        }
        self.model.poll();
        if Instant::now() >= self.next_watch {
            self.next_watch = Instant::now() + WATCH_INTERVAL;
            self.model.watch();
        }
        for request in std::mem::take(&mut self.model.requests) {
            self.serve(request, editor);
        }

        let ui = editor.engine.user_interfaces.first();
        let [surfaces, preview, level] = self.windows.each_ref().map(|window| &window.dockable);
        let (model, is_scan_watched) = (&mut self.model, level.is_shown(ui));
        let data = model.data().clone();
        if surfaces.is_shown(ui)
            && model.document.is_some()
            && model.audit.update(&data, &model.resources)
        {
            model.redraw();
        }
        self.preview.update(preview, model, &mut editor.engine, FIXED_TIMESTEP);
        self.level.update(model, editor, is_scan_watched, FIXED_TIMESTEP);
    }

    pub fn handle_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.preview.handle_ui_message(message, &mut self.model, &mut editor.engine);
        let ui = editor.engine.user_interfaces.first_mut();
        self.thumbnails.handle_ui_message(message, ui);
        self.pickers.handle_ui_message(message, ui, &mut self.model);
        self.dialogs.handle_ui_message(message, &mut self.model);
        for Window { dockable, .. } in &mut self.windows {
            dockable.view.handle_ui_message(message, ui, &mut self.model);
        }
        let mut dockables = self.windows.iter().map(|window| &window.dockable);
        if let Some(asked_for) = dockables.find(|dockable| dockable.is_asked_for(message)) {
            asked_for.open(editor);
        }

        let ui = editor.engine.user_interfaces.first();

        if let Some(&WidgetMessage::KeyDown(code)) = message.data() {
            if self.windows.iter().any(|window| window.dockable.holds(ui, message.destination())) {
                self.handle_key(code, message, editor);
            }
        } else if let Some(AssetItemMessage::Select(true)) = message.data() {
            let item = ui.try_get_of_type::<AssetItem>(message.destination()).ok();
            if let Some(path) =
                item.and_then(|item| item.relative_path().ok()).filter(|p| project::is_registry(p))
            {
                self.model.open(path);
                self.window(WindowId::Surfaces).open(editor);
            }
        }
    }

    pub fn handle_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::DoCommand(_)
        | Message::UndoCurrentSceneCommand
        | Message::RedoCurrentSceneCommand = message
        {
            self.hush(editor);
        }
        match message {
            Message::DoCommand(command) if command.is_significant() => self.level.invalidate(),
            Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand
            | Message::ForceSync => self.level.invalidate(),
            // A field hands over what has been typed into it when it loses the focus.
            Message::Exit { .. } | Message::SwitchMode | Message::SwitchToBuildMode { .. } => {
                let ui = editor.engine.user_interfaces.first();
                ui.send(ui.root(), WidgetMessage::Unfocus);
            }
            _ => {}
        }
    }

    pub fn hush(&self, editor: &mut Editor) {
        self.level.hush(editor);
    }

    /// Names the registry to the game for as long as it is being built and started.
    pub fn prepare_to_play(&mut self, editor: &mut Editor) {
        self.model.document.iter_mut().for_each(Document::flush);
        let registry =
            self.model.document.as_ref().filter(|_| matches!(editor.mode, Mode::Build { .. }));
        for profile in &mut editor.settings.build.profiles {
            let variables = &mut profile.run_command.environment_variables;
            variables.retain(|variable| variable.name != REGISTRY_VARIABLE);
            if let Some(registry) = registry {
                let variable = variables.push_mut(Default::default());
                (variable.name, variable.value) =
                    (REGISTRY_VARIABLE.to_owned(), registry.path().display().to_string());
            }
        }
    }

    /// Dropping the document waits for its last save.
    pub fn close(&mut self) {
        self.model.document = None;
    }

    fn window(&self, id: WindowId) -> &Dockable {
        &self.windows[id as usize].dockable
    }

    /// In these windows, undo is the registry's, and Delete must not remove the scene's nodes.
    fn handle_key(&mut self, code: KeyCode, message: &UiMessage, editor: &Editor) {
        let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
        let (key, bindings) = (HotKey::Some { code, modifiers }, &editor.settings.key_bindings);
        if key == bindings.undo {
            self.model.undo();
        } else if key == bindings.redo {
            self.model.redo();
        } else if key != bindings.remove_selection {
            return;
        }
        message.set_handled(true);
    }

    fn serve(&mut self, request: Request, editor: &mut Editor) {
        match request {
            Request::Open(id) => self.window(id).open(editor),
            Request::NewRegistry => self.dialogs.ask_for_new_registry(editor),
            Request::Browse(kinds, action) => self.dialogs.browse(editor, &kinds, action),
            Request::RenameMarkers(rename) => level::rename_markers(editor, &rename),
            Request::Mark(nodes, id) => level::mark(editor, nodes, &id),
            Request::SetTestFire(is_on) => level::set_test_fire(editor, is_on),
            Request::Select(nodes) => level::select(editor, nodes),
        }
    }
}
