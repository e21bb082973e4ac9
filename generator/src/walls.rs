//! The range's tiling textures. Each covers two metres by two.

use crate::canvas::{ramp, rgb, Map, Noise, Painter, Picture, Point, Texel};
use anyhow::Result;

pub const FOLDER: &str = "data/range";
pub const TILE_METRES: f32 = 2.0;

/// The engine's default of 16 slows a software renderer to seconds a frame.
const IMPORT_OPTIONS: &str = "(anisotropy: 1.0, lod_bias: -0.6)\n";

pub fn write() -> Result<()> {
    use Map::*;
    let sets: [(&str, u32, &[Map], Painter); 11] = [
        ("concrete", 512, &[Color, Normal], concrete),
        ("planks", 512, &[Color, Normal], planks),
        ("plates", 512, &[Color, Normal, Roughness], plates),
        ("stripes", 512, &[Color, Normal], stripes),
        ("plaster", 512, &[Color, Normal], plaster),
        ("soil", 512, &[Color, Normal], soil),
        ("grass", 512, &[Color, Normal], grass),
        ("snow", 256, &[Color, Normal], snow),
        ("sacking", 256, &[Color, Normal], sacking),
        ("water", 256, &[Color, Normal, Roughness], water),
        ("pane", 256, &[Color], pane),
    ];
    for (seed, (name, side, maps, painter)) in (500..).zip(sets) {
        let picture = Picture::paint([side; 2], [1; 2], seed, painter);
        for &map in maps {
            std::fs::write(
                picture.save(&format!("{FOLDER}/{name}"), map)? + ".options",
                IMPORT_OPTIONS,
            )?;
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
    let stains = noise.tiled(point, Point::new(16.0, 7.0), 3);
    let pores = ramp(0.62, 0.8, noise.tiled(point, Point::repeat(45.0), 2));
    let joint = ramp(0.008, 0.002, to_line(point.x, 2.0).min(to_line(point.y, 2.0)));
    Texel::solid(
        rgb(0x8b8983) * (1.0 + 0.11 * cloud + 0.07 * stains + 0.06 * grit),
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
    .finished((0.55 + 0.15 * cloud + 0.1 * streaks, 0.0), ramp(0.0, 0.05, to_seam.min()))
}

fn stripes(point: Point, noise: &Noise) -> Texel {
    let base = concrete(point, noise);
    let is_dark = ramp(0.122, 0.128, to_line(point.x + point.y, 0.5));
    base.under(rgb(0xc9a227).lerp(&rgb(0x2a2927), is_dark), 0.88)
}

fn plaster(point: Point, noise: &Noise) -> Texel {
    let (cloud, grit) =
        (noise.tiled(point, Point::repeat(5.0), 0), noise.tiled(point, Point::repeat(60.0), 1));
    Texel::solid(
        rgb(0xc4bcac) * (1.0 + 0.06 * cloud + 0.03 * grit),
        0.0005 * grit + 0.004 * noise.tiled(point, Point::repeat(9.0), 2),
    )
}

fn soil(point: Point, noise: &Noise) -> Texel {
    let (cloud, grit) =
        (noise.tiled(point, Point::repeat(6.0), 0), noise.tiled(point, Point::repeat(55.0), 1));
    let stones = ramp(0.55, 0.7, noise.tiled(point, Point::repeat(34.0), 2));
    Texel::solid(
        rgb(0x75603f) * (1.0 + 0.14 * cloud + 0.16 * grit),
        0.008 * cloud + 0.002 * grit + 0.004 * stones,
    )
    .under(rgb(0x8e8778), 0.7 * stones)
}

fn grass(point: Point, noise: &Noise) -> Texel {
    let (cloud, tufts) =
        (noise.tiled(point, Point::repeat(5.0), 0), noise.tiled(point, Point::repeat(26.0), 1));
    let blades = noise.tiled(point, Point::new(150.0, 45.0), 2).max(noise.tiled(
        point,
        Point::new(50.0, 140.0),
        3,
    ));
    let color = rgb(0x4f6330).lerp(&rgb(0x857f45), ramp(-0.5, 0.7, cloud + 0.6 * tufts));
    Texel::solid(color * (0.9 + 0.4 * blades + 0.12 * tufts), 0.002 * blades + 0.004 * tufts)
}

fn snow(point: Point, noise: &Noise) -> Texel {
    let (drifts, grain) =
        (noise.tiled(point, Point::new(4.0, 6.0), 0), noise.tiled(point, Point::repeat(60.0), 1));
    Texel::solid(
        rgb(0xd3dae4) * (1.0 + 0.015 * drifts + 0.02 * grain),
        0.012 * drifts + 0.0007 * grain,
    )
}

fn sacking(point: Point, noise: &Noise) -> Texel {
    let threads = point.map(|along| (along * 32.0 * std::f32::consts::PI).sin());
    let (weave, cloud) = (threads.x * threads.y, noise.tiled(point, Point::repeat(7.0), 0));
    let yarn =
        noise.tiled(point, Point::new(60.0, 4.0), 1) + noise.tiled(point, Point::new(4.0, 60.0), 2);
    Texel::solid(
        rgb(0xb3a07c) * (1.0 + 0.07 * weave + 0.08 * cloud + 0.07 * yarn),
        0.002 * weave + 0.008 * cloud,
    )
}

fn water(point: Point, noise: &Noise) -> Texel {
    Texel::solid(rgb(0x1b3a40), 0.006 * noise.tiled(point, Point::new(7.0, 9.0), 0))
        .finished((0.08, 0.0), 1.0)
}

/// Clear, with the sheen of a window.
fn pane(point: Point, noise: &Noise) -> Texel {
    let sheen = noise.tiled(Point::new(point.x + point.y, 0.0), Point::repeat(5.0), 0);
    Texel::default().under(rgb(0x5d8794), 0.26).under(rgb(0xc3dbe3), 0.1 * ramp(0.0, 0.7, sheen))
}
