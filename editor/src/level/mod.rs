//! The tools that work on the user's own scene. What they add to it goes under the editor's own
//! root, which is never saved, and none of it is a command.

mod colors;
mod markers;
mod scan;
mod test_fire;

pub(crate) use colors::surface_color;
pub(crate) use markers::{mark, rename_markers};
pub(crate) use scan::{LevelState, ScanRow, Subject};
pub(crate) use test_fire::set_test_fire;

use crate::model::Model;
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, Scene, SceneContainer},
};
use fyrox_impacts::{ImpactSystem, RegistryData, SurfaceRegistryResource};
use fyroxed_base::{
    scene::{commands::ChangeSelectionCommand, GameScene, Selection},
    world::selection::GraphSelection,
    Editor,
};
use std::sync::Arc;
use test_fire::TestFire;

/// A node of ours in one of the editor's scenes.
#[derive(Clone, Copy)]
struct Guest {
    scene: Handle<Scene>,
    node: Handle<Node>,
}

impl Guest {
    fn add(node: Node, host: &GameScene, scenes: &mut SceneContainer) -> Self {
        let graph = &mut scenes[host.scene].graph;
        let node = graph.add_node(node);
        graph.link_nodes(node, host.editor_objects_root);
        Self { scene: host.scene, node }
    }

    fn remove(self, scenes: &mut SceneContainer) {
        if let Some(scene) =
            scenes.try_get_mut(self.scene).ok().filter(|s| s.graph.is_valid_handle(self.node))
        {
            scene.graph.remove_node(self.node);
        }
    }
}

pub(crate) struct Level {
    system: ImpactSystem,
    /// What the system has been given.
    registry: Option<Arc<RegistryData>>,
    /// The registry and the scene that the markers were last checked in.
    checked: Option<(Arc<RegistryData>, Handle<Scene>)>,
    test_fire: TestFire,
    overlay: Option<Guest>,
}

impl Level {
    pub fn new(resources: ResourceManager) -> Self {
        let mut system = ImpactSystem::new(resources);
        // Bringing back the decals of a saved game would change the scene behind the undo history.
        system.set_saves_decals(false);
        system.set_plays_sound(true);
        Self {
            system,
            registry: None,
            checked: None,
            test_fire: TestFire::default(),
            overlay: None,
        }
    }

    /// Call it when a command may have changed the scene.
    pub fn invalidate(&mut self) {
        self.checked = None;
    }

    /// Call it when the editor may destroy the scene's sound sources.
    pub fn hush(&self, editor: &mut Editor) {
        self.test_fire.remove_sounds(&mut editor.engine.scenes);
    }

    pub fn is_busy(&self) -> bool {
        self.test_fire.is_busy()
    }

    /// `is_watched` says whether the window that shows the scan is on screen.
    pub fn update(&mut self, model: &mut Model, editor: &mut Editor, is_watched: bool, dt: f32) {
        let (entry, scenes) = (editor.scenes.current_scene_entry_mut(), &mut editor.engine.scenes);
        let scene =
            entry.controller.downcast_ref::<GameScene>().map_or(Handle::NONE, |host| host.scene);
        let data = model.data().clone();
        if !self
            .checked
            .as_ref()
            .is_some_and(|(old, in_scene)| Arc::ptr_eq(old, &data) && *in_scene == scene)
        {
            self.checked = Some((data.clone(), scene));
            let graph = scenes
                .try_get(scene)
                .ok()
                .filter(|_| model.document.is_some())
                .map(|scene| &scene.graph);
            model.audit.of_markers =
                graph.map(|graph| data.marker_problems(graph)).unwrap_or_default();
            model.level.has_scene = scene.is_some();
            model.level.outdate();
            model.redraw();
        }

        model.level.shows_colors &= is_watched;
        let wants_overlay = model.level.shows_colors && scene.is_some();
        if let Some(overlay) =
            self.overlay.take_if(|overlay| !wants_overlay || overlay.scene != scene)
        {
            overlay.remove(scenes);
        }
        let must_scan =
            is_watched && (model.level.is_due() || (wants_overlay && self.overlay.is_none()));
        if (must_scan || test_fire::is_chosen(entry))
            && !self.registry.as_ref().is_some_and(|old| Arc::ptr_eq(old, &data))
        {
            let copy = RegistryData::clone(&data);
            self.system.set_registry(SurfaceRegistryResource::new_embedded(copy.into()));
            self.registry = Some(data.clone());
        }
        if must_scan {
            let host = entry.controller.downcast_ref::<GameScene>();
            let graph = host.map(|host| &scenes[host.scene].graph);
            let parts = graph.and_then(|graph| self.system.scan(graph).ok()).unwrap_or_default();
            model.level.list(graph.map(|graph| scan::rows(graph, &parts)).unwrap_or_default());
            model.redraw();
            if let Some(host) = host.filter(|_| wants_overlay) {
                let overlay = Guest::add(colors::overlay(&data, &parts), host, scenes);
                self.overlay.replace(overlay).into_iter().for_each(|old| old.remove(scenes));
            }
        }
        self.test_fire.update(&mut self.system, model, entry, scenes, dt);
        if editor.audio_preview_panel.is_in_preview_mode() {
            self.hush(editor);
        }
    }
}

/// Selects those of the nodes that the current scene still has.
pub(crate) fn select(editor: &Editor, mut nodes: Vec<Handle<Node>>) {
    if let Some(host) = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>() {
        nodes.retain(|&node| editor.engine.scenes[host.scene].graph.is_valid_handle(node));
        nodes.sort();
        nodes.dedup();
        let selection = Selection::new(GraphSelection::from_list(nodes));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    }
}
