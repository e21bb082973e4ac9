//! Changes to a scene's markers. These are the user's own edits, so they are commands.

use crate::document::Rename;
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    graph::SceneGraph,
    scene::node::Node,
};
use fyrox_impacts::{same_id, SurfaceMarker};
use fyroxed_base::{
    command::{Command, CommandContext, CommandTrait},
    message::Message,
    scene::{commands::GameSceneContext, GameScene},
    Editor,
};

/// Swaps each node's surface with the one held here. `None` is no marker at all.
#[derive(Debug)]
struct SetMarkers(Vec<(Handle<Node>, Option<InheritableVariable<String>>)>);

impl CommandTrait for SetMarkers {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Set Surface Markers".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        for (handle, held) in &mut self.0 {
            if let Ok(node) = graph.try_get_node_mut(*handle) {
                *held = swap(node, held.take());
            }
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

fn swap(
    node: &mut Node,
    new: Option<InheritableVariable<String>>,
) -> Option<InheritableVariable<String>> {
    let old = node.try_get_script::<SurfaceMarker>().map(|marker| marker.surface.clone());
    match (node.try_get_script_mut::<SurfaceMarker>(), new) {
        (Some(marker), Some(surface)) => marker.surface = surface,
        (None, Some(surface)) => {
            node.add_script(SurfaceMarker { surface, ..SurfaceMarker::default() })
        }
        (_, None) => {
            let is_marker = |&index: &usize| {
                node.script(index).is_some_and(|s| s.cast::<SurfaceMarker>().is_some())
            };
            if let Some(index) = (0..node.script_count()).find(is_marker) {
                node.remove_script(index);
            }
        }
    }
    old
}

fn named(id: &str) -> Option<InheritableVariable<String>> {
    Some(InheritableVariable::new_modified(id.to_owned()))
}

/// In the current scene.
pub(crate) fn mark(editor: &Editor, nodes: Vec<Handle<Node>>, id: &str) {
    if !nodes.is_empty() {
        editor
            .message_sender
            .do_command(SetMarkers(nodes.into_iter().map(|node| (node, named(id))).collect()));
    }
}

/// In every open scene. A marker that comes from a prefab is left to go by the alias.
pub(crate) fn rename_markers(editor: &mut Editor, rename: &Rename) {
    for entry in editor.scenes.iter_mut() {
        let Some(host) = entry.controller.downcast_ref::<GameScene>() else {
            continue;
        };
        let nodes = editor.engine.scenes[host.scene].graph.traverse_iter(host.scene_content_root);
        let renamed = nodes.filter_map(|(handle, node)| {
            let surface = &node.try_get_script::<SurfaceMarker>()?.surface;
            let is_own = node.resource().is_none() || surface.is_modified();
            (is_own && same_id(surface, &rename.from)).then(|| (handle, named(&rename.to)))
        });
        let command = SetMarkers(renamed.collect());
        if !command.0.is_empty() {
            entry.has_unsaved_changes = true;
            let (stack, selection) = (&mut entry.command_stack, &mut entry.selection);
            entry.controller.do_command(
                stack,
                Command::new(command),
                selection,
                &mut editor.engine,
            );
            editor.message_sender.send(Message::ForceSync);
        }
    }
}
