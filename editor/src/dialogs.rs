//! The editor's own dialogs, for making a registry and for picking an asset.

use crate::{
    document::create_new,
    model::{Model, OnAsset},
    project::{self, AssetKind},
};
use fyrox::{
    core::{make_relative_path, pool::Handle},
    gui::{
        file_browser::{
            FileSelectorBuilder, FileSelectorMessage, FileSelectorMode, FileType, PathFilter,
        },
        message::UiMessage,
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        UiNode, UserInterface,
    },
};
use fyrox_impacts::{RegistryData, SurfaceRegistry};
use fyroxed_base::{
    asset::selector::{AssetSelectorMessage, AssetSelectorWindowBuilder},
    Editor,
};
use std::{error::Error, path::Path};

#[derive(Default)]
pub(crate) struct Dialogs {
    new_registry: Handle<UiNode>,
    browser: Option<(Handle<UiNode>, OnAsset)>,
}

impl Dialogs {
    pub fn ask_for_new_registry(&mut self, editor: &mut Editor) {
        let folder = editor.engine.resource_manager.registry_folder();
        let file_type = FileType::new_extension(SurfaceRegistry::EXTENSION)
            .with_description("Surface registry");
        let ui = editor.engine.user_interfaces.first_mut();
        let dialog = FileSelectorBuilder::new(window("New Surface Registry"))
            .with_mode(FileSelectorMode::Save {
                default_file_name: file_type.make_file_name("game"),
            })
            .with_filter(PathFilter::new().with_file_type(file_type))
            .with_root(folder.clone())
            .with_path(folder)
            .build(&mut ui.build_ctx());
        self.new_registry = open(ui, dialog.to_base());
    }

    pub fn browse(&mut self, editor: &mut Editor, kinds: &[AssetKind], action: OnAsset) {
        let (icons, resources) =
            (editor.asset_browser.preview_sender.clone(), editor.engine.resource_manager.clone());
        let ui = editor.engine.user_interfaces.first_mut();
        let dialog = AssetSelectorWindowBuilder::new(window("Select an Asset"))
            .with_asset_types(kinds.iter().map(|kind| kind.type_uuid()).collect())
            .build(icons, resources, &mut ui.build_ctx());
        self.browser = Some((open(ui, dialog.to_base()), action));
    }

    pub fn handle_ui_message(&mut self, message: &UiMessage, model: &mut Model) {
        if let Some(FileSelectorMessage::Commit(path)) =
            message.data().filter(|_| message.destination() == self.new_registry)
        {
            self.new_registry = Handle::NONE;
            if let Err(why) = create_registry(model, path) {
                model.refuse(format!("{}: {why}", project::file_name(path)));
            }
        } else if let Some((dialog, action)) = &self.browser {
            if let Some(AssetSelectorMessage::Select(asset)) = message.data_from(*dialog) {
                match model.resources.resource_path(asset).filter(|path| path.is_file()) {
                    Some(path) => action(model, &path),
                    None => model.refuse("a registry can only name files of the project"),
                }
            }
        }
    }
}

fn create_registry(model: &mut Model, path: &Path) -> Result<(), Box<dyn Error>> {
    let path = match project::is_registry(path) {
        true => path.to_owned(),
        false => path.with_added_extension(SurfaceRegistry::EXTENSION),
    };
    let folder = model.resources.registry_folder().canonicalize()?;
    if !path.parent().unwrap_or(&path).canonicalize()?.starts_with(&folder) {
        return Err(format!("a game finds only registries in {}", folder.display()).into());
    }
    create_new(&path, RegistryData::default().to_text()?.as_bytes())?;
    let path = make_relative_path(path)?;
    // Gives it its `.meta` file and its place in the project's index.
    let index = model.resources.state().resource_registry.clone();
    index.lock().modify().write_metadata(fyrox::core::uuid::Uuid::new_v4(), path.clone())?;
    model.open(path);
    Ok(())
}

fn window(title: &str) -> WindowBuilder {
    WindowBuilder::new(WidgetBuilder::new().with_width(360.0).with_height(420.0))
        .with_title(WindowTitle::text(title))
        .with_remove_on_close(true)
        .open(false)
}

fn open(ui: &UserInterface, dialog: Handle<UiNode>) -> Handle<UiNode> {
    ui.send(
        dialog,
        WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: true,
        },
    );
    dialog
}
