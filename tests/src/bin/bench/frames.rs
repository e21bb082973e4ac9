//! What decals add to a frame.

use crate::{quantile, Row};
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
        node::Node,
        transform::TransformBuilder,
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};
use fyrox_impacts::{class, Hit};
use fyrox_impacts_tests::{v, World};
use rand_pcg::Pcg32;
use std::{collections::VecDeque, f32::consts::TAU, time::Instant};

const HITS_PER_FRAME: usize = 100;
const SIZE: f32 = 0.08;
const LIFETIME: f32 = 600.0;
const WARM_UP: usize = 3;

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

/// A grid of walls that fills the view, and the decals on them.
#[derive(Clone, Copy)]
struct Level {
    columns: u32,
    rows: u32,
    /// Whether every tenth wall moves. Stock decals are then children of their walls.
    moves: bool,
    ours: usize,
    stock: usize,
}

impl Level {
    const USUAL: Self = Self { columns: 5, rows: 4, moves: false, ours: 10_000, stock: 10_000 };

    fn pitch(&self) -> Vector3<f32> {
        v(12.0 / self.columns as f32, 6.8 / self.rows as f32, 0.0)
    }

    fn centre(&self, wall: u32) -> Vector3<f32> {
        let place = v((wall % self.columns) as f32, (wall / self.columns) as f32, 0.0);
        place.add_scalar(0.5).component_mul(&self.pitch()) + v(-6.0, -3.4, 0.1)
    }

    fn walls(&self) -> std::ops::Range<u32> {
        0..self.columns * self.rows
    }
}

/// Three copies of one level in one engine, of which one is enabled at a time.
struct Bench {
    world: World,
    level: Level,
    scenes: [Handle<Scene>; 3],
    /// They have the same handles in each scene.
    walls: Vec<Handle<Node>>,
    shots: [u32; 3],
    looks: [[TextureResource; 2]; 8],
    stock: VecDeque<Handle<Decal>>,
    rng: Pcg32,
}

#[derive(Clone, Copy)]
enum Clock {
    MainThread,
    Wall,
}

/// Milliseconds by each [`Clock`].
type Times = [f64; 2];

/// The frames of each kind of [`Marks`].
struct Samples([Vec<Times>; 3]);

impl Samples {
    /// What our decals and the baseline's add to the median bare frame, at a quantile of theirs.
    fn row(&self, case: &str, clock: Clock, part: f64) -> Row {
        let [bare, ours, baseline] =
            self.0.each_ref().map(|all| all.iter().map(move |t| t[clock as usize]));
        let empty = quantile(bare.clone(), 0.5);
        let noise = quantile(bare.map(|time| (time - empty).abs()), 0.5);
        Row::new(
            case,
            [(quantile(ours, part) - empty).max(noise), quantile(baseline, part) - empty],
            "ms",
        )
    }
}

pub fn run(display: &mut Display) -> Result<Vec<Row>> {
    let mut bench = Bench::new(display, Level::USUAL)?;
    let (quiet, churning) = (bench.compare(30, 0)?, bench.compare(30, HITS_PER_FRAME)?);
    Ok(vec![
        quiet.row("frame_cpu", Clock::MainThread, 0.5),
        churning.row("frame_churn", Clock::MainThread, 0.5),
        churning.row("frame_churn_worst", Clock::MainThread, 1.0),
        quiet.row("frame_total", Clock::Wall, 0.5),
    ])
}

/// Levels far from the usual one.
pub fn run_extremes(display: &mut Display) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (case, level) in [
        ("frame_100k", Level { ours: 100_000, ..Level::USUAL }),
        ("frame_120", Level { ours: 120, stock: 120, ..Level::USUAL }),
        (
            "frame_2000_receivers",
            Level { columns: 50, rows: 40, moves: true, ours: 2000, stock: 2000 },
        ),
    ] {
        rows.push(Bench::new(display, level)?.compare(15, 0)?.row(case, Clock::MainThread, 0.5));
    }
    Ok(rows)
}

