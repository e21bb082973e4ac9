//! The starter pack's decal and particle textures.

mod burns;
mod cuts;
mod glass;
mod holes;
mod motes;
mod prints;
mod strokes;
mod wounds;

use crate::canvas::{Map, Painter, Picture};
use anyhow::Result;

pub const FOLDER: &str = "data/impacts/textures";

/// A name, the pixels of a frame, the frames of the sheet, its maps, and its painter.
type Sheet = (&'static str, [u32; 2], [u32; 2], &'static [Map], Painter);

const SQUARE: [u32; 2] = [256, 256];
const SMALL: [u32; 2] = [128, 128];
const FOUR: [u32; 2] = [2, 2];
const PAIR: [u32; 2] = [2, 1];
const ONE: [u32; 2] = [1, 1];

const SHEETS: [Sheet; 27] = {
    use Map::*;
    [
        ("holes", SQUARE, FOUR, &[Color, Normal], holes::plaster),
        ("concrete_holes", SQUARE, FOUR, &[Color, Normal], holes::concrete),
        ("metal_holes", SQUARE, FOUR, &[Color, Normal, Roughness, Metallic], holes::metal),
        ("wood_holes", SQUARE, FOUR, &[Color, Normal], holes::wood),
        ("dirt_holes", SQUARE, FOUR, &[Color, Normal], holes::dirt),
        ("snow_holes", SMALL, FOUR, &[Color, Normal], holes::snow),
        ("fabric_holes", SMALL, FOUR, &[Color, Normal], holes::fabric),
        ("pocks", SMALL, FOUR, &[Color, Normal], holes::pock),
        ("craters", [384, 384], PAIR, &[Color, Normal], holes::crater),
        ("glass_holes", SQUARE, FOUR, &[Color, Normal], glass::hole),
        ("glass_webs", [512, 512], PAIR, &[Color], glass::web),
        ("wounds", SQUARE, FOUR, &[Color, Normal], wounds::wound),
        ("splatters", SQUARE, FOUR, &[Color, Normal], wounds::splatter),
        ("gashes", [96, 256], PAIR, &[Color, Normal], wounds::gash),
        ("scorches", [512, 512], PAIR, &[Color, Glow], burns::scorch),
        ("burns", SMALL, FOUR, &[Color, Normal, Glow], burns::burn),
        ("plasma", SQUARE, ONE, &[Color], burns::plasma),
        ("slashes", [64, 256], [4, 1], &[Color, Normal], cuts::slash),
        ("bootprints", [112, 256], PAIR, &[Color], prints::dusty),
        ("mud_prints", [128, 256], PAIR, &[Color, Normal], prints::muddy),
        ("snow_prints", [128, 256], PAIR, &[Color, Normal], prints::snowy),
        ("dents", [128, 256], ONE, &[Normal], prints::dent),
        ("puff", SMALL, ONE, &[Color], motes::puff),
        ("speck", [32, 32], ONE, &[Color], motes::speck),
        ("spark", [32, 32], ONE, &[Color], motes::spark),
        ("sliver", [32, 32], ONE, &[Color], motes::sliver),
        ("shard", [32, 32], ONE, &[Color], motes::shard),
    ]
};

pub fn write() -> Result<()> {
    for (number, (name, frame, sheet, maps, painter)) in (1..).zip(SHEETS) {
        let picture = Picture::paint(frame, sheet, number * 10, painter);
        for &map in maps {
            picture.save(&format!("{FOLDER}/{name}"), map)?;
        }
    }
    Ok(())
}
