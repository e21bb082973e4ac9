//! The starter pack's decal and particle textures.

use crate::canvas::{ramp, rgb, Noise, Picture, Point, Texel};
use anyhow::Result;
use std::f32::consts::TAU;

pub const FOLDER: &str = "data/impacts/textures";

type Painter = fn(Point, &Noise) -> Texel;

/// A name, how many variants, and their width and height.
type Set = (&'static str, u32, (u32, u32), Maps, Painter);

enum Maps {
    Color,
    ColorAndNormal,
}

pub fn write() -> Result<()> {
    use Maps::*;
    let sets: [Set; 13] = [
        ("hole", 2, (256, 256), ColorAndNormal, plain_hole),
        ("concrete_hole", 3, (256, 256), ColorAndNormal, concrete_hole),
        ("metal_hole", 3, (256, 256), ColorAndNormal, metal_hole),
        ("wood_hole", 3, (256, 256), ColorAndNormal, wood_hole),
        ("wound", 2, (256, 256), ColorAndNormal, wound),
        ("splatter", 2, (256, 256), ColorAndNormal, splatter),
        ("scorch", 2, (512, 512), Color, scorch),
        ("burn", 2, (128, 128), Color, burn),
        ("slash", 2, (64, 256), ColorAndNormal, slash),
        ("bootprint", 2, (112, 256), Color, bootprint),
        ("molten", 1, (128, 128), Color, molten),
        ("puff", 1, (64, 64), Color, puff),
        ("speck", 1, (32, 32), Color, speck),
    ];
    for (set, (name, count, (width, height), maps, painter)) in (0..).zip(sets) {
        for variant in 1..=count {
            let noise = Noise::new(set * 10 + variant);
            let picture = Picture::paint(width, height, |point| painter(point, &noise));
            let stem = format!("{FOLDER}/{name}_{variant}");
            match maps {
                Color => picture.save_color(&stem)?,
                ColorAndNormal => picture.save(&stem)?,
            }
        }
    }
    Ok(())
}

/// The turn about the centre, from 0 to 1.
fn turn(point: Point) -> f32 {
    point.y.atan2(point.x) / TAU + 0.5
}

/// A broken outline: a random level from 0 to 1 for each of `count` uneven wedges.
fn wedge(point: Point, noise: &Noise, count: i32, layer: u32) -> f32 {
    let bent = turn(point)
        + 0.035 * noise.around(point, 1.3, layer)
        + 0.012 * noise.rough(point * 6.0, layer);
    noise.pick(((bent * count as f32).floor() as i32).rem_euclid(count), layer)
}

/// Hairlines that run out from the centre to about `reach`.
fn cracks(point: Point, noise: &Noise, count: i32, reach: f32) -> f32 {
    let radius = point.norm();
    let wandering = turn(point) + 0.022 * noise.rough(point * 4.0, 9);
    let crack = |index: i32| {
        let along = (index as f32 + noise.pick(index, 10)) / count as f32;
        let off = ((wandering - along + 1.5).fract() - 0.5).abs() * TAU * radius;
        let left = ramp(reach * (0.65 + 0.35 * noise.pick(index, 11)), 0.2, radius);
        ramp(0.004 + 0.018 * left, 0.0, off) * left.sqrt()
    };
    (0..count).map(crack).fold(0.0, f32::max)
}

/// A bore that goes black, in the middle of whatever `texel` shows.
fn pierced(texel: Texel, radius: f32, bore: f32) -> Texel {
    texel
        .under(rgb(0x16130f), 0.7 * ramp(bore * 1.7, bore * 0.9, radius))
        .under(rgb(0x030303), ramp(bore * 1.05, bore * 0.8, radius))
        .raised(-0.09 * ramp(bore * 1.35, bore * 0.75, radius))
}

fn plain_hole(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 12.0, 1));
    let rim = 0.36 + 0.13 * wedge(point, noise, 13, 2) + 0.03 * grit;
    let texel = Texel::default()
        .under(
            rgb(0x262320),
            0.5 * ramp(0.9 + 0.08 * noise.around(point, 4.0, 3), 0.25, radius) * (1.0 + 0.4 * grit),
        )
        .under(rgb(0x1c1a18), 0.7 * cracks(point, noise, 5, 0.85))
        .under(
            rgb(0x8a847b) * (0.55 + 0.45 * radius / rim + 0.15 * grit),
            ramp(rim + 0.02, rim - 0.02, radius),
        )
        .raised(-(rim - radius).max(0.0) * (0.6 + 0.12 * grit));
    pierced(texel, radius + 0.015 * grit, 0.2)
}

