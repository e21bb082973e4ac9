//! Every field of the selected surface.

use super::{claims::claim_fields, fields::*, response::response_fields};
use crate::{
    edits::{Lens, Responder},
    model::Model,
    ui::*,
};
use fyrox_impacts::{ranges, DecalSettings, Space};

/// What ticking the box starts from, in seconds.
const FIRST_LIFETIME: f32 = 30.0;
const FIRST_STACK_LIMIT: u32 = 4;

pub(super) fn form(model: &Model) -> Element {
    let Some(surface) = model.surface() else {
        let help = "Type a name at the bottom left to add your first surface. It becomes the \
                    default, which everything falls back to.";
        return stack([paragraph(help)]);
    };
    let index = model.selection.surface;
    let (lens, responder) = (Lens::surface(index), Responder::surface(index, &surface.id));
    let folded = model.data().fold(surface, None);
    let settings = folded.settings;
    let fields = [
        field(
            model,
            "id",
            "Id",
            "The name that markers and hits use.\nRenaming keeps the old one working.",
        )
        .showing(input(&surface.id, "", move |model, id| model.rename_surface(index, &id))),
        field(model, "base", "Base", "The surface that supplies whatever this one leaves unset")
            .value(surface.base.clone(), lens.to(|s| &mut s.base), surface_or_none(model)),
        heading("What a hit leaves"),
        response_fields(
            model,
            &responder,
            (&surface.decals, &surface.effect, &surface.cue),
            &folded,
        ),
        heading("Size and place"),
        field(
            model,
            "size",
            "Size, m",
            "The decal's longer side in metres.\nUnset, a prefab keeps its own.",
        )
        .inheritable(
            (surface.size, settings.size.unwrap_or(DecalSettings::DEFAULT_SIZE)),
            lens.to(|s| &mut s.size),
            amount(METRES),
        ),
        scale(model).inheritable(
            (surface.scale, settings.scale),
            lens.to(|s| &mut s.scale),
            span(FACTOR),
        ),
        spin(model).inheritable(
            (surface.spin, settings.spin),
            lens.to(|s| &mut s.spin),
            one_of(SPINS),
        ),
        overlap(model).inheritable(
            (surface.allowed_edge_overlap, settings.overlap),
            lens.to(|s| &mut s.allowed_edge_overlap),
            amount(OVERLAP),
        ),
        wrapping(model).inheritable(
            (surface.wrap, settings.wrap),
            lens.to(|s| &mut s.wrap),
            one_of(WRAPS),
        ),
        field(model, "space", "Fixed to", "Whether decals move, hide and go with what was hit")
            .inheritable(
                (surface.space, settings.space),
                lens.to(|s| &mut s.space),
                one_of([("What was hit", Space::Receiver), ("The world", Space::World)]),
            ),
        heading("Life"),
        field(
            model,
            "lifetime",
            "Lifetime, s",
            "Seconds until a decal is gone.\nIt fades over the last fifth.",
        )
        .setting(
            (&surface.lifetime, settings.lifetime.get().copied()),
            lens.to(|s| &mut s.lifetime),
            optional(FIRST_LIFETIME, amount(SECONDS)),
        ),
        field(model, "weathering", "Weathering", "Whether newer decals wear these away")
            .inheritable(
                (surface.weathering, settings.weathering),
                lens.to(|s| &mut s.weathering),
                flag,
            ),
        field(
            model,
            "stack_limit",
            "Stack limit",
            "How many decals may lie on one spot.\nPast that, the oldest of them goes.",
        )
        .setting(
            (&surface.stack_limit, settings.stack_limit),
            lens.to(|s| &mut s.stack_limit),
            optional(FIRST_STACK_LIMIT, count(ranges::STACK)),
        ),
        field(
            model,
            "initial_pool_size",
            "Pool size",
            "Instances of each decal prefab to make ahead.\nEffects get a quarter, at least 4.",
        )
        .inheritable(
            (surface.initial_pool_size, folded.pool_size),
            lens.to(|s| &mut s.initial_pool_size),
            count(ranges::NODE_COUNT),
        ),
        heading("Recognised by"),
        claim_fields(model, surface, &lens),
    ];
    scroll(stack(fields))
        .name("surface form")
        .on_drop(move |model, path| responder.take(model, path))
}
