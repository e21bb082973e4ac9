//! Shapes that several painters share.

use crate::canvas::{ramp, rgb, Noise, Point, Texel};
use std::f32::consts::TAU;

/// The turn about the centre, from 0 to 1.
pub fn turn(point: Point) -> f32 {
    point.y.atan2(point.x) / TAU + 0.5
}

/// A broken outline: a random level from 0 to 1 for each of `count` uneven wedges.
pub fn wedge(point: Point, noise: &Noise, count: i32, layer: u32) -> f32 {
    let bent = turn(point)
        + 0.035 * noise.around(point, 1.3, layer)
        + 0.012 * noise.rough(point * 6.0, layer);
    noise.pick(((bent * count as f32).floor() as i32).rem_euclid(count), layer)
}

/// Hairlines that run out from the centre to about `reach`.
pub fn cracks(point: Point, noise: &Noise, count: i32, reach: f32) -> f32 {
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
pub fn pierced(texel: Texel, radius: f32, bore: f32) -> Texel {
    texel
        .under(rgb(0x16130f), 0.7 * ramp(bore * 1.7, bore * 0.9, radius))
        .under(rgb(0x030303), ramp(bore * 1.05, bore * 0.8, radius))
        .raised(-0.09 * ramp(bore * 1.35, bore * 0.75, radius))
}

/// Round drops scattered between two distances from the centre.
pub fn drops(
    point: Point,
    noise: &Noise,
    count: i32,
    (near, far): (f32, f32),
    largest: f32,
) -> f32 {
    let drop = |index: i32| {
        let (sin, cos) = (noise.pick(index, 20) * TAU).sin_cos();
        let out = noise.pick(index, 21);
        let size = largest * (0.3 + 0.7 * noise.pick(index, 22)) * (1.0 - 0.6 * out);
        size - (point - Point::new(cos, sin) * (near + (far - near) * out)).norm()
    };
    (0..count).map(drop).fold(-1.0, f32::max)
}
