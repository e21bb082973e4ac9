//! The fields of a batched decal.

use super::{decals::required, fields::*, slots::slot};
use crate::{edits::Lens, model::Model, project::AssetKind, ui::*};
use fyrox::core::color::Color;
use fyrox_impacts::{ranges, Drying, Fading, Finish, Glow, Look, Tint};
use std::rc::Rc;

const TEXTURE: &[AssetKind] = &[AssetKind::Texture];
const DISTANCE: Dial = Dial { range: ranges::DISTANCE, step: 5.0, decimals: 1 };

// What ticking each box starts from.
const FIRST_GLOW: Color = Color::opaque(255, 190, 90);
const FIRST_COOLING: f32 = 5.0;
const FIRST_DISTANCE: f32 = 40.0;

/// `name` gives the whole name of a field.
pub(super) fn look_fields(
    model: &Model,
    look: &Look,
    lens: &Lens<Look>,
    name: impl Fn(&str) -> String,
) -> Vec<Element> {
    let field = |part, label, tip| field(model, name(part), label, tip);
    let fadings = [("Grows thinner", Fading::Alpha), ("Erodes from its edges", Fading::Erode)];
    vec![
        field(
            "texture",
            "    Texture",
            "Colour, with coverage in its alpha.\nWith none, the wall's own colour shows.",
        )
        .value(look.texture.clone(), lens.to(|look| &mut look.texture), required(TEXTURE)),
        field("normal", "    Normal map", "With none, the wall's own bumps show").value(
            look.normal.clone(),
            lens.to(|look| &mut look.normal),
            slot(TEXTURE),
        ),
        field("roughness", "    Roughness map", "Its red replaces the roughness of the finish")
            .value(look.roughness.clone(), lens.to(|look| &mut look.roughness), slot(TEXTURE)),
        field("metallic", "    Metallic map", "Its red replaces the metallic of the finish").value(
            look.metallic.clone(),
            lens.to(|look| &mut look.metallic),
            slot(TEXTURE),
        ),
        field("sheet", "    Sprite sheet", "The columns and rows of variants that each map holds")
            .value(look.sheet, lens.to(|look| &mut look.sheet), optional((2, 2), sheet)),
        field("tint", "    Tint", "Multiplies the texture, alpha included").value(
            look.tint,
            lens.to(|look| &mut look.tint),
            tint,
        ),
        field("tint_to", "    Vary tint to", "Each decal takes a random tint between the two")
            .value(look.tint_to, lens.to(|look| &mut look.tint_to), optional(look.tint, tint)),
        field(
            "finish",
            "    Own finish",
            "From 0 to 1. Unticked, the decal shines as its wall does.",
        )
        .value(
            look.finish,
            lens.to(|look| &mut look.finish),
            optional(Finish::default(), finish),
        ),
        field("glow", "    Glow", "Its colour where it is hottest. The alpha is its strength.")
            .value(
                look.glow.clone(),
                lens.to(|look| &mut look.glow),
                optional(
                    Glow { color: Tint(FIRST_GLOW), cooling: Some(FIRST_COOLING), map: None },
                    part(|glow: &mut Glow| &mut glow.color, tint),
                ),
            ),
        stack(look.glow.iter().flat_map(|glow| {
            let lens = lens.try_to(|look| look.glow.as_mut());
            [
                field(
                    "glow.map",
                    "        Glow map",
                    "Its red says where it is hot.\nWith none, all of the decal is.",
                )
                .value(
                    glow.map.clone(),
                    lens.to(|glow| &mut glow.map),
                    slot(TEXTURE),
                ),
                field(
                    "glow.cooling",
                    "        Cools in, s",
                    "Seconds until it is cold. Unticked, it glows for good.",
                )
                .value(
                    glow.cooling,
                    lens.to(|glow| &mut glow.cooling),
                    optional(FIRST_COOLING, amount(SECONDS)),
                ),
            ]
        })),
        field("drying", "    Dries in, s", "Seconds over which its colour and roughness change")
            .value(
                look.drying,
                lens.to(|look| &mut look.drying),
                optional(
                    Drying::default(),
                    part(|drying: &mut Drying| &mut drying.seconds, amount(SECONDS)),
                ),
            ),
        stack(look.drying.iter().flat_map(|drying| {
            let lens = lens.try_to(|look| look.drying.as_mut());
            [
                field(
                    "drying.tint",
                    "        Dry tint",
                    "Multiplies its colour and alpha when it is dry",
                )
                .value(drying.tint, lens.to(|drying| &mut drying.tint), tint),
                field(
                    "drying.roughness",
                    "        Dry rough",
                    "Its roughness when dry, from 0 to 1.\nIt needs a finish or a roughness map.",
                )
                .value(
                    drying.roughness,
                    lens.to(|drying| &mut drying.roughness),
                    amount(PART),
                ),
            ]
        })),
        field("fading", "    As it fades", "What its lifetime and weathering do to it").value(
            look.fading,
            lens.to(|look| &mut look.fading),
            one_of(fadings),
        ),
        field(
            "draw_distance",
            "    Seen to, m",
            "Metres from the camera at which it is gone.\nIt fades over the last fifth.",
        )
        .value(
            look.draw_distance,
            lens.to(|look| &mut look.draw_distance),
            optional(FIRST_DISTANCE, amount(DISTANCE)),
        ),
    ]
}

fn tint(Tint(value): Tint, store: Store<Tint>) -> Element {
    color(value, move |model, value| store(model, Tint(value)))
}

fn sheet(value: (u32, u32), store: Store<(u32, u32)>) -> Element {
    let side = |reach: fn(&mut (u32, u32)) -> &mut u32| {
        part(reach, count(ranges::SHEET))(value, store.clone()).fill()
    };
    row([side(|sheet| &mut sheet.0), text("by"), side(|sheet| &mut sheet.1)])
}

fn finish(value: Finish, store: Store<Finish>) -> Element {
    let number =
        |reach: fn(&mut Finish) -> &mut f32| part(reach, amount(PART))(value, store.clone()).fill();
    row([
        text("rough"),
        number(|finish| &mut finish.roughness),
        text("metallic"),
        number(|finish| &mut finish.metallic),
    ])
}

/// Edits a value by one of its fields.
fn part<T: Clone + 'static, U: Clone + 'static>(
    reach: fn(&mut T) -> &mut U,
    editor: impl Editor<U>,
) -> impl Editor<T> {
    move |mut whole: T, store: Store<T>| {
        let value = reach(&mut whole).clone();
        let store_part = move |model: &mut Model, value| {
            let mut whole = whole.clone();
            *reach(&mut whole) = value;
            store(model, whole)
        };
        editor(value, Rc::new(store_part))
    }
}
