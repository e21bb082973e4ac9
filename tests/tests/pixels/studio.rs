//! A world with a camera. All tests take turns on the one thread that has the display.

use executor::{
    rig::{Display, Layer},
    stage,
};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    graph::SceneGraph,
    graphics::gpu_texture::PixelKind,
    renderer::QualitySettings,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::camera::Camera,
};
use fyrox_impacts_tests::{prefabs, v, World};
use image::RgbaImage;
use std::{
    ops::{Deref, DerefMut},
    panic::{catch_unwind, resume_unwind, AssertUnwindSafe},
    sync::{mpsc, LazyLock},
};

pub const SIDE: u32 = 256;
pub const WHITE: [u8; 3] = [255; 3];
pub const RED: [u8; 3] = [255, 0, 0];

pub struct Studio(World);

/// Runs a test in a world with no sky, seen from two metres in front of the origin.
pub fn in_studio(test: impl FnOnce(&mut Studio) + Send + 'static) {
    type Job = Box<dyn FnOnce(&mut Display) + Send>;
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut display = Display::open().unwrap();
            jobs.into_iter().for_each(|job| job(&mut display));
        });
        sender
    });

    let (sender, outcome) = mpsc::channel();
    let job = move |display: &mut Display| {
        let run = AssertUnwindSafe(|| test(&mut Studio::new(display)));
        sender.send(catch_unwind(run)).unwrap();
    };
    JOBS.send(Box::new(job)).expect("there is a display");
    if let Err(panic) = outcome.recv().expect("there is a display") {
        // The message went to the output of whichever test started the thread.
        println!("{}", panic.downcast_ref::<String>().map_or("see the first test", String::as_str));
        resume_unwind(panic);
    }
}

impl Studio {
    fn new(display: &mut Display) -> Self {
        let mut studio = Self(World::empty());
        studio.rig.start_graphics(display, &QualitySettings::low()).unwrap();
        let scene = studio.scene_mut();
        scene.set_skybox(None);
        scene.rendering_options.render_target =
            Some(TextureResource::new_render_target(SIDE, SIDE));
        studio.look(v(0.0, 0.0, -2.0), Vector3::zeros(), 60.0);
        studio
    }

    pub fn look(
        &mut self,
        eye: Vector3<f32>,
        target: Vector3<f32>,
        fov_degrees: f32,
    ) -> &mut Camera {
        let graph = self.graph();
        if let Some((old, _)) = graph.find_from_root(&mut |node| node.cast::<Camera>().is_some()) {
            graph.remove_node(old);
        }
        let camera = stage::add_camera(graph, eye, target, fov_degrees);
        &mut graph[camera]
    }

    pub fn cull_occluded(&mut self, quality: QualitySettings) {
        let quality = QualitySettings { use_occlusion_culling: true, ..quality };
        let renderer = self.rig.renderer();
        renderer.set_quality_settings(&quality).unwrap();
        // With occlusion culling, the engine's count of texture memory underflows on shutdown.
        let ballast =
            renderer.graphics_server().create_2d_render_target("", PixelKind::RGBA8, 64, 64);
        std::mem::forget(ballast);
    }

    pub fn shoot(&mut self, layer: Layer) -> RgbaImage {
        self.sync();
        self.rig.render().unwrap();
        let scene = self.scene;
        self.rig.capture(scene, layer).unwrap()
    }

    pub fn albedo(&mut self) -> RgbaImage {
        self.shoot(Layer::Albedo)
    }

    /// The colour of a picture where a point of the world is.
    pub fn at(&mut self, picture: &RgbaImage, point: Vector3<f32>) -> [u8; 3] {
        let camera = self.graph().linear_iter().find_map(|node| node.cast::<Camera>()).unwrap();
        let pixel = camera.project(point, Vector2::repeat(SIDE as f32)).unwrap();
        let [r, g, b, _] = picture[(pixel.x as u32, pixel.y as u32)].0;
        [r, g, b]
    }

    pub fn albedo_at(&mut self, point: Vector3<f32>) -> [u8; 3] {
        let picture = self.albedo();
        self.at(&picture, point)
    }

    pub fn draw_calls(&mut self) -> usize {
        // A scene's first frame also works out the light from the sky.
        self.albedo();
        self.albedo();
        self.rig.renderer().get_statistics().geometry.draw_calls
    }

    /// The red pixels that a receiver shows, and those there are with no receiver to hide any.
    pub fn red_with_and_without(&mut self, hide: impl Fn(&mut Self, bool)) -> [usize; 2] {
        [false, true].map(|is_hidden| {
            hide(self, is_hidden);
            let red = count(&self.albedo(), RED);
            hide(self, false);
            red
        })
    }

    /// Decal entries that show a texture: batched, as a `Decal` prefab, and as a quad prefab.
    pub fn entries(&self, texture: &str) -> [String; 3] {
        let prefab = |name, mut scene| format!("Prefab({:?})", self.save_scene(name, &mut scene));
        [
            format!("Batched(texture: {texture:?})"),
            prefab("@/decal.rgs", prefabs::stock_decal(self, texture)),
            prefab("@/quad.rgs", prefabs::quad(self, texture)),
        ]
    }
}

pub fn count(picture: &RgbaImage, color: [u8; 3]) -> usize {
    picture.pixels().filter(|pixel| pixel.0[..3] == color).count()
}

impl Deref for Studio {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for Studio {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}
