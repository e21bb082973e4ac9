//! The Impact Preview window.

use crate::{model::Model, preview::Wall, ui::*};
use fyrox::core::color::Color;

/// The name of the widget that shows the wall.
pub(crate) const WALL: &str = "preview wall";

const WALLS: [(&str, Wall); 4] = [
    ("on a wall", Wall::Flat),
    ("on corners", Wall::Corners),
    ("on glass", Wall::Glass),
    ("on a skin", Wall::Skin),
];

pub(crate) fn preview_window(model: &Model) -> Element {
    let preview = &model.preview;
    let surfaces = model.data().surfaces.iter().enumerate().map(|(index, s)| (&*s.id, index));
    let subject = row([
        choice(surfaces, &model.selection.surface, Model::select_surface)
            .name("preview surface")
            .fill(),
        class_picker(model).fill(),
        choice(WALLS, &preview.wall, |model, wall| model.preview.wall = wall)
            .name("wall")
            .tip("What is shot at")
            .fill(),
    ]);
    let wall = preview.target.clone().map_or_else(gap, frame).name(WALL).on_drop(|model, path| {
        model.preview.backdrop = Some(path.to_owned());
    });
    let status = match (model.surface(), &preview.skip) {
        (None, _) => text("Add a surface to see it here.").ink(Ink::WARNING),
        (_, Some(skip)) => text(format!("No decal: {skip}.")).ink(Ink::WARNING),
        _ => text("Click to shoot, drag to orbit. Drop a texture on the wall.").ink(Ink::FAINT),
    };
    let buttons = row([
        button("Burst", |model| model.preview.burst()).fill(),
        button("Auto-fire", |model| model.preview.toggle_auto_fire())
            .selected(preview.is_auto_firing())
            .fill(),
        button("Pause", |model| model.preview.is_paused ^= true).selected(preview.is_paused).fill(),
        button("Clear", |model| model.preview.clear()).fill(),
        button("Sound", |model| model.preview.plays_sound ^= true)
            .selected(preview.plays_sound)
            .fill(),
    ]);

    let most_later =
        preview.budget.decal_limit as f32 + preview.budget.weathered_limit as f32 + 1.0;
    let age = Dial { range: 0.0..=preview.longest_age, step: 0.1, decimals: 2 };
    let later = Dial { range: 0.0..=most_later, step: 1.0, decimals: 0 };
    column([
        subject,
        wall.margin(1.0).fill(),
        status.height(LINE - 4.0),
        buttons,
        scrubber("Age, s", preview.age, age, |model, age| model.preview.scrub_age(age))
            .tip("Seconds since the last shot"),
        scrubber("Later hits", preview.later as f32, later, |model, hits| {
            model.preview.scrub_later(hits.round() as u32)
        })
        .tip("Hits that land elsewhere after the last shot,\nand push these decals down the queue"),
        stack(preview.farthest.map(|farthest| {
            let metres = Dial { range: 0.0..=farthest, step: 1.0, decimals: 1 };
            scrubber("Away, m", preview.further, metres, |model, metres| {
                model.preview.further = metres
            })
            .tip("Steps back by this many metres, and zooms in")
        })),
        stages(model),
    ])
    .margin(2.0)
}

pub(super) fn class_picker(model: &Model) -> Element {
    let classes = model.classes().into_iter().map(|class| (class.clone(), class));
    choice(classes, &model.selection.class, |model, class| model.selection.class = class)
        .name("class")
        .tip("The impact class")
}

fn scrubber(label: &str, value: f32, dial: Dial, scrub: fn(&mut Model, f32)) -> Element {
    let most = *dial.range.end();
    row([
        text(label).span(76.0),
        slider(value, most, scrub).fill(),
        number(value, dial, scrub).span(84.0),
    ])
    .name(label)
}

/// A bar for each stage, against its limit.
fn stages(model: &Model) -> Element {
    let (counts, budget) = (model.preview.counts, model.preview.budget);
    let (active, weathered) = (budget.decal_limit as usize, budget.weathered_limit as usize);
    let bar = |stage: &str, count: usize, limit: usize, [r, g, b]: [u8; 3]| {
        let part = (count as f32 / limit.max(1) as f32).min(1.0);
        let label =
            text(format!("{stage} {count} / {limit}")).centred().margin(0.0).height(LINE - 4.0);
        stack([label, meter(part).ink(Ink::Solid(Color::opaque(r, g, b))).height(8.0)])
            .margin(2.0)
            .fill()
    };
    row([
        bar("Active", counts.active, active, [80, 170, 110]),
        bar("Weathered", counts.weathered, weathered, [205, 165, 70]),
        bar(
            "Fading",
            counts.fading,
            budget.cap().saturating_sub(active + weathered),
            [200, 90, 80],
        ),
    ])
    .name("stages")
}
