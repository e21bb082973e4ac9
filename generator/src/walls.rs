//! The range's tiling textures. Each covers two metres by two.

use crate::canvas::{ramp, rgb, Noise, Picture, Point, Texel};
use anyhow::Result;

pub const FOLDER: &str = "data/range";
pub const TILE_METRES: f32 = 2.0;

/// The engine's default of 16 slows a software renderer to seconds a frame.
const IMPORT_OPTIONS: &str = "(anisotropy: 1.0, lod_bias: -0.6)\n";

pub fn write() -> Result<()> {
    type Painter = fn(Point, &Noise) -> Texel;
    let sets: [(&str, Painter); 5] = [
        ("concrete", concrete),
        ("planks", planks),
        ("plates", plates),
        ("stripes", stripes),
        ("plaster", plaster),
    ];
    for (seed, (name, painter)) in (0..).zip(sets) {
        let noise = Noise::new(500 + seed);
        Picture::paint(512, 512, |point| painter(point, &noise))
            .save(&format!("{FOLDER}/{name}"))?;
        for map in ["", "_normal"] {
            std::fs::write(format!("{FOLDER}/{name}{map}.png.options"), IMPORT_OPTIONS)?;
        }
    }
    Ok(())
}

/// The distance to the nearest of the lines that are `spacing` apart.
fn to_line(along: f32, spacing: f32) -> f32 {
    ((along + 1.0 + spacing / 2.0).rem_euclid(spacing) - spacing / 2.0).abs()
}

fn concrete(point: Point, noise: &Noise) -> Texel {
    let (cloud, grit) =
        (noise.tiled(point, Point::repeat(4.0), 0), noise.tiled(point, Point::repeat(70.0), 1));
    let pores = ramp(0.62, 0.8, noise.tiled(point, Point::repeat(45.0), 2));
    let joint = ramp(0.008, 0.002, to_line(point.x, 2.0).min(to_line(point.y, 2.0)));
    Texel::solid(
        rgb(0x8b8983) * (1.0 + 0.09 * cloud + 0.05 * grit),
        0.0005 * grit - 0.001 * pores - 0.003 * joint,
    )
    .under(rgb(0x45433f), 0.4 * pores + 0.6 * joint)
}

fn planks(point: Point, noise: &Noise) -> Texel {
    const WIDTH: f32 = 0.2;
    let plank = ((point.x + 1.0) / WIDTH) as i32;
    let layer = plank as u32 * 3;
    let rings = (noise.tiled(point, Point::new(9.0, 1.2), layer) * 16.0).sin();
    let fibre = noise.tiled(point, Point::new(130.0, 5.0), layer + 1);
    let gap = ramp(0.007, 0.002, to_line(point.x, WIDTH));
    let color = rgb(0x83582f).lerp(&rgb(0x9c7144), noise.pick(plank, 0))
        * (1.0 + 0.06 * rings + 0.13 * fibre);
    Texel::solid(color, 0.0005 * fibre - 0.004 * gap).under(rgb(0x1f130a), 0.85 * gap)
}

fn plates(point: Point, noise: &Noise) -> Texel {
    let (cloud, streaks) =
        (noise.tiled(point, Point::repeat(5.0), 0), noise.tiled(point, Point::new(50.0, 3.0), 1));
    let to_seam = point.map(|along| to_line(along, 1.0));
    let seam = ramp(0.007, 0.002, to_seam.min());
    let to_rivet =
        |row: f32, along: f32| Point::new(row - 0.04, to_line(along + 0.0625, 0.125)).norm();
    let rivet = ramp(0.014, 0.004, to_rivet(to_seam.x, point.y).min(to_rivet(to_seam.y, point.x)));
    Texel::solid(
        rgb(0x587082) * (1.0 + 0.08 * cloud + 0.04 * streaks),
        0.005 * rivet - 0.004 * seam,
    )
    .under(rgb(0x5c4028), 0.45 * ramp(0.05, 0.0, to_seam.min()) * ramp(-0.1, 0.6, cloud + streaks))
    .under(rgb(0x161c22), 0.8 * seam)
}

fn stripes(point: Point, noise: &Noise) -> Texel {
    let base = concrete(point, noise);
    let is_dark = ramp(0.122, 0.128, to_line(point.x + point.y, 0.5));
    base.under(rgb(0xc9a227).lerp(&rgb(0x2a2927), is_dark), 0.88)
}

fn plaster(point: Point, noise: &Noise) -> Texel {
    let (cloud, grit) =
        (noise.tiled(point, Point::repeat(5.0), 0), noise.tiled(point, Point::repeat(60.0), 1));
    Texel::solid(rgb(0xc4bcac) * (1.0 + 0.04 * cloud + 0.02 * grit), 0.0004 * grit)
}
