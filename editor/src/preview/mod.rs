//! The weathering preview. The panel edits a record of shots and times; the real runtime replays it.

mod replay;
mod state;
mod studio;
mod walls;

pub(crate) use state::PreviewState;
pub(crate) use walls::Wall;

use crate::{model::Model, panels::WALL, ui::Dockable};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::Engine,
    graph::SceneGraph,
    gui::{
        message::{MouseButton, UiMessage},
        widget::WidgetMessage,
        UiNode,
    },
};
use replay::Replay;
use studio::Studio;

/// A press that moves fewer pixels than this is a shot.
const CLICK_SLOP: f32 = 4.0;

struct Drag {
    last: Vector2<f32>,
    travel: f32,
}

#[derive(Default)]
pub(crate) struct Preview {
    /// Made when the window is first shown.
    stage: Option<(Studio, Replay)>,
    wall: Handle<UiNode>,
    drag: Option<Drag>,
}

impl Preview {
    pub fn update(&mut self, window: &Dockable, model: &mut Model, engine: &mut Engine, dt: f32) {
        let ui = engine.user_interfaces.first();
        let is_shown = window.is_shown(ui);
        if is_shown && !ui.is_valid_handle(self.wall) {
            self.wall = ui.find_handle(window.view.host(), &mut |widget| widget.name() == WALL);
        }
        let size = ui
            .try_get_node(self.wall)
            .map_or_else(|_| Vector2::zeros(), |wall| wall.screen_bounds().size);
        if is_shown && self.stage.is_none() {
            self.stage = Some((Studio::new(engine), Replay::new(model.resources.clone())));
            model.preview.burst();
        }
        let Some((studio, replay)) = &mut self.stage else {
            return;
        };
        // The renderer draws every scene that is enabled, whether anything shows it or not.
        let scene = &mut engine.scenes[studio.scene];
        scene.enabled.set_value_silent(is_shown);
        model.preview.is_settled = !is_shown;
        if is_shown {
            model.preview.target = Some(studio.target(scene, size));
            if let Some(path) = model.preview.backdrop.take() {
                studio.cover(model.resources.try_request(path));
            }
            model.preview.advance(dt);
            replay.catch_up(model, studio, scene);
            studio.place_camera(scene, model.preview.further);
        }
    }

    pub fn handle_ui_message(
        &mut self,
        message: &UiMessage,
        model: &mut Model,
        engine: &mut Engine,
    ) {
        let (Some(event), Some((studio, _))) = (message.data_from(self.wall), &mut self.stage)
        else {
            return;
        };
        let ui = engine.user_interfaces.first_mut();
        match *event {
            WidgetMessage::MouseDown { pos, .. } => {
                self.drag = Some(Drag { last: pos, travel: 0.0 });
                ui.capture_mouse(self.wall);
            }
            WidgetMessage::MouseMove { pos, .. } => {
                if let Some(drag) = &mut self.drag {
                    let moved = pos - std::mem::replace(&mut drag.last, pos);
                    drag.travel += moved.norm();
                    if drag.travel >= CLICK_SLOP {
                        studio.orbit(moved);
                    }
                }
            }
            WidgetMessage::MouseUp { pos, button } => {
                ui.release_mouse_capture();
                let is_click = self.drag.take().is_some_and(|drag| drag.travel < CLICK_SLOP);
                if let (true, MouseButton::Left, Ok(wall)) =
                    (is_click, button, ui.try_get_node(self.wall))
                {
                    let bounds = wall.screen_bounds();
                    let scene = &engine.scenes[studio.scene];
                    if let Some(spot) = studio.spot_under(scene, pos - bounds.position, bounds.size)
                    {
                        model.preview.shoot(spot);
                    }
                }
            }
            WidgetMessage::MouseWheel { amount, .. } => studio.zoom(amount),
            _ => {}
        }
    }
}
