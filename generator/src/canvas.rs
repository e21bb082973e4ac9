//! Paints textures from functions of position.

use anyhow::Result;
use fyrox::core::algebra::{Vector2, Vector3};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use noise::{NoiseFn, Perlin};
use std::{f32::consts::TAU, path::Path};

/// X runs right and Y down the picture, from -1 to 1 along its longer side.
pub type Point = Vector2<f32>;
/// sRGB, from 0 to 1.
pub type Rgb32 = Vector3<f32>;

pub fn rgb(hex: u32) -> Rgb32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Vector3::new(r, g, b).cast() / 255.0
}

/// 0 at `from`, 1 at `to`, and smooth between. `from` may be the greater.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// Premultiplied.
    color: Rgb32,
    alpha: f32,
    /// In the units of [`Point`].
    pub height: f32,
}

impl Texel {
    pub fn solid(color: Rgb32, height: f32) -> Self {
        Self { color, alpha: 1.0, height }
    }

    /// Lays a colour on top.
    pub fn under(self, color: Rgb32, cover: f32) -> Self {
        let cover = cover.clamp(0.0, 1.0);
        Self {
            color: self.color.lerp(&color, cover),
            alpha: self.alpha + (1.0 - self.alpha) * cover,
            ..self
        }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }
}

/// Seeded noise, all of it from about -1 to 1.
pub struct Noise(Perlin);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(Perlin::new(seed))
    }

    /// `layer` picks one of many unrelated fields.
    pub fn at(&self, point: Point, layer: u32) -> f32 {
        let depth = f64::from(layer) * 7.3 + 0.37;
        self.0.get([f64::from(point.x) + 31.7, f64::from(point.y) + 17.3, depth]) as f32 * 1.4
    }

    pub fn rough(&self, point: Point, layer: u32) -> f32 {
        (0..4)
            .map(|octave| {
                self.at(point * 2f32.powi(octave), layer + 50 * octave as u32)
                    * 0.62f32.powi(octave)
            })
            .sum::<f32>()
            * 0.75
    }

    /// Depends only on the direction from the centre.
    pub fn around(&self, point: Point, frequency: f32, layer: u32) -> f32 {
        self.rough(point.try_normalize(0.0).unwrap_or_default() * frequency, layer)
    }

    /// Repeats over the picture; `frequency` is per axis.
    pub fn tiled(&self, point: Point, frequency: Point, layer: u32) -> f32 {
        let octave = |octave: i32| {
            let [(a, b), (c, d)] = [0, 1].map(|axis| {
                let (sin, cos) = (point[axis] * TAU / 2.0).sin_cos();
                let radius = frequency[axis] * 2f32.powi(octave) / TAU;
                (f64::from(sin * radius), f64::from(cos * radius))
            });
            self.0.get([a + f64::from(layer) * 9.1, b + 3.3, c + 5.7, d + 1.9]) as f32
                * 0.6f32.powi(octave)
        };
        (0..4).map(octave).sum()
    }

    /// A number from 0 to 1 for each whole `index`.
    pub fn pick(&self, index: i32, layer: u32) -> f32 {
        (self.at(Point::new(index as f32 * 1.618, index as f32 * 0.41), layer) * 437.585)
            .rem_euclid(1.0)
    }
}

pub struct Picture {
    size: Vector2<u32>,
    texels: Vec<Texel>,
}

impl Picture {
    /// Each pixel is the mean of four samples.
    pub fn paint(width: u32, height: u32, texel: impl Fn(Point) -> Texel) -> Self {
        let size = Vector2::new(width, height);
        let pixel = |index: u32| {
            let corner = Vector2::new(index % width, index / width).cast::<f32>();
            let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(x, y)| {
                texel(((corner + Point::new(x, y)) * 2.0 - size.cast()) / size.max() as f32)
            });
            Texel {
                color: samples.iter().map(|s| s.color).sum::<Rgb32>() / 4.0,
                alpha: samples.iter().map(|s| s.alpha).sum::<f32>() / 4.0,
                height: samples.iter().map(|s| s.height).sum::<f32>() / 4.0,
            }
        };
        Self { size, texels: (0..width * height).map(pixel).collect() }
    }

    /// Writes `<stem>.png`.
    pub fn save_color(&self, stem: &str) -> Result<()> {
        let image = RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let Texel { color, alpha, .. } = self.at(x as i32, y as i32);
            Rgba((color / alpha.max(1e-4)).push(alpha).map(byte).into())
        });
        Ok(image.save(prepared(format!("{stem}.png"))?)?)
    }

    /// Writes `<stem>.png` and `<stem>_normal.png`, whose green points down the picture.
    pub fn save(&self, stem: &str) -> Result<()> {
        self.save_color(stem)?;
        let two_pixels = 4.0 / self.size.max() as f32;
        let image = RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            let height = |dx, dy| self.at(x as i32 + dx, y as i32 + dy).height;
            let normal = Vector3::new(
                height(-1, 0) - height(1, 0),
                height(0, -1) - height(0, 1),
                two_pixels,
            );
            Rgb(normal.normalize().map(|part| byte(part * 0.5 + 0.5)).into())
        });
        Ok(image.save(format!("{stem}_normal.png"))?)
    }

    fn at(&self, x: i32, y: i32) -> Texel {
        let size = self.size.cast::<i32>();
        self.texels[(y.rem_euclid(size.y) * size.x + x.rem_euclid(size.x)) as usize]
    }
}

/// The path, once its folder exists.
pub fn prepared<P: AsRef<Path>>(path: P) -> Result<P> {
    path.as_ref().parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(path)
}

fn byte(unit: f32) -> u8 {
    (unit.clamp(0.0, 1.0) * 255.0).round() as u8
}
