//! A right boot, toes up.

use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn dusty(point: Point, noise: &Noise) -> Texel {
    let (edge, tread) = boot(point);
    let worn = ramp(-0.75, 0.35, noise.rough(point * 4.0, 1) + 0.5 * noise.at(point * 30.0, 2));
    Texel::default()
        .under(rgb(0x2e2319), 0.16 * ramp(1.12, 0.9, edge))
        .under(rgb(0x261c13), 0.85 * tread * worn)
}

pub fn muddy(point: Point, noise: &Noise) -> Texel {
    let (sunk, tread, rim, height) = pressed(point, noise);
    Texel::default()
        .under(rgb(0x4d3a26), 0.45 * rim)
        .under(rgb(0x332416), 0.75 * sunk)
        .under(rgb(0x1c130a), 0.7 * tread)
        .raised(0.7 * height)
}

pub fn snowy(point: Point, noise: &Noise) -> Texel {
    let (sunk, tread, rim, height) = pressed(point, noise);
    Texel::default()
        .under(rgb(0xdae0e9), 0.8 * rim)
        .under(rgb(0xa9b7ce), 0.95 * sunk)
        .under(rgb(0x8294b3), 0.75 * tread)
        .raised(height)
}

/// Only a shape, for a print that keeps the colour of what it is in.
pub fn dent(point: Point, noise: &Noise) -> Texel {
    Texel::default().raised(0.5 * pressed(point, noise).3)
}

/// A print in something soft: how far it is sunk, its tread, the rim pushed up round it, and its height.
fn pressed(point: Point, noise: &Noise) -> (f32, f32, f32, f32) {
    let lumps = noise.rough(point * 9.0, 1);
    let (_, tread) = boot(point * 1.16);
    let outline = outline(point * 1.16) + 0.06 * lumps;
    let sunk = ramp(1.1, 0.92, outline);
    let rim = ramp(0.25, 0.0, (outline - 1.14).abs())
        * ramp(0.99, 0.92, point.y.abs())
        * ramp(0.495, 0.44, point.x.abs());
    let tread = tread * ramp(-0.9, 0.0, noise.rough(point * 3.0, 2));
    (sunk, tread, rim, 0.022 * rim * (1.0 + lumps) - 0.05 * sunk - 0.016 * tread)
}

/// 1 at the edge of the whole sole.
fn outline(point: Point) -> f32 {
    let [sole, heel] = halves(point);
    sole.min(heel).min(oval(point, Point::new(0.0, 0.25), Point::new(0.25, 0.6), 3.0))
}

/// 1 at the edge of what touches the ground, and how much of a lug is at the point.
fn boot(point: Point) -> (f32, f32) {
    let [sole, heel] = halves(point);
    let edge = (sole + ramp(0.17, 0.2, point.y)).min(heel + ramp(0.41, 0.38, point.y));
    let bars = |phase: f32| ramp(0.36, 0.28, (phase.rem_euclid(1.0) - 0.5).abs());
    let chevrons = bars((point.y + 0.7 * (point.x - lean(point).max(0.0)).abs()) * 6.5)
        * ramp(0.64, 0.6, edge);
    let lugs = bars(point.y * 7.5) * ramp(0.68, 0.72, edge);
    (edge, ramp(1.0, 0.96, edge) * (chevrons + lugs))
}

fn halves(point: Point) -> [f32; 2] {
    [
        oval(point, Point::new(lean(point), -0.34), Point::new(0.35, 0.61), 2.5),
        oval(point, Point::new(0.0, 0.62), Point::new(0.27, 0.33), 2.8),
    ]
}

fn lean(point: Point) -> f32 {
    0.035 - 0.22 * (point.y + 0.25).powi(2)
}

fn oval(point: Point, centre: Point, half: Point, squareness: f32) -> f32 {
    let parts = (point - centre).component_div(&half).map(|part| part.abs().powf(squareness));
    parts.sum().powf(squareness.recip())
}
