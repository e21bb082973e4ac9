//! What a blade leaves.

use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn slash(point: Point, noise: &Noise) -> Texel {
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
