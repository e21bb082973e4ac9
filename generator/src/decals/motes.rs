//! Particles. The engine reads only their red channel, as coverage.

use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn puff(point: Point, noise: &Noise) -> Texel {
    let billow = noise.rough(point * 2.2, 1);
    mote(
        (ramp(0.85, 0.0, point.norm() - 0.22 * billow)
            * ramp(1.0, 0.8, point.norm())
            * (0.75 + 0.45 * billow))
            .max(0.0)
            .sqrt(),
    )
}

pub fn speck(point: Point, noise: &Noise) -> Texel {
    mote(ramp(0.8, 0.6, point.norm() + 0.25 * noise.around(point, 0.8, 1)))
}

pub fn spark(point: Point, _: &Noise) -> Texel {
    mote(ramp(1.0, 0.15, Point::new(point.x * 4.0, point.y).norm()))
}

pub fn sliver(point: Point, _: &Noise) -> Texel {
    mote(ramp(0.0, 0.08, 0.22 * (1.0 - point.y.abs()) - (point.x - 0.05 * point.y).abs()))
}

pub fn shard(point: Point, _: &Noise) -> Texel {
    mote(ramp(
        0.0,
        0.1,
        (0.7 - point.y + 0.3 * point.x).min(0.35 * (point.y + 0.95) - point.x.abs()),
    ))
}

fn mote(cover: f32) -> Texel {
    Texel::solid(rgb(0xffffff) * cover, 0.0)
}
