//! Packs sprites into square cells whose sides are powers of two, each aligned to its own size.
//! No mip level then mixes two cells until a cell is one texel, so they need no padding.

use super::{
    picture::{Maps, Picture, Readings},
    Sprite,
};
use ddsfile::{D3DFormat, Dds, NewD3dParams};
use fyrox::{
    core::algebra::Vector2,
    resource::texture::{Texture, TextureImportOptions, TextureResource, TextureWrapMode},
};
use image::{imageops, RgbaImage};
use std::{cmp::Reverse, sync::Arc};

const LARGEST_SHEET: u32 = 4096;

/// Where a sprite is in the atlas, in texels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(super) corner: [u32; 2],
    pub(super) side: u32,
    pub(super) maps: Maps,
    /// The width and height of the picture before it was made square.
    pub proportions: Vector2<f32>,
}

pub(super) struct Sheets {
    /// Premultiplied by alpha, so that the colour of clear texels never shows as a fringe.
    pub color: TextureResource,
    /// The normal's X and Y, roughness and metallic.
    pub details: TextureResource,
    /// Glow and thickness, if any look needs them.
    pub ageing: Option<TextureResource>,
}

/// The cell of each sprite whose first texture can be read, and the textures that hold them.
pub(super) fn pack(sprites: &[Arc<Sprite>]) -> (Vec<Option<Cell>>, Option<Sheets>) {
    let mut readings = Readings::default();
    let read = |(index, sprite): (usize, &Arc<Sprite>)| {
        Some((index, Picture::read(&sprite.cutout, &mut readings)?))
    };
    let mut pictures: Vec<_> = sprites.iter().enumerate().filter_map(read).collect();
    pictures.sort_by_key(|(_, picture)| Reverse(picture.side));
    let area = |largest: u32| {
        pictures.iter().map(|(_, p)| u64::from(p.side.min(largest)).pow(2)).sum::<u64>()
    };
    let mut largest = pictures.first().map_or(1, |(_, picture)| picture.side);
    while largest > 1 && area(largest) > u64::from(LARGEST_SHEET).pow(2) {
        largest /= 2;
    }

    let doublings = area(largest).next_power_of_two().ilog2();
    let blank = RgbaImage::new(1 << doublings.div_ceil(2), 1 << (doublings / 2));
    let any_ages = sprites.iter().any(|sprite| sprite.cutout.ages);
    let mut sheets = vec![blank; 2 + usize::from(any_ages)];
    let mut cells = vec![None; sprites.len()];
    let mut filled = 0;
    for (index, picture) in &pictures {
        let (x, y, side) = (even_bits(filled), even_bits(filled >> 1), picture.side.min(largest));
        filled += side * side;
        for (sheet, square) in sheets.iter_mut().zip(picture.squares(side)) {
            imageops::replace(sheet, &square, x.into(), y.into());
        }
        let (maps, proportions) = (picture.maps(), picture.proportions);
        cells[*index] = Some(Cell { corner: [x, y], side, maps, proportions });
    }
    let mut textures = sheets.into_iter().map_while(|sheet| with_mips(sheet, largest.ilog2() + 1));
    let (color, details, ageing) = (textures.next(), textures.next(), textures.next());
    (cells, color.zip(details).map(|(color, details)| Sheets { color, details, ageing }))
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
