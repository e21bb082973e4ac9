//! What 10,000 decals add to a frame.

use crate::Row;
use anyhow::{ensure, Result};
use cpu_time::ThreadTime;
use executor::{
    rig::{Display, Layer, TICK},
    stage,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    rand::{Rng, SeedableRng},
    renderer::QualitySettings,
    resource::texture::{Texture, TextureResource, TextureResourceExtension},
    scene::{
        base::BaseBuilder,
        decal::{Decal, DecalBuilder},
        graph::physics::Intersection,
        transform::TransformBuilder,
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{class, Hit};
use fyrox_impacts_tests::{v, World};
use rand_pcg::Pcg32;
use std::{collections::VecDeque, f32::consts::TAU, time::Instant};

const DECALS: usize = 10_000;
const HITS_PER_FRAME: usize = 100;
const SIZE: f32 = 0.08;
const LIFETIME: f32 = 600.0;
const WARM_UP: usize = 5;
const ROUNDS: usize = 60;
/// Sheets of four frames.
const SHEETS: [&str; 2] = ["concrete_holes", "metal_holes"];

/// The timer that games put on each `Decal` node.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b0e6f3a-77c1-4d2e-9a48-e1c2d3b4a596")]
struct Timer {
    remaining: f32,
}

impl ScriptTrait for Timer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.remaining -= ctx.dt;
        if self.remaining <= 0.0 {
            ctx.scene.graph.remove_node(ctx.handle);
        } else if self.remaining < LIFETIME * 0.2 {
            let decal = ctx.scene.graph.try_get_mut_of_type::<Decal>(ctx.handle)?;
            decal.set_color(
                decal.color().with_new_alpha((self.remaining / (LIFETIME * 0.2) * 255.0) as u8),
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Marks {
    None,
    Ours,
    Baseline,
}

/// Three copies of one level in one engine, of which one is enabled at a time.
struct Bench {
    world: World,
    scenes: [Handle<Scene>; 3],
    looks: [[TextureResource; 2]; 8],
    stock: VecDeque<Handle<Decal>>,
    rng: Pcg32,
}

/// Milliseconds of the main thread's CPU time, and of the whole frame.
type Times = [f64; 2];

pub fn run() -> Result<Vec<Row>> {
    let mut display = Display::open()?;
    let mut bench = Bench::new(&mut display)?;
    let quiet = bench.compare(0)?;
    let churning = bench.compare(HITS_PER_FRAME)?;
    Ok(vec![
        Row::new("frame_cpu", quiet[0], "ms"),
        Row::new("frame_churn", churning[0], "ms"),
        Row::new("frame_total", quiet[1], "ms"),
    ])
}

impl Bench {
    fn new(display: &mut Display) -> Result<Self> {
        let mut world = World::empty();
        let map = |sheet, map| format!("data/impacts/textures/{sheet}{map}.png");
        let entries = SHEETS.iter().map(|sheet| {
            let (color, normal, roughness) = (map(sheet, ""), map(sheet, "_normal"), map(&SHEETS[1], "_roughness"));
            format!("Batched(texture: {color:?}, normal: {normal:?}, roughness: {roughness:?}, sheet: (2, 2)),")
        });
        world.use_plain(
            &format!("limits: (decals: (decal_limit: {}, weathered_limit: 200)),", DECALS - 200),
            &format!(
                "decals: [{}], size: {SIZE}, lifetime: {LIFETIME}",
                entries.collect::<String>()
            ),
        );
        // A `Decal` cannot show a frame of a sheet, or a roughness.
        let looks: [_; 8] = std::array::from_fn(|look| {
            ["", "_normal"].map(|suffix| {
                let sheet = image::open(map(&SHEETS[look / 4], suffix)).unwrap();
                let frame =
                    sheet.crop_imm(look as u32 % 2 * 256, look as u32 / 2 % 2 * 256, 256, 256);
                world.load::<Texture>(
                    &world.save_picture(&format!("@/{look}{suffix}.png"), &frame.into()),
                )
            })
        });
        // The engine's default of 16 would slow the baseline forty times on a software renderer.
        looks.iter().flatten().for_each(|texture| texture.data_ref().set_anisotropy_level(1.0));

        world.rig.engine.scenes.remove(world.scene);
        let scenes = [(); 3].map(|()| {
            world.scene = world.rig.add_scene(Scene::new());
            for index in 0..20 {
                let centre =
                    v((index % 5) as f32 * 2.4 - 4.8, (index / 5) as f32 * 1.7 - 2.55, 0.1);
                world.block(centre, v(2.3, 1.6, 0.2));
            }
            let scene = world.scene_mut();
            scene.set_skybox(None);
            scene.rendering_options.render_target =
                Some(TextureResource::new_render_target(960, 540));
            stage::light(&mut scene.graph);
            stage::add_camera(&mut scene.graph, v(0.0, 0.0, -6.2), Vector3::zeros(), 60.0);
            world.scene
        });
        world.rig.start_graphics(display, &QualitySettings::low())?;

        let mut bench =
            Self { world, scenes, looks, stock: VecDeque::new(), rng: Pcg32::seed_from_u64(7) };
        for marks in [Marks::Ours, Marks::Baseline] {
            bench.frame(marks, DECALS)?;
        }
        Ok(bench)
    }

    /// For each of the two clocks, what our decals and the baseline's add to the frame.
    fn compare(&mut self, hits: usize) -> Result<[[f64; 2]; 2]> {
        let mut samples: [Vec<Times>; 3] = Default::default();
        for round in 0..WARM_UP + ROUNDS {
            for marks in [Marks::None, Marks::Ours, Marks::Baseline] {
                // The first frame after a switch pays for the other scene's use of the caches.
                self.frame(marks, hits)?;
                let times = self.frame(marks, hits)?;
                samples[marks as usize].extend((round >= WARM_UP).then_some(times));
            }
        }
        self.confirm_both_drew()?;
        Ok([0, 1].map(|clock| {
            let [empty, ours, baseline] =
                samples.each_ref().map(|all| median(all.iter().map(|t| t[clock])));
            let noise = median(samples[0].iter().map(|times| (times[clock] - empty).abs()));
            [(ours - empty).max(noise), baseline - empty]
        }))
    }

    fn frame(&mut self, marks: Marks, hits: usize) -> Result<Times> {
        self.world.scene = self.scenes[marks as usize];
        for handle in self.scenes {
            *self.world.rig.engine.scenes[handle].enabled = handle == self.world.scene;
        }
        let targets: Vec<_> = (0..hits).map(|_| self.random_target()).collect();

        let (started, thread_started) = (Instant::now(), ThreadTime::now());
        for target in &targets {
            match marks {
                Marks::None => {}
                Marks::Ours => _ = self.world.hit(Hit::from(target).class(class::BULLET)).decal?,
                Marks::Baseline => self.add_stock_decal(target),
            }
        }
        self.world.rig.step(TICK);
        self.world.rig.render()?;
        self.world.rig.renderer().graphics_server().finish();
        Ok([thread_started.elapsed(), started.elapsed()].map(|time| time.as_secs_f64() * 1e3))
    }

    fn random_target(&mut self) -> Intersection {
        let x = self.rng.gen_range(-2..=2) as f32 * 2.4 + self.rng.gen_range(-1.1..1.1);
        let y = self.rng.gen_range(0..4) as f32 * 1.7 - 2.55 + self.rng.gen_range(-0.75..0.75);
        self.world.aim(x, y)
    }

    fn add_stock_decal(&mut self, target: &Intersection) {
        let [color, normal] = self.looks[self.rng.gen_range(0..self.looks.len())].clone();
        let flush =
            UnitQuaternion::rotation_between(&Vector3::y(), &target.normal).unwrap_or_default();
        let spin =
            UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.rng.gen_range(0.0..TAU));
        let transform = TransformBuilder::new()
            .with_local_position(target.position.coords)
            .with_local_rotation(flush * spin)
            .with_local_scale(v(SIZE, SIZE / 4.0, SIZE));
        let base = BaseBuilder::new()
            .with_local_transform(transform.build())
            .with_script(Timer { remaining: LIFETIME });
        let graph = self.world.graph();
        self.stock.push_back(
            DecalBuilder::new(base)
                .with_diffuse_texture(color)
                .with_normal_texture(normal)
                .build(graph),
        );
        if self.stock.len() > DECALS {
            self.stock.pop_front().into_iter().for_each(|oldest| graph.remove_node(oldest));
        }
    }

    fn confirm_both_drew(&mut self) -> Result<()> {
        let mut albedo = |marks| {
            self.frame(marks, 0)?;
            self.world.rig.capture(self.world.scene, Layer::Albedo)
        };
        let (empty, ours, baseline) =
            (albedo(Marks::None)?, albedo(Marks::Ours)?, albedo(Marks::Baseline)?);
        let [ours, baseline] = [ours, baseline].map(|picture| {
            let changed =
                picture.pixels().zip(empty.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 16);
            changed.count() as f64 / empty.pixels().len() as f64
        });
        ensure!(ours > 0.1 && baseline > 0.1, "decals cover {ours} and {baseline} of the frame");
        self.world.scene = self.scenes[Marks::Ours as usize];
        ensure!(
            self.world.counts().total() >= DECALS && self.stock.len() == DECALS,
            "decals are missing"
        );
        Ok(())
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
