//! A tool in the viewport's toolbar that shoots the level with the real runtime.

use super::Guest;
use crate::model::{Model, Request, WindowId};
use fyrox::{
    core::{algebra::Vector2, math::ray::Ray, pool::Handle, type_traits::prelude::*},
    engine::Engine,
    graph::SceneGraph,
    gui::{button::Button, BuildContext},
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, sound::Sound,
        SceneContainer,
    },
};
use fyrox_impacts::{first_solid_hit, Hit, ImpactSystem, Report, Skip};
use fyroxed_base::{
    interaction::{
        make_interaction_mode_button, select_mode::SelectInteractionMode, InteractionMode,
    },
    message::Message,
    scene::{container::EditorSceneEntry, controller::SceneController, GameScene, Selection},
    settings::Settings,
    Editor,
};

/// How long after a shot the editor stays awake, for its effect and its fade.
const WATCHED_SECONDS: f32 = 10.0;

#[derive(Default, TypeUuidProvider)]
#[type_uuid(id = "9b0e6a53-47c1-4d2f-a8e4-2f61c07d53b9")]
struct Tool {
    /// Clicks that have not been fired yet.
    aims: Vec<Ray>,
}

impl InteractionMode for Tool {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        cursor: Vector2<f32>,
        frame: Vector2<f32>,
        _: &Settings,
    ) {
        if let Some(host) = controller.downcast_ref::<GameScene>() {
            let camera = &engine.scenes[host.scene].graph[host.camera_controller.camera];
            self.aims.push(camera.make_ray(cursor, frame));
        }
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Settings,
    ) {
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: &Settings,
    ) {
    }

    fn make_button(&mut self, ctx: &mut BuildContext, selected: bool) -> Handle<Button> {
        let tip =
            "Test-fire\nClick the level to see what a hit leaves there, and why. Nothing is saved.";
        make_interaction_mode_button(ctx, include_bytes!("crosshair.png"), tip, selected)
    }

    fn uuid(&self) -> Uuid {
        Self::type_uuid()
    }
}

pub(super) fn is_chosen(entry: &EditorSceneEntry) -> bool {
    entry.current_interaction_mode == Some(Tool::type_uuid())
}

pub(crate) fn set_test_fire(editor: &Editor, is_on: bool) {
    let tool = if is_on { Tool::type_uuid() } else { SelectInteractionMode::type_uuid() };
    editor.message_sender.send(Message::SetInteractionMode(tool));
}

#[derive(Default)]
pub(super) struct TestFire {
    /// Holds all that the shots have left, while the tool is chosen.
    holder: Option<Guest>,
    awake_for: f32,
}

impl TestFire {
    pub fn is_busy(&self) -> bool {
        self.holder.is_some() && self.awake_for > 0.0
    }

    /// The editor destroys a scene's sound sources at each command and save, and after a sound's
    /// preview. The engine then panics on any `Sound` that had one.
    pub fn remove_sounds(&self, scenes: &mut SceneContainer) {
        let Some(holder) = self.holder else {
            return;
        };
        let graph = scenes.try_get(holder.scene).map(|scene| &scene.graph).ok();
        let nodes = graph.into_iter().flat_map(|graph| graph.traverse_iter(holder.node));
        let sounds: Vec<_> =
            nodes.filter(|(_, node)| node.cast::<Sound>().is_some()).map(|(h, _)| h).collect();
        sounds.into_iter().for_each(|node| Guest { node, ..holder }.remove(scenes));
    }

    pub fn update(
        &mut self,
        system: &mut ImpactSystem,
        model: &mut Model,
        entry: &mut EditorSceneEntry,
        scenes: &mut SceneContainer,
        dt: f32,
    ) {
        let host = entry.controller.downcast_ref::<GameScene>();
        if host.is_some() && entry.interaction_modes.of_type::<Tool>().is_none() {
            entry.interaction_modes.add(Tool::default());
        }
        let host = host.filter(|_| is_chosen(entry));
        if let Some(holder) =
            self.holder.take_if(|held| host.is_none_or(|host| host.scene != held.scene))
        {
            holder.remove(scenes);
            (model.level.is_firing, model.level.shot) = (false, Vec::new());
            model.redraw();
        }
        let Some(host) = host else {
            return;
        };
        if self.holder.is_none() {
            let holder =
                Guest::add(PivotBuilder::new(BaseBuilder::new()).build_node(), host, scenes);
            system.scene(&mut scenes[host.scene]).confine_to(holder.node);
            (self.holder, self.awake_for, model.level.is_firing) =
                (Some(holder), WATCHED_SECONDS, true);
            model.requests.push(Request::Open(WindowId::Level));
            model.redraw();
        }

        let scene = &mut scenes[host.scene];
        let aims = entry
            .interaction_modes
            .of_type_mut::<Tool>()
            .map(|tool| std::mem::take(&mut tool.aims));
        for Ray { origin, dir } in aims.unwrap_or_default() {
            let class = &model.selection.class;
            model.level.shot = match first_solid_hit(
                &scene.graph,
                origin,
                dir,
                dir.norm(),
                Handle::<Node>::NONE,
            ) {
                None => vec![(
                    "There is no collider there. Shots pass through a mesh that has none."
                        .to_owned(),
                    false,
                )],
                Some(target) => {
                    let report =
                        system.scene(scene).impact(Hit::from(&target).class(class).direction(dir));
                    describe(&scene.graph, &report)
                }
            };
            self.awake_for = WATCHED_SECONDS;
            model.redraw();
        }
        system.scene(scene).tick(dt);
        self.awake_for -= dt;
    }
}

fn describe(graph: &Graph, report: &Report) -> Vec<(String, bool)> {
    let found = match &report.surface {
        Ok(found) => found,
        Err(why) => return vec![(format!("No surface: {why}."), false)],
    };
    let line = |what: &str, made: Result<String, Skip>| match made {
        Ok(made) => (format!("{what}: {made}."), true),
        Err(why) => (format!("No {}: {why}.", what.to_lowercase()), false),
    };
    let name = |node| graph.try_get_node(node).map_or("", |node| node.name());
    vec![
        (format!("Surface {}: {}.", found.surface, found.explain(graph)), true),
        line(
            "Decal",
            report.decal.map(|d| format!("{:.1} cm, on {:?}", d.size * 100.0, name(d.receiver))),
        ),
        line("Effect", report.effect.map(|_| "played".to_owned())),
        line("Cue", report.cue.clone().map(|cue| cue.to_string())),
    ]
}
