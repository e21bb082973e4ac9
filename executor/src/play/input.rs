//! Keeps presses until a tick takes them, however short they were and however slow the frame.

use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::{DeviceEvent, Event, MouseButton, WindowEvent},
    fxhash::FxHashSet,
    keyboard::{KeyCode, PhysicalKey},
    window::CursorGrabMode,
};

#[derive(Default)]
pub(super) struct Input {
    held: FxHashSet<KeyCode>,
    pressed: Vec<KeyCode>,
    is_trigger_held: bool,
    was_trigger_pulled: bool,
    mouse: Vector2<f32>,
    has_mouse: bool,
}

impl Input {
    pub fn handle(&mut self, event: &Event<()>, graphics: &GraphicsContext) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. }
                if self.has_mouse =>
            {
                self.mouse += Vector2::new(delta.0, delta.1).cast();
            }
            Event::WindowEvent { event, .. } => self.handle_window(event, graphics),
            _ => {}
        }
    }

    /// 1, -1 or 0, by which of two keys is held.
    pub fn axis(&self, positive: KeyCode, negative: KeyCode) -> f32 {
        f32::from(self.is_held(positive)) - f32::from(self.is_held(negative))
    }

    pub fn is_held(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    pub fn take_presses(&mut self) -> Vec<KeyCode> {
        std::mem::take(&mut self.pressed)
    }

    pub fn take_mouse(&mut self) -> Vector2<f32> {
        std::mem::take(&mut self.mouse)
    }

    pub fn take_trigger(&mut self) -> bool {
        std::mem::take(&mut self.was_trigger_pulled) || self.is_trigger_held
    }

    fn handle_window(&mut self, event: &WindowEvent, graphics: &GraphicsContext) {
        match event {
            WindowEvent::KeyboardInput { event, .. } if !event.repeat => match event.physical_key {
                PhysicalKey::Code(KeyCode::Escape) => self.capture_mouse(false, graphics),
                PhysicalKey::Code(key) if event.state.is_pressed() => {
                    self.held.insert(key);
                    self.pressed.push(key);
                }
                PhysicalKey::Code(key) => _ = self.held.remove(&key),
                PhysicalKey::Unidentified(_) => {}
            },
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.is_trigger_held = state.is_pressed();
                if state.is_pressed() {
                    self.was_trigger_pulled = true;
                    self.capture_mouse(true, graphics);
                }
            }
            WindowEvent::Focused(false) => {
                self.capture_mouse(false, graphics);
                *self = Self::default();
            }
            _ => {}
        }
    }

    fn capture_mouse(&mut self, has_mouse: bool, graphics: &GraphicsContext) {
        let GraphicsContext::Initialized(graphics) = graphics else {
            return;
        };
        self.has_mouse = has_mouse;
        graphics.window.set_cursor_visible(!has_mouse);
        // Each platform has only one of the two kinds of grab. Looking works without either.
        let grabs = [CursorGrabMode::Locked, CursorGrabMode::Confined];
        let modes = if has_mouse { &grabs[..] } else { &[CursorGrabMode::None] };
        let _ = modes.iter().any(|&mode| graphics.window.set_cursor_grab(mode).is_ok());
    }
}
