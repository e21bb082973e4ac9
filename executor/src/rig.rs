//! An engine that is stepped by hand, with or without a window.

use crate::open_io::OpenIo;
use anyhow::{anyhow, bail, Context, Result};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, task::TaskPool},
    engine::{
        ApplicationLoopController, Engine, EngineInitParams, GraphicsContext,
        GraphicsContextParams, SerializationContext,
    },
    event_loop::EventLoop,
    graphics::{framebuffer::ReadTarget, gpu_texture::GpuTextureKind},
    gui::constructor::new_widget_constructor_container,
    platform::pump_events::EventLoopExtPumpEvents,
    renderer::{QualitySettings, Renderer},
    scene::{node::Node, Scene},
    window::WindowAttributes,
};
use fyrox_impacts::{ImpactPlugin, Impacts, RegistryData, SceneImpacts};
use image::RgbaImage;
use std::{
    cell::Cell,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

/// Seconds in one tick.
pub const TICK: f32 = 1.0 / 60.0;
const LONGEST_LOAD: Duration = Duration::from_secs(300);

/// The connection to the window system. A process can open only one.
pub struct Display(pub(crate) EventLoop<()>);

impl Display {
    pub fn open() -> Result<Self> {
        let mut builder = EventLoop::builder();
        #[cfg(target_os = "linux")]
        fyrox::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        #[cfg(windows)]
        fyrox::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
        let no_display = |_| anyhow!("there is no display; with no screen, run under `xvfb-run`");
        builder.build().map(Self).map_err(no_display)
    }
}

pub struct Rig {
    pub engine: Engine,
    pub impacts: Impacts,
}

impl Rig {
    /// Scans the assets in the folder `data`, and keeps their index there.
    pub fn new(plugin: Option<ImpactPlugin>, data: &Path) -> Result<Self> {
        let task_pool = Arc::new(TaskPool::new());
        let resource_manager = ResourceManager::new(Arc::new(OpenIo), task_pool.clone());
        let index = resource_manager.state().resource_registry.clone();
        index.lock().set_path(data.join("resources.registry"));
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: GraphicsContextParams {
                window_attributes: WindowAttributes::default().with_visible(false),
                vsync: false,
                ..Default::default()
            },
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager,
            task_pool,
        })
        .map_err(|error| anyhow!("the engine did not start: {error:?}"))?;
        let impacts = plugin.as_ref().map(|plugin| plugin.impacts().clone()).unwrap_or_default();
        plugin.into_iter().for_each(|plugin| engine.add_plugin(plugin));
        engine.resource_manager.update_or_load_registry();
        Ok(Self { engine, impacts })
    }

    pub fn add_scene(&mut self, scene: Scene) -> Handle<Scene> {
        let handle = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(handle);
        handle
    }

    /// Runs `action` on the impacts of a scene. The rig must have the plugin.
    pub fn with<R>(
        &mut self,
        scene: Handle<Scene>,
        action: impl FnOnce(&mut SceneImpacts) -> R,
    ) -> R {
        let result = self.impacts.with(&mut self.engine.scenes[scene], action);
        result.expect("the rig has the plugin")
    }

    /// The registry, or why it did not load. The rig must have settled.
    pub fn registry(&self) -> Result<RegistryData> {
        let system = self.impacts.system().context("the rig has no plugin")?;
        if let Some(error) = system.registry_error() {
            bail!("{error}");
        }
        let registry = system.registry().context("the registry has not loaded")?;
        let data = RegistryData::clone(&registry.data_ref());
        Ok(data)
    }

    /// One tick. Only the engine's own executor can start plugins, so this ticks ours as it would.
    pub fn step(&mut self, dt: f32) {
        self.tick_impacts(dt);
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.engine.update(dt, controller, &mut 0.0, Default::default());
        self.tick_impacts(0.0);
    }

    /// Waits, with time standing still, until everything is loaded and warmed up.
    pub fn settle(&mut self, scene: Handle<Scene>) -> Result<()> {
        let started = Instant::now();
        loop {
            self.tick_impacts(0.0);
            if self.with(scene, |impacts| impacts.is_ready()) {
                return Ok(());
            } else if started.elapsed() > LONGEST_LOAD {
                bail!("the scene's assets did not finish loading");
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Starts the renderer. Scenes choose their own size by having a render target.
    pub fn start_graphics(
        &mut self,
        display: &mut Display,
        quality: &QualitySettings,
    ) -> Result<()> {
        let mut started = None;
        while started.is_none() {
            #[allow(deprecated, reason = "a closure is all that is needed of the event loop")]
            display.0.pump_events(Some(Duration::ZERO), |_, event_loop| {
                started.get_or_insert_with(|| self.engine.initialize_graphics_context(event_loop));
            });
        }
        started.transpose().map_err(|error| anyhow!("OpenGL did not start: {error:?}"))?;
        self.renderer().set_quality_settings(quality).map_err(|error| anyhow!("{error}"))
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.engine.graphics_context.as_initialized_mut().renderer
    }

    pub fn render(&mut self) -> Result<()> {
        self.engine.render().map_err(|error| anyhow!("rendering failed: {error}"))
    }

    /// One layer of the scene's last frame.
    pub fn capture(&mut self, scene: Handle<Scene>, layer: Layer) -> Result<RgbaImage> {
        self.capture_camera(scene, Handle::NONE, layer)
    }

    /// The same for a camera with a render target of its own.
    pub fn capture_camera(
        &mut self,
        scene: Handle<Scene>,
        camera: Handle<Node>,
        layer: Layer,
    ) -> Result<RgbaImage> {
        let rendered =
            self.renderer().scene_data_map.get(&scene).context("nothing was rendered")?;
        let data = rendered.camera_data.get(&camera).unwrap_or(&rendered.scene_data);
        let (buffer, index) = match layer {
            Layer::Final => (&data.ldr_scene_framebuffer, 0),
            Layer::Albedo => (data.gbuffer.framebuffer(), 0),
            Layer::Material => (data.gbuffer.framebuffer(), 3),
        };
        let GpuTextureKind::Rectangle { width, height } =
            buffer.color_attachments()[index].texture.kind()
        else {
            bail!("the frame is not a rectangle");
        };
        let pixels = buffer.read_pixels(ReadTarget::Color(index));
        let image =
            pixels.and_then(|pixels| RgbaImage::from_raw(width as u32, height as u32, pixels));
        let mut image = image::imageops::flip_vertical(&image.context("the frame cannot be read")?);
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(image)
    }

    fn tick_impacts(&mut self, dt: f32) {
        if let Some(mut system) = self.impacts.system() {
            system.tick(&mut self.engine.scenes, dt);
        }
    }
}

impl Drop for Rig {
    /// The engine closes its window before its OpenGL context, and the X error from that would fail the
    /// next window to be opened.
    fn drop(&mut self) {
        let unstarted = GraphicsContext::Uninitialized(Default::default());
        if let GraphicsContext::Initialized(graphics) =
            std::mem::replace(&mut self.engine.graphics_context, unstarted)
        {
            drop(graphics.renderer);
        }
    }
}

/// What to read of a frame.
#[derive(Clone, Copy)]
pub enum Layer {
    /// The lit picture.
    Final,
    /// Colour before lighting.
    Albedo,
    /// Metallic, roughness and occlusion, as red, green and blue.
    Material,
}
