//! Soot and heat.

use super::strokes::*;
use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn scorch(point: Point, noise: &Noise) -> Texel {
    let (radius, cloud) = (point.norm(), noise.rough(point * 4.0, 1));
    let rays = noise.around(point + Point::repeat(0.02 * cloud), 5.0, 2);
    let soot = ramp(0.82 + 0.3 * rays + 0.1 * cloud, 0.15, radius) * ramp(0.99, 0.8, radius);
    let ash = ramp(0.1, 0.7, noise.rough(point * 13.0, 3)) * ramp(0.42, 0.05, radius);
    let pits = ramp(-0.003, 0.004, drops(point, noise, 90, (0.2, 0.9), 0.014));
    let veins = ramp(0.16, 0.0, noise.cells(point * 11.0 + Point::repeat(0.5 * cloud), 4).0);
    let embers = ramp(0.25, 0.75, noise.rough(point * 22.0, 6));
    Texel::default()
        .under(
            rgb(0x2b2017),
            0.45 * ramp(0.97, 0.3, radius + 0.08 * cloud) * ramp(0.99, 0.85, radius),
        )
        .under(rgb(0x0c0b0a), 0.96 * soot)
        .under(rgb(0x4d4a46), 0.5 * ash)
        .under(rgb(0x0a0909), 0.8 * pits)
        .heated(veins * ramp(0.36, 0.0, radius + 0.16 * cloud))
        .heated(0.85 * embers * ramp(0.55, 0.1, radius + 0.1 * rays))
}

pub fn burn(point: Point, noise: &Noise) -> Texel {
    let crust = noise.rough(point * 6.0, 2);
    let radius = point.norm() * (1.0 + 0.16 * noise.rough(point * 3.0, 1).abs());
    let bead = ramp(0.14, 0.0, (radius - 0.36).abs());
    Texel::default()
        .under(rgb(0x4a2a10), 0.7 * ramp(0.97, 0.35, radius))
        .under(rgb(0x0b0908), ramp(0.72, 0.35, radius + 0.05 * crust))
        .under(rgb(0x35322f), 0.6 * bead * (0.6 + crust))
        .raised(0.05 * bead * (1.0 + 0.6 * crust) - 0.12 * ramp(0.36, 0.05, radius))
        .heated(ramp(0.62, 0.08, radius + 0.07 * crust))
}

pub fn plasma(point: Point, noise: &Noise) -> Texel {
    let (radius, crust) = (point.norm(), noise.rough(point * 5.0, 1));
    let pool = 0.6 + 0.24 * noise.around(point, 2.0, 2) - radius;
    let depth = pool.max(drops(point, noise, 18, (0.6, 0.9), 0.07));
    let veins = ramp(0.22, 0.0, noise.cells(point * 6.0 + Point::repeat(0.4 * crust), 3).0);
    let heat = ramp(0.1, 0.55, depth + 0.1 * crust).max(0.6 * veins * ramp(0.02, 0.2, depth));
    let color = rgb(0x06090f)
        .lerp(&rgb(0x1e8cff), ramp(0.0, 0.55, heat))
        .lerp(&rgb(0xd8f6ff), ramp(0.55, 1.0, heat));
    Texel::default().under(color, ramp(-0.02, 0.02, depth))
}
