//! Paints textures from functions of position.

use anyhow::Result;
use fyrox::core::algebra::{Vector2, Vector3};
use image::{
    codecs::png::{CompressionType, FilterType, PngEncoder},
    DynamicImage, GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage,
};
use noise::{NoiseFn, Perlin};
use std::{f32::consts::TAU, fs::File, path::Path};

/// X runs right and Y down the picture, from -1 to 1 along its longer side.
pub type Point = Vector2<f32>;
/// sRGB, from 0 to 1.
pub type Rgb32 = Vector3<f32>;

pub type Painter = fn(Point, &Noise) -> Texel;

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
    /// One less the roughness, so that the default is fully rough.
    gloss: f32,
    metallic: f32,
    heat: f32,
}

/// What a picture can be saved as.
#[derive(Clone, Copy)]
pub enum Map {
    Color,
    Normal,
    Roughness,
    Metallic,
    Glow,
}

impl Texel {
    pub fn solid(color: Rgb32, height: f32) -> Self {
        Self { color, alpha: 1.0, height, ..Self::default() }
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

    /// Lays a roughness and a metallic on top.
    pub fn finished(self, (roughness, metallic): (f32, f32), cover: f32) -> Self {
        let toward = |from: f32, to: f32| from + (to - from) * cover.clamp(0.0, 1.0);
        Self {
            gloss: toward(self.gloss, 1.0 - roughness),
            metallic: toward(self.metallic, metallic),
            ..self
        }
    }

    pub fn heated(self, heat: f32) -> Self {
        Self { heat: self.heat.max(heat), ..self }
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

    /// Splits the plane into cells. Gives the distance to the nearest border, and the cell's number.
    pub fn cells(&self, point: Point, layer: u32) -> (f32, i32) {
        let mut seeds = [-1, 0, 1].map(|x: i32| {
            [-1, 0, 1].map(|y| {
                let cell = point.map(|along| along.floor() as i32) + Vector2::new(x, y);
                let number = cell.x * 37 + cell.y * 101;
                let seed: Point = cell.cast::<f32>()
                    + Point::new(self.pick(number, layer), self.pick(number, layer + 1));
                (seed.metric_distance(&point), number)
            })
        });
        let seeds = seeds.as_flattened_mut();
        seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
        (seeds[1].0 - seeds[0].0, seeds[0].1)
    }

    /// A number from 0 to 1 for each whole `index`.
    pub fn pick(&self, index: i32, layer: u32) -> f32 {
        (self.at(Point::new(index as f32 * 1.618, index as f32 * 0.41), layer) * 437.585)
            .rem_euclid(1.0)
    }
}

pub struct Picture {
    size: Vector2<u32>,
    /// Pixels along the longer side of one frame.
    frame_side: u32,
    texels: Vec<Texel>,
}

impl Picture {
    /// A sheet of frames, each with noise of its own. Each pixel is the mean of four samples.
    pub fn paint(frame: [u32; 2], sheet: [u32; 2], seed: u32, painter: Painter) -> Self {
        let frame = Vector2::from(frame);
        let size: Vector2<u32> = frame.component_mul(&Vector2::from(sheet));
        let noises: Vec<_> =
            (0..sheet[0] * sheet[1]).map(|index| Noise::new(seed + index)).collect();
        let pixel = |index: u32| {
            let (x, y) = (index % size.x, index / size.x);
            let noise = &noises[(y / frame.y * sheet[0] + x / frame.x) as usize];
            let corner = Vector2::new(x % frame.x, y % frame.y).cast::<f32>();
            let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(x, y)| {
                painter(
                    ((corner + Point::new(x, y)) * 2.0 - frame.cast()) / frame.max() as f32,
                    noise,
                )
            });
            let mean = |part: fn(&Texel) -> f32| samples.iter().map(part).sum::<f32>() / 4.0;
            Texel {
                color: samples.iter().map(|s| s.color).sum::<Rgb32>() / 4.0,
                alpha: mean(|s| s.alpha),
                height: mean(|s| s.height),
                gloss: mean(|s| s.gloss),
                metallic: mean(|s| s.metallic),
                heat: mean(|s| s.heat),
            }
        };
        Self { size, frame_side: frame.max(), texels: (0..size.product()).map(pixel).collect() }
    }

    /// Writes `<stem>.png` or `<stem>_<map>.png`, and returns its path. A normal's green points down.
    pub fn save(&self, stem: &str, map: Map) -> Result<String> {
        let (width, height) = (self.size.x, self.size.y);
        let grey = |part: fn(Texel) -> f32| {
            GrayImage::from_fn(width, height, |x, y| {
                Luma([byte(part(self.at(x as i32, y as i32)))])
            })
            .into()
        };
        let color = |x: u32, y: u32| {
            let Texel { color, alpha, .. } = self.at(x as i32, y as i32);
            let is_seen = if byte(alpha) > 0 { 1.0f32 } else { 0.0 };
            Rgba((color * is_seen / alpha.max(1e-4)).push(alpha).map(byte).into())
        };
        let normal = |x: u32, y: u32| {
            let height = |dx: i32, dy: i32| self.at(x as i32 + dx, y as i32 + dy).height;
            let two_pixels = 4.0 / self.frame_side as f32;
            let normal = Vector3::<f32>::new(
                height(-1, 0) - height(1, 0),
                height(0, -1) - height(0, 1),
                two_pixels,
            );
            Rgb(normal.normalize().map(|part| byte(part * 0.5 + 0.5)).into())
        };
        let (suffix, image): (_, DynamicImage) = match map {
            Map::Color => ("", RgbaImage::from_fn(width, height, color).into()),
            Map::Normal => ("_normal", RgbImage::from_fn(width, height, normal).into()),
            Map::Roughness => ("_roughness", grey(|texel| 1.0 - texel.gloss)),
            Map::Metallic => ("_metallic", grey(|texel| texel.metallic)),
            Map::Glow => ("_glow", grey(|texel| texel.heat)),
        };
        let path = prepared(format!("{stem}{suffix}.png"))?;
        let encoder = PngEncoder::new_with_quality(
            File::create(&path)?,
            CompressionType::Best,
            FilterType::Adaptive,
        );
        image.write_with_encoder(encoder)?;
        Ok(path)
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
