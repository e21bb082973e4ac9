//! The order in which a decal erodes.

use fyrox::rand::{Rng, SeedableRng};
use image::{GrayImage, Luma, RgbaImage};
use rand_pcg::Pcg32;
use std::f32::consts::SQRT_2;

const GRADES: usize = 2048;

/// For each texel, the part of the picture's alpha that erodes before it does.
pub(super) fn thickness(picture: &RgbaImage) -> GrayImage {
    let depths = depths(picture);
    let deepest = depths.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let grade = |depth: f32| (depth / deepest * (GRADES - 1) as f32) as usize;
    let mut below = [0u64; GRADES + 1];
    for (&depth, pixel) in depths.iter().zip(picture.pixels()) {
        below[grade(depth) + 1] += u64::from(pixel[3]);
    }
    (1..=GRADES).for_each(|grade| below[grade] += below[grade - 1]);
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let depth = depths[(y * picture.width() + x) as usize];
        Luma([(below[grade(depth)] * 255 / below[GRADES].max(1)) as u8])
    })
}

/// The least alpha that lies between each texel and the clear. Texels resist by a random amount,
/// which makes the eroded edge ragged.
fn depths(picture: &RgbaImage) -> Vec<f32> {
    let (width, height) = (picture.width() as isize, picture.height() as isize);
    let mut rng = Pcg32::seed_from_u64(0);
    let resistance: Vec<f32> = picture
        .pixels()
        .map(|pixel| f32::from(pixel[3]).powi(2) * rng.gen_range(0.1..1.0))
        .collect();
    let mut depths: Vec<f32> =
        resistance.iter().map(|&r| if r > 0.0 { f32::MAX } else { 0.0 }).collect();
    for way in [1, -1] {
        for step in 0..width * height {
            let index = if way > 0 { step } else { width * height - 1 - step };
            for (dx, dy, length) in [(-1, 0, 1.0), (0, -1, 1.0), (-1, -1, SQRT_2), (1, -1, SQRT_2)]
            {
                let (x, y) = (index % width + dx * way, index / width + dy * way);
                let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                let before = if is_inside { depths[(y * width + x) as usize] } else { 0.0 };
                let index = index as usize;
                depths[index] = depths[index].min(before + resistance[index] * length);
            }
        }
    }
    depths
}
