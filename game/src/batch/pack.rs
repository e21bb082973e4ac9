//! Packs sprites into square cells whose sides are powers of two, each aligned to its own size.
//! No mip level then mixes two cells until a cell is one texel, so they need no padding.

use super::{pixels, Sprite};
use ddsfile::{D3DFormat, Dds, NewD3dParams};
use fyrox::{
    core::algebra::Vector2,
    resource::texture::{Texture, TextureImportOptions, TextureResource, TextureWrapMode},
};
use image::{imageops, RgbaImage};
use std::{cmp::Reverse, sync::Arc};

const LARGEST_CELL: u32 = 1024;
const LARGEST_SHEET: u32 = 4096;

/// Where a sprite is in the atlas, in texels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(super) corner: [u32; 2],
    pub(super) side: u32,
    pub(super) has_normal: bool,
    /// The width and height of the picture before it was made square.
    pub proportions: Vector2<f32>,
}

pub(super) struct Sheets {
    /// Premultiplied by alpha, so that the colour of clear texels never shows as a fringe.
    pub color: TextureResource,
    pub normal: TextureResource,
}

struct Picture {
    sprite: usize,
    color: RgbaImage,
    normal: Option<RgbaImage>,
    side: u32,
}

/// The cell of each sprite whose colour texture can be read, and the textures that hold them.
pub(super) fn pack(sprites: &[Arc<Sprite>]) -> (Vec<Option<Cell>>, Option<Sheets>) {
    let mut pictures: Vec<_> = sprites.iter().enumerate().filter_map(Picture::read).collect();
    pictures.sort_by_key(|picture| Reverse(picture.side));
    let area =
        |pictures: &[Picture]| pictures.iter().map(|p| u64::from(p.side).pow(2)).sum::<u64>();
    while let Some(largest) = pictures.first().map(|picture| picture.side / 2) {
        if area(&pictures) <= u64::from(LARGEST_SHEET).pow(2) {
            break;
        }
        pictures.iter_mut().for_each(|picture| picture.side = picture.side.min(largest));
    }

    let doublings = area(&pictures).next_power_of_two().ilog2();
    let mut color = RgbaImage::new(1 << doublings.div_ceil(2), 1 << (doublings / 2));
    let mut normal = color.clone();
    let mut cells = vec![None; sprites.len()];
    let mut filled = 0;
    for picture in &pictures {
        let (x, y, side) = (even_bits(filled), even_bits(filled >> 1), picture.side);
        filled += side * side;
        for (sheet, source) in
            [(&mut color, Some(&picture.color)), (&mut normal, picture.normal.as_ref())]
        {
            if let Some(source) = source {
                let square = imageops::resize(source, side, side, imageops::FilterType::Triangle);
                imageops::replace(sheet, &square, x.into(), y.into());
            }
        }
        cells[picture.sprite] = Some(Cell {
            corner: [x, y],
            side,
            has_normal: picture.normal.is_some(),
            proportions: Vector2::new(picture.color.width(), picture.color.height()).cast(),
        });
    }
    let levels = pictures.first().map_or(1, |largest| largest.side.ilog2() + 1);
    let sheets = with_mips(color, levels).zip(with_mips(normal, levels));
    (cells, sheets.map(|(color, normal)| Sheets { color, normal }))
}

impl Picture {
    fn read((index, sprite): (usize, &Arc<Sprite>)) -> Option<Self> {
        let mut color = pixels::read(&sprite.color)?;
        for pixel in color.pixels_mut() {
            let [r, g, b, a] = pixel.0;
            let covered = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
            pixel.0 = [covered(r), covered(g), covered(b), a];
        }
        Some(Self {
            sprite: index,
            side: color.width().max(color.height()).min(LARGEST_CELL).next_power_of_two(),
            normal: sprite.normal.as_ref().and_then(pixels::read),
            color,
        })
    }
}

/// Laid largest first along a Z-order curve, every square falls on a multiple of its side.
fn even_bits(position: u32) -> u32 {
    (0..16).map(|bit| (position >> (2 * bit) & 1) << bit).sum()
}

/// The engine takes ready-made mip levels only as a DDS file.
fn with_mips(mut level: RgbaImage, levels: u32) -> Option<TextureResource> {
    let mut dds = Dds::new_d3d(NewD3dParams {
        width: level.width(),
        height: level.height(),
        depth: None,
        format: D3DFormat::A8R8G8B8,
        mipmap_levels: Some(levels),
        caps2: None,
    })
    .ok()?;
    dds.data.clear();
    for _ in 0..levels {
        dds.data.extend_from_slice(&level);
        level = halved(&level);
    }
    let mut file = Vec::new();
    dds.write(&mut file).ok()?;
    let options = TextureImportOptions::default()
        .with_s_wrap_mode(TextureWrapMode::ClampToEdge)
        .with_t_wrap_mode(TextureWrapMode::ClampToEdge)
        .with_max_level(levels as usize - 1)
        // Anisotropic samples would reach into the next cell.
        .with_anisotropy(1.0);
    Texture::load_from_memory(&file, options).ok().map(TextureResource::new_embedded)
}

/// The mean of each two by two block. Any wider filter would reach into the next cell.
fn halved(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| image[(2 * x + i, 2 * y + j)].0);
        let sum = |channel: usize| block.iter().map(|texel| u16::from(texel[channel])).sum::<u16>();
        image::Rgba(std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8))
    })
}