fn concrete_hole(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 11.0, 1));
    let rim = 0.42 + 0.24 * wedge(point, noise, 11, 2) + 0.04 * noise.rough(point * 5.0, 3);
    let terrace = 0.25 + 0.15 * wedge(point, noise, 7, 4) + 0.03 * grit;
    let inside = ramp(rim + 0.012, rim - 0.012, radius);
    let crack = cracks(point, noise, 6, 0.98) * (1.0 - 0.6 * inside);
    let pebbles = ramp(0.4, 0.6, noise.at(point * 15.0, 5));
    let broken = (rgb(0xb9b4a9) * (0.9 + 0.14 * grit + 0.12 * wedge(point, noise, 11, 2)))
        .lerp(&rgb(0x6f6b64), 0.55 * pebbles);
    let texel = Texel::default()
        .under(
            rgb(0xc4c0b6),
            0.4 * ramp(0.95 + 0.1 * noise.around(point, 5.0, 6), 0.35, radius) * (1.0 + 0.6 * grit),
        )
        .under(rgb(0x3b3834), 0.55 * ramp(0.035, 0.0, (radius - rim).abs()))
        .under(broken, inside)
        .under(rgb(0x56524b), 0.6 * ramp(terrace + 0.02, terrace - 0.06, radius))
        .under(rgb(0x22201d), 0.85 * crack)
        .raised(
            -0.025 * inside
                - 0.35 * (rim - radius).max(0.0)
                - 0.04 * ramp(terrace + 0.02, terrace - 0.02, radius),
        )
        .raised(inside * (0.016 * grit + 0.008 * pebbles) - 0.012 * crack);
    pierced(texel, radius + 0.025 * grit, 0.15)
}

fn metal_hole(point: Point, noise: &Noise) -> Texel {
    let radius = point.norm();
    let streaks = noise.around(point, 7.0, 1);
    let chipped = 0.47 + 0.12 * wedge(point, noise, 15, 2) + 0.05 * noise.rough(point * 7.0, 3);
    let bore = 0.22 + 0.035 * wedge(point, noise, 6, 4);
    let texel = Texel::default()
        .under(rgb(0x141312), 0.6 * ramp(0.9 + 0.09 * streaks, 0.4, radius))
        .under(rgb(0x57432f), 0.8 * ramp(chipped + 0.05, chipped + 0.02, radius))
        .under(
            rgb(0xd2d4d6) * (0.88 + 0.12 * streaks),
            ramp(chipped + 0.01, chipped - 0.01, radius),
        )
        .under(rgb(0x4a4c58), 0.65 * ramp(0.42, 0.24, radius))
        .raised(
            -0.2 * ramp(0.8, 0.05, radius) + 0.035 * ramp(0.09, 0.0, (radius - bore - 0.09).abs()),
        )
        .raised(ramp(chipped + 0.01, chipped - 0.01, radius) * (0.004 * streaks - 0.008));
    pierced(texel, radius, bore)
}

fn wood_hole(point: Point, noise: &Noise) -> Texel {
    let radius = point.component_mul(&Point::new(1.0, 0.8)).norm();
    let across = point.x + 0.015 * noise.rough(point * 3.0, 1);
    let fibre = noise.rough(Point::new(across * 34.0, point.y * 2.0), 2);
    // Splinters tear out along the grain, each to a length of its own.
    let strip = across * 17.0 + 0.5 * noise.at(Point::new(across * 9.0, 0.0), 3);
    let (index, end) = (strip.floor() as i32, if point.y > 0.0 { 4 } else { 5 });
    let taper = 1.0 - 0.35 * (strip.rem_euclid(1.0) - noise.pick(index, 6)).abs();
    let length =
        ramp(0.48, 0.05, across.abs()).sqrt() * (0.42 + 0.54 * noise.pick(index, end)) * taper;
    let torn = ramp(length, length - 0.03, point.y.abs());
    let gap = ramp(0.16, 0.0, strip.rem_euclid(1.0))
        * ramp(length * 1.15 + 0.01, 0.1, point.y.abs())
        * torn;
    let texel = Texel::default()
        .under(rgb(0x241508), 0.5 * ramp(0.62, 0.2, radius) * (1.0 + 0.4 * fibre))
        .under(rgb(0xd9b680) * (0.84 + 0.16 * fibre + 0.14 * noise.pick(index, 7)), torn)
        .under(rgb(0x4b2f15), 0.7 * gap + 0.6 * ramp(0.42, 0.15, radius))
        .raised(
            torn * (-0.012 - 0.022 * noise.pick(index, 7) + 0.007 * fibre)
                - 0.1 * ramp(0.5, 0.0, radius),
        );
    pierced(texel, radius + 0.035 * fibre, 0.17)
}

