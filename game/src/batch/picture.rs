//! Merges the maps of one variant into the squares that go in the atlas.

use super::{pixels, thickness::thickness, Cutout};
use fyrox::{core::algebra::Vector2, fxhash::FxHashMap};
use image::{imageops, Rgba, RgbaImage};

const LARGEST_CELL: u32 = 1024;
/// A normal this far from flat, in 255ths, wholly replaces the wall's.
const FULL_BUMP: u32 = 12;

/// One bit for each map that a cell has, in the order of [`Cutout::maps`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Maps(pub u8);

/// Textures that have been decoded, since the frames of a sheet share theirs.
pub(super) type Readings = FxHashMap<u64, Option<RgbaImage>>;

pub(super) struct Picture {
    /// The power of two that holds it.
    pub side: u32,
    pub proportions: Vector2<f32>,
    maps: [Option<RgbaImage>; 5],
    ages: bool,
}

impl Picture {
    /// `None` unless its first map can be read. The others are only left out.
    pub fn read(cutout: &Cutout, readings: &mut Readings) -> Option<Self> {
        let [columns, rows] = cutout.sheet;
        let maps = cutout.maps.each_ref().map(|map| {
            let map = map.as_ref()?;
            let sheet = readings.entry(map.key()).or_insert_with(|| pixels::read(map)).as_ref()?;
            let (width, height) =
                (sheet.width().checked_div(columns)?, sheet.height().checked_div(rows)?);
            let (x, y) = (cutout.frame % columns * width, cutout.frame / columns * height);
            Some(imageops::crop_imm(sheet, x, y, width, height).to_image())
                .filter(|m| !m.is_empty())
        });
        let (width, height) =
            maps.get(cutout.maps.iter().position(Option::is_some)?)?.as_ref()?.dimensions();
        Some(Self {
            side: width.max(height).min(LARGEST_CELL).next_power_of_two(),
            proportions: Vector2::new(width, height).cast(),
            maps,
            ages: cutout.ages,
        })
    }

    pub fn maps(&self) -> Maps {
        Maps(self.maps.iter().enumerate().map(|(bit, map)| u8::from(map.is_some()) << bit).sum())
    }

    /// Colour, details and, if it ages, glow and thickness.
    pub fn squares(&self, side: u32) -> Vec<RgbaImage> {
        let square =
            |map: &RgbaImage| imageops::resize(map, side, side, imageops::FilterType::Triangle);
        let color = square(&self.premultiplied());
        let [_, others @ ..] = &self.maps;
        let [normal, roughness, metallic, glow] =
            others.each_ref().map(|map| map.as_ref().map(square));
        let channel =
            |map: &Option<RgbaImage>, at, index: usize| map.as_ref().map(|map| map[at][index]);
        let details = RgbaImage::from_fn(side, side, |x, y| {
            let sources = [(&normal, 0), (&normal, 1), (&roughness, 0), (&metallic, 0)];
            Rgba(sources.map(|(map, index)| channel(map, (x, y), index).unwrap_or(128)))
        });
        let ageing = self.ages.then(|| {
            let thickness = thickness(&color);
            RgbaImage::from_fn(side, side, |x, y| {
                let heat = channel(&glow, (x, y), 0).unwrap_or(color[(x, y)][3]);
                Rgba([heat, thickness[(x, y)][0], 0, 0])
            })
        });
        [color, details].into_iter().chain(ageing).collect()
    }

    /// With no colour texture, the coverage is the alpha of the first map. An opaque normal map
    /// covers its bumps, and an opaque glow map its heat.
    fn premultiplied(&self) -> RgbaImage {
        let Some((place, first)) =
            self.maps.iter().enumerate().find_map(|(i, m)| Some((i, m.as_ref()?)))
        else {
            return RgbaImage::default();
        };
        let is_opaque = place > 0 && first.pixels().all(|pixel| pixel[3] == u8::MAX);
        let mut color = first.clone();
        for pixel in color.pixels_mut() {
            let [r, g, b, a] = pixel.0;
            let bump = || u32::from(r.abs_diff(128).max(g.abs_diff(128)).saturating_sub(1));
            let a = match (place, is_opaque) {
                (1, true) => (bump().min(FULL_BUMP) * 255 / FULL_BUMP) as u8,
                (4, true) => r,
                _ => a,
            };
            let covered = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
            pixel.0 = [covered(r), covered(g), covered(b), a];
        }
        color
    }
}
