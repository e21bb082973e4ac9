//! The real editor, driven by mouse and keyboard events and UI messages.

/// Gives every test `editor` in its name, for `scripts/test editor`.
#[path = "."]
mod editor {
    mod files;
    mod grid;
    mod inspector;
    mod level;
    mod preview;
    mod problems;
    mod surfaces;
}

use fyrox::graph::SceneGraph;
use fyrox_impacts::{AssetRef, DecalEntry, RegistryData, Setting, SurfaceMarker};
use fyrox_impacts_tests::Desk;
use fyroxed_base::message::Message;

fn ids(data: RegistryData) -> Vec<String> {
    data.surfaces.into_iter().map(|surface| surface.id).collect()
}

fn name_of(asset: &AssetRef) -> String {
    asset.path().rsplit('/').next().unwrap().to_owned()
}

fn decal_names(decals: &Setting<Vec<DecalEntry>>) -> Vec<String> {
    let name = |entry: &DecalEntry| match entry {
        DecalEntry::Batched(look) => name_of(&look.texture),
        DecalEntry::Prefab(prefab) => name_of(prefab),
    };
    decals.get().into_iter().flatten().map(name).collect()
}

fn marker(desk: &Desk, node: &'static str) -> Option<String> {
    desk.graph(move |graph| {
        Some(
            (*graph.find_by_name_from_root(node)?.1.try_get_script::<SurfaceMarker>()?.surface)
                .clone(),
        )
    })
}

fn send(desk: &Desk, message: fn() -> Message) {
    desk.with(move |editor| editor.message_sender.send(message()));
    desk.steps(4);
}

/// The text of the scene as the editor saves it.
fn save_scene(desk: &Desk, path: &'static str) -> String {
    desk.with(move |editor| {
        let id = editor.scenes.current_scene_entry_ref().id;
        editor.message_sender.send(Message::SaveScene { id, path: path.into() });
    });
    desk.steps(2);
    std::fs::read_to_string(path).unwrap()
}
