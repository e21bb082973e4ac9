//! Shoots a whole scene at random, and counts what happens.

mod tally;
mod targets;

pub use tally::Tally;

use crate::{
    output::{save, save_json},
    rig::{Display, Layer, Rig, TICK},
    stage::{self, Loader},
};
use anyhow::{Context, Result};
use fyrox::{
    core::pool::Handle,
    rand::SeedableRng,
    renderer::QualitySettings,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::Scene,
};
use fyrox_impacts::{class, DecalKind, Hit};
use rand_pcg::Pcg32;
use std::path::{Path, PathBuf};
use targets::Targets;

const HITS_PER_TICK: u32 = 10;
const MOST_MISSES_RUNNING: u32 = 10_000;
const LONGEST_EFFECT_TICKS: u32 = 600;
const PICTURE: (u32, u32) = (1920, 1080);

#[derive(clap::Args, Debug)]
pub struct Options {
    /// A scene (.rgs) or a model (.fbx, .gltf, .glb). With no colliders, it gets trimesh ones.
    pub scene: PathBuf,
    /// How many rays must hit, up to a million.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub hits: u32,
    /// The impact class of every hit.
    #[arg(long, value_name = "ID", default_value = class::BULLET)]
    pub class: String,
    /// The same seed gives the same run.
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub stage: stage::Options,
    /// Saves a picture of the result. This needs a display.
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Saves the counts as JSON.
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

/// Sprays, prints the table and saves what was asked for.
pub fn run(options: &Options) -> Result<()> {
    let display = options.screenshot.as_ref().map(|_| Display::open()).transpose()?;
    let (mut rig, scene, tally) = spray(options)?;
    print!("{tally}");
    if let Some(path) = &options.json {
        save_json(path, &tally)?;
    }
    if let Some((path, mut display)) = options.screenshot.as_ref().zip(display) {
        save(path, &photograph(&mut rig, scene, &mut display)?)?;
        println!("\nThe picture is at {}", std::path::absolute(path)?.display());
    }
    Ok(())
}

pub fn spray(options: &Options) -> Result<(Rig, Handle<Scene>, Tally)> {
    let mut rig = Rig::new(Some(options.stage.plugin()?), Path::new("data"))?;
    let scene = Loader::from(&rig.engine).load(&options.scene, options.stage.scale)?;
    let targets = Targets::new(&scene.graph);
    let targets =
        targets.with_context(|| format!("{} has nothing solid to hit", options.scene.display()))?;
    let scene = rig.add_scene(scene);
    rig.settle(scene)?;
    rig.registry()?;
    if let Some(mut system) = rig.impacts.system() {
        system.reseed(options.seed);
    }
    // Colliders get their shapes on the first update, and join the ray casts on the next.
    rig.step(TICK);
    rig.step(TICK);

    let node_count = |rig: &Rig| rig.engine.scenes[scene].graph.node_count();
    let mut tally = Tally::new(node_count(&rig));
    let mut rng = Pcg32::seed_from_u64(options.seed);
    while tally.hits < options.hits {
        let graph = &rig.engine.scenes[scene].graph;
        let shot = (0..MOST_MISSES_RUNNING).find_map(|_| targets.shoot(graph, &mut rng));
        let (target, direction) = shot.context("no ray hits any of the colliders")?;
        let hit = Hit::from(&target).class(&options.class).direction(direction);
        tally.count(&rig.with(scene, |impacts| impacts.impact(hit)));
        if tally.hits.is_multiple_of(HITS_PER_TICK) {
            rig.step(TICK);
        }
    }
    for _ in 0..LONGEST_EFFECT_TICKS {
        if rig.with(scene, |impacts| impacts.effects_playing()) == 0 {
            break;
        }
        rig.step(TICK);
    }
    let kinds = [DecalKind::Impact, DecalKind::Footprint];
    tally.live =
        rig.with(scene, |impacts| kinds.map(|kind| impacts.counts(kind).total())).iter().sum();
    tally.nodes_after = node_count(&rig);
    Ok((rig, scene, tally))
}

fn photograph(rig: &mut Rig, handle: Handle<Scene>, display: &mut Display) -> Result<Vec<u8>> {
    let (width, height) = PICTURE;
    rig.start_graphics(display, &QualitySettings::high())?;
    let scene = &mut rig.engine.scenes[handle];
    scene.rendering_options.render_target = Some(TextureResource::new_render_target(width, height));
    stage::light(&mut scene.graph);
    stage::frame(&mut scene.graph, width as f32 / height as f32);
    // The light from the sky is worked out on the first frame, and used from the second.
    for _ in 0..2 {
        rig.step(TICK);
        rig.render()?;
    }
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::DynamicImage::from(rig.capture(handle, Layer::Final)?).into_rgb8();
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}
