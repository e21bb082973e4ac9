//! The top level of the registry, and its budgets.

use super::fields::*;
use crate::{edits::Lens, model::Model, ui::*};
use fyrox_impacts::{ranges, Budget, Foot};

pub(super) fn settings_tab(model: &Model) -> Element {
    let (data, root) = (model.data(), Lens::root());
    let limits = root.to(|data| &mut data.limits);
    let feet = [("Left", Some(Foot::Left)), ("Right", Some(Foot::Right)), ("Neither", None)];
    let fields = [
        field(
            model,
            "default_surface",
            "Default surface",
            "The surface of hits that match nothing",
        )
        .value(
            data.default_surface.clone(),
            root.to(|d| &mut d.default_surface),
            surface_or_none(model),
        ),
        field(
            model,
            "fallback_allows_decals",
            "Fallback decals",
            "Whether hits that fall to the default surface,\nor have no impact class, leave decals",
        )
        .value(
            data.fallback_allows_decals,
            root.to(|d| &mut d.fallback_allows_decals),
            flag,
        ),
        field(model, "mirrored_foot", "Mirrored foot", "The foot whose prints are flipped").value(
            data.mirrored_foot,
            root.to(|d| &mut d.mirrored_foot),
            one_of(feet),
        ),
        heading("Decals in each scene"),
        budget(model, "decals", data.limits.decals, &limits.to(|limits| &mut limits.decals)),
        heading("Footprints in each scene"),
        budget(
            model,
            "footprints",
            data.limits.footprints,
            &limits.to(|limits| &mut limits.footprints),
        ),
        heading("Other limits"),
        field(
            model,
            "per_character",
            "On a character",
            "Decals on one character's skin. Its oldest goes.",
        )
        .value(
            data.limits.per_character,
            limits.to(|limits| &mut limits.per_character),
            count(ranges::NODE_COUNT),
        ),
        field(
            model,
            "fade_speed",
            "Fade speed, 1/s",
            "The rate of the final fade, per second.\nAt 10 it takes about half a second.",
        )
        .value(
            data.limits.fade_speed,
            limits.to(|limits| &mut limits.fade_speed),
            amount(Dial { range: ranges::FADE_SPEED, step: 0.5, decimals: 2 }),
        ),
        field(model, "effects", "Effects", "Effects playing at once. The oldest ends early.")
            .value(
                data.limits.effects,
                limits.to(|limits| &mut limits.effects),
                count(ranges::NODE_COUNT),
            ),
        field(model, "voices", "Voices", "Sounds playing at once. The oldest is cut off.").value(
            data.limits.voices,
            limits.to(|limits| &mut limits.voices),
            count(ranges::NODE_COUNT),
        ),
    ];
    scroll(stack(fields)).name("settings form")
}

fn budget(model: &Model, of: &str, budget: Budget, lens: &Lens<Budget>) -> Element {
    let field = |name, label, tip| field(model, format!("{of}.{name}"), label, tip);
    stack([
        field("decal_limit", "Active", "How many stay at full strength").value(
            budget.decal_limit,
            lens.to(|b| &mut b.decal_limit),
            count(ranges::DECAL_COUNT),
        ),
        field("weathered_limit", "Weathered", "How many older ones grow fainter with each new one")
            .value(
                budget.weathered_limit,
                lens.to(|b| &mut b.weathered_limit),
                count(ranges::DECAL_COUNT),
            ),
        field(
            "hard_cap",
            "Hard cap",
            "How many there can be in all stages.\nUnticked, twice the other two together.",
        )
        .value(
            budget.hard_cap,
            lens.to(|b| &mut b.hard_cap),
            optional(budget.cap() as u32, count(ranges::HARD_CAP)),
        ),
    ])
}
