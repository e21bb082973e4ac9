//! Blood.

use super::strokes::*;
use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn wound(point: Point, noise: &Noise) -> Texel {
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

pub fn splatter(point: Point, noise: &Noise) -> Texel {
    let (radius, mottle) = (point.norm(), noise.rough(point * 7.0, 1));
    let fingers = noise.around(point, 3.5, 2).max(0.0).powi(2);
    let pool = (0.26 + 0.1 * noise.around(point, 1.0, 3) + 0.8 * fingers).min(0.85) + 0.04 * mottle
        - radius;
    let mist = ramp(0.45, 0.7, noise.at(point * 38.0, 4)) * ramp(0.95, 0.3, radius);
    let texel = Texel::default().under(rgb(0x6c0c0a), 0.8 * mist);
    blood(texel, (pool * 0.6).max(drops(point, noise, 70, (0.3, 0.93), 0.05)), mottle)
}

pub fn gash(point: Point, noise: &Noise) -> Texel {
    let (mottle, left) = (noise.rough(point * 8.0, 1), (1.0 - (point.y / 0.92).powi(2)).max(0.0));
    let off = (point.x - 0.08 * (left - 0.5)).abs();
    let spread = left * (0.14 + 0.07 * noise.rough(point * 4.0, 2)) - 0.01 - off;
    let open = ramp(0.055 * left + 1e-4, 0.02 * left, off + 0.008 * mottle) * left.sqrt();
    let stain = Texel::default().under(rgb(0x5e1410), 0.5 * ramp(-0.13, 0.05, spread) * left);
    blood(stain, spread, mottle).under(rgb(0x160101), open).raised(-0.04 * open)
}

/// `depth` is how far inside the liquid's edge the point is.
fn blood(texel: Texel, depth: f32, mottle: f32) -> Texel {
    let color =
        rgb(0x7c0d0b).lerp(&rgb(0x430404), (ramp(0.0, 0.2, depth) + 0.3 * mottle).clamp(0.0, 1.0));
    texel.under(color, 0.95 * ramp(-0.006, 0.01, depth)).raised(0.012 * ramp(-0.005, 0.04, depth))
}
