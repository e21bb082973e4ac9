use super::{
    hud::{Hud, Readout},
    input::Input,
    walker::Walker,
    weapons::{REACH, WEAPONS},
    Options,
};
use crate::stage::{self, Loader};
use anyhow::Result;
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    engine::GraphicsContext,
    keyboard::KeyCode,
    plugin::PluginContext,
    renderer::QualitySettings,
    scene::Scene,
};
use fyrox_impacts::{first_solid_hit, Hit, Impacts, Skip};

const WEAPON_KEYS: [KeyCode; WEAPONS.len()] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7]
};
/// After this many frames running that take over a tenth of a second, quality drops to low.
const SLOW_FRAMES: u32 = 4;

/// One scene being played.
pub(super) struct Session {
    pub input: Input,
    impacts: Impacts,
    scene: Handle<Scene>,
    walker: Walker,
    hud: Hud,
    weapon: usize,
    reload: f32,
    last_skip: Option<Skip>,
    slow_frames: u32,
}

impl Session {
    pub fn start(options: &Options, impacts: Impacts, context: &mut PluginContext) -> Result<Self> {
        let loader = Loader {
            resources: context.resource_manager,
            types: context.serialization_context,
            dyn_types: context.dyn_type_constructors,
        };
        let mut scene = loader.load(&options.scene, options.stage.scale)?;
        stage::light(&mut scene.graph);
        Ok(Self {
            input: Input::default(),
            impacts,
            walker: Walker::spawn(&mut scene.graph),
            scene: context.scenes.add(scene),
            hud: Hud::new(context.user_interfaces),
            weapon: 0,
            reload: 0.0,
            last_skip: None,
            slow_frames: 0,
        })
    }

    pub fn update(&mut self, context: &mut PluginContext) {
        let Ok(scene) = context.scenes.try_get_mut(self.scene) else {
            return;
        };
        for key in self.input.take_presses() {
            match key {
                KeyCode::KeyF => self.walker.toggle_gait(),
                KeyCode::KeyC => _ = self.impacts.with(scene, |impacts| impacts.clear()),
                _ => {
                    self.weapon = WEAPON_KEYS.iter().position(|&k| k == key).unwrap_or(self.weapon)
                }
            }
        }
        self.walker.update(&mut scene.graph, &mut self.input, context.dt);

        self.reload -= context.dt;
        if self.reload <= 0.0 && self.input.take_trigger() {
            let weapon = &WEAPONS[self.weapon];
            self.reload = weapon.seconds_between_shots;
            let reports = weapon.fire(scene, &self.impacts, &self.walker);
            self.last_skip =
                reports.iter().find_map(|report| report.decal.err()).or(self.last_skip);
        }

        let (eye, turn) = self.walker.view(&scene.graph);
        let target =
            first_solid_hit(&scene.graph, eye, turn * Vector3::z(), REACH, self.walker.body);
        let aimed_at =
            target.and_then(|target| self.impacts.with(scene, |i| i.resolve(Hit::from(&target))));
        let readout = Readout {
            weapon: self.weapon,
            gait: self.walker.gait,
            aimed_at,
            last_skip: self.last_skip,
        };
        self.hud.show(
            context.user_interfaces,
            &readout,
            scene,
            &self.impacts,
            context.resource_manager,
        );
    }

    /// Keeps the window usable on a software renderer.
    pub fn watch_frame_rate(&mut self, graphics: &mut GraphicsContext) {
        let GraphicsContext::Initialized(graphics) = graphics else {
            return;
        };
        let is_slow = graphics.renderer.get_statistics().capped_frame_time > 0.1;
        self.slow_frames = if is_slow { self.slow_frames + 1 } else { 0 };
        let mut low = QualitySettings::low();
        // The sun's shadow map is too coarse at this quality, and speckles every lit surface.
        low.csm_settings.enabled = false;
        if self.slow_frames == SLOW_FRAMES && graphics.renderer.get_quality_settings() != low {
            Log::warn("Frames are slow, so the quality is now low.");
            Log::verify(graphics.renderer.set_quality_settings(&low));
        }
    }
}
