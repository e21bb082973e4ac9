//! Borrows the asset browser's pictures of assets.

use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        brush::Brush, image::ImageMessage, message::UiMessage, widget::WidgetMessage, UiNode,
        UserInterface,
    },
};
use fyroxed_base::{
    asset::{item::AssetItemMessage, preview::cache::IconRequest},
    Editor,
};
use std::{path::Path, sync::mpsc::Sender};

pub(crate) struct Thumbnails {
    resources: ResourceManager,
    requests: Sender<IconRequest>,
    /// The browser's answers, by path.
    known: FxHashMap<String, AssetItemMessage>,
    /// The path that each image is waiting for.
    waiting: FxHashMap<Handle<UiNode>, String>,
}

impl Thumbnails {
    pub fn new(editor: &Editor) -> Self {
        Self {
            resources: editor.engine.resource_manager.clone(),
            requests: editor.asset_browser.preview_sender.clone(),
            known: FxHashMap::default(),
            waiting: FxHashMap::default(),
        }
    }

    /// Whether a picture is on its way, which does not wake the editor by itself.
    pub fn is_loading(&self) -> bool {
        !self.waiting.is_empty() && self.resources.state().count_pending_resources() > 0
    }

    pub(super) fn show(&mut self, ui: &UserInterface, image: Handle<UiNode>, path: &str) {
        if let Some(icon) = self.known.get(path) {
            return paint(ui, image, icon);
        }
        // Asking for a file that the project lacks would enter it in the project's index.
        if crate::project::id_of(&self.resources, Path::new(path)).is_some() {
            let resource = self.resources.request_untyped(path);
            Log::verify(self.requests.send(IconRequest::new(image, resource, false)));
            self.waiting.retain(|&image, _| ui.is_valid_handle(image));
            self.waiting.insert(image, path.to_owned());
        }
    }

    pub fn handle_ui_message(&mut self, message: &UiMessage, ui: &UserInterface) {
        if let Some(icon @ AssetItemMessage::Icon { .. }) = message.data() {
            if let Some(path) = self.waiting.remove(&message.destination()) {
                paint(ui, message.destination(), icon);
                self.known.insert(path, icon.clone());
            }
        }
    }
}

fn paint(ui: &UserInterface, image: Handle<UiNode>, icon: &AssetItemMessage) {
    if let AssetItemMessage::Icon { texture, flip_y, color } = icon {
        ui.send(image, ImageMessage::Texture(texture.clone()));
        ui.send(image, ImageMessage::Flip(*flip_y));
        ui.send(image, WidgetMessage::Background(Brush::Solid(*color).into()));
    }
}