/// Round drops scattered between two distances from the centre.
fn drops(point: Point, noise: &Noise, count: i32, (near, far): (f32, f32), largest: f32) -> f32 {
    let drop = |index: i32| {
        let (sin, cos) = (noise.pick(index, 20) * TAU).sin_cos();
        let out = noise.pick(index, 21);
        let size = largest * (0.3 + 0.7 * noise.pick(index, 22)) * (1.0 - 0.6 * out);
        size - (point - Point::new(cos, sin) * (near + (far - near) * out)).norm()
    };
    (0..count).map(drop).fold(-1.0, f32::max)
}

/// `depth` is how far inside the liquid's edge the point is.
fn blood(texel: Texel, depth: f32, mottle: f32) -> Texel {
    let color =
        rgb(0x7c0d0b).lerp(&rgb(0x430404), (ramp(0.0, 0.2, depth) + 0.3 * mottle).clamp(0.0, 1.0));
    texel.under(color, 0.95 * ramp(-0.006, 0.01, depth)).raised(0.012 * ramp(-0.005, 0.04, depth))
}

fn wound(point: Point, noise: &Noise) -> Texel {
    let (radius, mottle) = (point.norm(), noise.rough(point * 6.0, 1));
    let pool = 0.46 + 0.17 * noise.around(point, 1.6, 2) + 0.03 * mottle - radius;
    let stain = Texel::default()
        .under(rgb(0x5e1410), 0.55 * ramp(0.92, 0.3, radius) * (1.0 + 0.5 * mottle));
    let texel = blood(stain, pool.max(drops(point, noise, 16, (0.5, 0.9), 0.06)), mottle);
    let bore = ramp(0.23, 0.13, radius + 0.04 * mottle);
    texel
        .under(rgb(0x120101), bore)
        .raised(0.03 * ramp(0.12, 0.0, (radius - 0.28).abs()) * (1.0 + mottle) - 0.08 * bore)
}

fn splatter(point: Point, noise: &Noise) -> Texel {
    let (radius, mottle) = (point.norm(), noise.rough(point * 7.0, 1));
    let fingers = noise.around(point, 3.5, 2).max(0.0).powi(2);
    let pool = (0.26 + 0.1 * noise.around(point, 1.0, 3) + 0.8 * fingers).min(0.85) + 0.04 * mottle
        - radius;
    let mist = ramp(0.45, 0.7, noise.at(point * 38.0, 4)) * ramp(0.95, 0.3, radius);
    let texel = Texel::default().under(rgb(0x6c0c0a), 0.8 * mist);
    blood(texel, (pool * 0.6).max(drops(point, noise, 70, (0.3, 0.93), 0.05)), mottle)
}

fn scorch(point: Point, noise: &Noise) -> Texel {
    let (radius, cloud) = (point.norm(), noise.rough(point * 4.0, 1));
    let rays = noise.around(point + Point::repeat(0.02 * cloud), 5.0, 2);
    let soot = ramp(0.8 + 0.3 * rays + 0.1 * cloud, 0.12, radius) * ramp(0.99, 0.8, radius);
    let ash = ramp(0.1, 0.7, noise.rough(point * 13.0, 3)) * ramp(0.42, 0.05, radius);
    let pits = ramp(-0.003, 0.004, drops(point, noise, 90, (0.2, 0.9), 0.016));
    Texel::default()
        .under(
            rgb(0x2b2017),
            0.45 * ramp(0.97, 0.3, radius + 0.08 * cloud) * ramp(0.99, 0.85, radius),
        )
        .under(rgb(0x0c0b0a), 0.95 * soot)
        .under(rgb(0x4d4a46), 0.5 * ash)
        .under(rgb(0x0a0909), 0.8 * pits)
}

