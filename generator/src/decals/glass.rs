//! Cracked glass.

use super::strokes::*;
use crate::canvas::{ramp, rgb, Noise, Point, Texel};

use std::f32::consts::TAU;

pub fn hole(point: Point, noise: &Noise) -> Texel {
    let (radius, frost) = (point.norm(), noise.rough(point * 18.0, 1));
    let crushed = 0.17 + 0.1 * wedge(point, noise, 13, 2);
    let powder =
        ramp(crushed + 0.01, crushed - 0.01, radius) * (0.7 + 0.3 * noise.around(point, 9.0, 3));
    let (lines, tilt) = shatter(point, noise, 11, 0.006);
    let open = ramp(0.085, 0.07, radius + 0.015 * frost);
    Texel::default()
        .under(rgb(0xdfeef2), 0.14 * tilt * ramp(0.6, 0.2, radius))
        .under(rgb(0xf4fbfd), (0.9 * lines).max(powder * (0.9 + 0.15 * frost)))
        .under(rgb(0x10181b), 0.92 * open)
        .raised(0.006 * frost * powder - 0.004 * lines - 0.1 * ramp(crushed, 0.0, radius))
}

pub fn web(point: Point, noise: &Noise) -> Texel {
    let radius = point.norm();
    let (lines, tilt) = shatter(point, noise, 23, 0.0032);
    let crumbs = ramp(0.16, 0.0, noise.cells(point * 26.0, 5).0) * ramp(0.3, 0.08, radius);
    Texel::default()
        .under(rgb(0xdfeef2), 0.24 * tilt * ramp(0.8, 0.2, radius) + 0.6 * ramp(0.16, 0.03, radius))
        .under(rgb(0xf4fbfd), 0.9 * lines.max(crumbs))
}

/// Cracks that run out from the centre, and straight ones that join them. Also a number from 0 to
/// 1 for the piece between.
fn shatter(point: Point, noise: &Noise, rays: i32, width: f32) -> (f32, f32) {
    let (radius, at) = (point.norm(), turn(point) + 0.005 * noise.rough(point * 3.0, 6));
    let ray =
        |index: i32| (index as f32 + 0.8 * noise.pick(index.rem_euclid(rays), 7)) / rays as f32;
    let before = (-1..=rays).rfind(|&index| ray(index) <= at).unwrap_or(-1);
    let length = |index: i32| 0.5 + 0.48 * noise.pick(index.rem_euclid(rays), 8);
    let radial = [before, before + 1].map(|index| {
        let left = ramp(length(index), 0.1, radius).sqrt();
        ramp(width * (0.6 + 1.2 * left), 0.0, (at - ray(index)).abs() * TAU * radius) * left.sqrt()
    });
    let along = radius
        * ((at - (ray(before) + ray(before + 1)) / 2.0 + 0.03 * (noise.pick(before, 9) - 0.5))
            * TAU)
            .cos();
    let rings = (along + 0.01).ln() * 3.2 + noise.pick(before.rem_euclid(rays), 10);
    let piece = before.rem_euclid(rays) * 17 + rings.round() as i32;
    let is_cracked = noise.pick(piece, 11) < 1.15 - 1.5 * along
        && along < length(before).min(length(before + 1));
    let ring = ramp(width * 1.3, 0.0, (rings - rings.round()).abs() * along / 3.2)
        * f32::from(u8::from(is_cracked));
    (
        radial[0].max(radial[1]).max(0.85 * ring),
        noise.pick(before * 17 + rings.floor() as i32, 12).powi(2),
    )
}