impl Bench {
    fn new(display: &mut Display, level: Level) -> Result<Self> {
        let mut world = World::empty();
        let map = |sheet, map| format!("data/impacts/textures/{sheet}{map}.png");
        let entries = SHEETS.iter().map(|sheet| {
            let (color, normal, roughness) = (map(sheet, ""), map(sheet, "_normal"), map(&SHEETS[1], "_roughness"));
            format!("Batched(texture: {color:?}, normal: {normal:?}, roughness: {roughness:?}, sheet: (2, 2)),")
        });
        let weathered = level.ours / 50;
        world.use_plain(
            &format!(
                "limits: (decals: (decal_limit: {}, weathered_limit: {weathered})),",
                level.ours - weathered
            ),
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
        let mut walls = Vec::new();
        let scenes = [(); 3].map(|()| {
            world.scene = world.rig.add_scene(Scene::new());
            let size =
                level.pitch() + v(-0.5 / level.columns as f32, -0.4 / level.rows as f32, 0.2);
            walls = level.walls().map(|wall| world.block(level.centre(wall), size).body).collect();
            let scene = world.scene_mut();
            scene.set_skybox(None);
            *scene.enabled = false;
            scene.rendering_options.render_target =
                Some(TextureResource::new_render_target(960, 540));
            stage::light(&mut scene.graph);
            stage::add_camera(&mut scene.graph, v(0.0, 0.0, -6.2), Vector3::zeros(), 60.0);
            world.scene
        });
        world.rig.start_graphics(display, &QualitySettings::low())?;

        let mut bench = Self {
            world,
            level,
            scenes,
            walls,
            shots: [0; 3],
            looks,
            stock: VecDeque::new(),
            rng: Pcg32::seed_from_u64(7),
        };
        bench.frame(Marks::Ours, level.ours)?;
        bench.frame(Marks::Baseline, level.stock)?;
        Ok(bench)
    }

    fn compare(&mut self, rounds: usize, hits: usize) -> Result<Samples> {
        let mut samples: [Vec<Times>; 3] = Default::default();
        for round in 0..WARM_UP + rounds {
            for marks in [Marks::None, Marks::Ours, Marks::Baseline] {
                // The first frame after a switch pays for the other scene's use of the caches.
                self.frame(marks, hits)?;
                let times = self.frame(marks, hits)?;
                samples[marks as usize].extend((round >= WARM_UP).then_some(times));
            }
        }
        self.confirm_both_drew()?;
        Ok(Samples(samples))
    }

    fn frame(&mut self, marks: Marks, hits: usize) -> Result<Times> {
        self.world.scene = self.scenes[marks as usize];
        for handle in self.scenes {
            *self.world.rig.engine.scenes[handle].enabled = handle == self.world.scene;
        }
        let targets: Vec<_> = (0..hits).map(|_| self.random_target(marks)).collect();
        let sway = self.rng.gen_range(-0.005..0.005);

        let (started, thread_started) = (Instant::now(), ThreadTime::now());
        for target in &targets {
            match marks {
                Marks::None => {}
                Marks::Ours => _ = self.world.hit(Hit::from(target).class(class::BULLET)).decal?,
                Marks::Baseline => self.add_stock_decal(target),
            }
        }
        for wall in self.level.walls().step_by(10).filter(|_| self.level.moves) {
            let place = self.level.centre(wall) + Vector3::z() * sway;
            self.world.graph()[self.walls[wall as usize]].set_position(place);
        }
        self.world.rig.step(TICK);
        self.world.rig.render()?;
        self.world.rig.renderer().graphics_server().finish();
        Ok([thread_started.elapsed(), started.elapsed()].map(|time| time.as_secs_f64() * 1e3))
    }

    /// The walls take turns.
    fn random_target(&mut self, marks: Marks) -> Intersection {
        self.shots[marks as usize] += 1;
        let centre = self.level.centre(self.shots[marks as usize] % self.level.walls().end);
        let reach = (self.level.pitch() / 2.0).add_scalar(-SIZE * 1.25).map(|half| half.max(0.001));
        let [x, y] =
            [0, 1].map(|axis| centre[axis] + self.rng.gen_range(-reach[axis]..reach[axis]));
        self.world.aim(x, y)
    }

    fn add_stock_decal(&mut self, target: &Intersection) {
        let [color, normal] = self.looks[self.rng.gen_range(0..self.looks.len())].clone();
        let flush =
            UnitQuaternion::rotation_between(&Vector3::y(), &target.normal).unwrap_or_default();
        let spin =
            UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.rng.gen_range(0.0..TAU));
        let graph = self.world.graph();
        let parent =
            if self.level.moves { graph[target.collider].parent() } else { graph.get_root() };
        let transform = TransformBuilder::new()
            .with_local_position(target.position.coords - graph[parent].global_position())
            .with_local_rotation(flush * spin)
            .with_local_scale(v(SIZE, SIZE / 4.0, SIZE));
        let base = BaseBuilder::new()
            .with_local_transform(transform.build())
            .with_script(Timer { remaining: LIFETIME });
        let decal = DecalBuilder::new(base)
            .with_diffuse_texture(color)
            .with_normal_texture(normal)
            .build(graph);
        if self.level.moves {
            graph.link_nodes(decal, parent);
        }
        self.stock.push_back(decal);
        if self.stock.len() > self.level.stock {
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
        let least = self.level.stock as f64 / 100_000.0;
        ensure!(
            ours > least && baseline > least,
            "decals cover {ours} and {baseline} of the frame"
        );
        self.world.scene = self.scenes[Marks::Ours as usize];
        ensure!(
            self.world.counts().total() >= self.level.ours && self.stock.len() == self.level.stock,
            "decals are missing"
        );
        Ok(())
    }
}