fn burn(point: Point, noise: &Noise) -> Texel {
    let radius = point.norm() * (1.0 + 0.1 * noise.rough(point * 4.0, 1).abs());
    Texel::default()
        .under(rgb(0x4a2a10), 0.7 * ramp(0.97, 0.3, radius))
        .under(rgb(0x0b0908), ramp(0.62, 0.25, radius))
}

fn slash(point: Point, noise: &Noise) -> Texel {
    let left = (1.0 - (point.y / 0.96).powi(2)).max(0.0);
    let off =
        point.x - 0.07 * (left - 0.5) - 0.006 * noise.rough(Point::new(0.0, point.y * 6.0), 1);
    let width = left * (0.05 + 0.02 * noise.rough(point * 9.0, 2)) + 1e-4;
    let scrapes = ramp(0.1, 0.6, noise.rough(Point::new(off * 70.0, point.y * 2.0), 3));
    Texel::default()
        .under(rgb(0xcfc8bc), 0.5 * scrapes * ramp(0.17 * left + 1e-4, 0.0, off.abs()))
        .under(rgb(0xc9c1b3), 0.9 * ramp(width * 1.3, width, off.abs()))
        .under(rgb(0x15110e), 0.95 * ramp(width * 0.8, width * 0.3, off.abs()))
        .raised(-0.035 * left * ramp(width * 1.3, 0.0, off.abs()))
}

/// A right boot, toes up.
fn bootprint(point: Point, noise: &Noise) -> Texel {
    let oval = |centre: Point, half: Point, squareness: f32| {
        (point - centre)
            .component_div(&half)
            .map(|part| part.abs().powf(squareness))
            .sum()
            .powf(squareness.recip())
    };
    let lean = 0.035 - 0.22 * (point.y + 0.25).powi(2);
    let sole =
        oval(Point::new(lean, -0.34), Point::new(0.35, 0.61), 2.5) + ramp(0.17, 0.2, point.y);
    let heel = oval(Point::new(0.0, 0.62), Point::new(0.27, 0.33), 2.8) + ramp(0.41, 0.38, point.y);
    let edge = sole.min(heel);
    let bars = |phase: f32| ramp(0.36, 0.28, (phase.rem_euclid(1.0) - 0.5).abs());
    let chevrons =
        bars((point.y + 0.7 * (point.x - lean.max(0.0)).abs()) * 6.5) * ramp(0.64, 0.6, edge);
    let lugs = bars(point.y * 7.5) * ramp(0.68, 0.72, edge);
    let worn = ramp(-0.75, 0.35, noise.rough(point * 4.0, 1) + 0.5 * noise.at(point * 30.0, 2));
    let inside = ramp(1.0, 0.96, edge);
    Texel::default()
        .under(rgb(0x2e2319), 0.16 * ramp(1.12, 0.9, edge))
        .under(rgb(0x261c13), 0.85 * inside * (chevrons + lugs) * worn)
}

fn molten(point: Point, noise: &Noise) -> Texel {
    let (radius, crust) = (point.norm(), noise.rough(point * 5.0, 1));
    let depth = (0.55 + 0.25 * noise.around(point, 2.0, 2) - radius).max(drops(
        point,
        noise,
        14,
        (0.6, 0.88),
        0.09,
    ));
    let heat = ramp(0.02, 0.45, depth + 0.12 * crust);
    let color = rgb(0x08111f)
        .lerp(&rgb(0x1e8cff), ramp(0.0, 0.5, heat))
        .lerp(&rgb(0xd8f6ff), ramp(0.5, 1.0, heat));
    Texel::default().under(color, ramp(-0.02, 0.02, depth))
}

/// The engine's particles read only the red channel, as coverage.
fn puff(point: Point, noise: &Noise) -> Texel {
    let cover = ramp(1.0, 0.1, point.norm()) * (0.8 + 0.35 * noise.rough(point * 2.0, 1));
    Texel::solid(rgb(0xffffff) * cover.max(0.0).sqrt(), 0.0)
}

fn speck(point: Point, noise: &Noise) -> Texel {
    Texel::solid(
        rgb(0xffffff) * ramp(0.85, 0.6, point.norm() + 0.2 * noise.around(point, 0.8, 1)),
        0.0,
    )
}
