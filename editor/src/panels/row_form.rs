//! The selected override row, beside what a hit of its class comes to.

use super::{decals::picture_of, fields::*, response::response_fields};
use crate::{
    edits::{Lens, Responder},
    model::Model,
    project::file_name,
    ui::*,
};
use fyrox_impacts::{same_id, DecalSettings, Folded, OverrideRow, SurfaceClass};

pub(super) fn row_pane(model: &Model) -> Element {
    let Some(surface) = model.surface() else {
        return stack([paragraph("Add a surface first, on the Surfaces tab.")]);
    };
    let (index, class) = (model.selection.surface, model.selection.class.clone());
    let blank = OverrideRow::default();
    let own = surface.row(&class).unwrap_or(&blank);
    let (lens, responder) =
        (Lens::surface(index).row(&class), Responder::row(index, &surface.id, &class));
    let folded = model.data().fold(surface, Some(&class));
    let settings = folded.settings;
    let fields = [
        response_fields(model, &responder, (&own.decals, &own.effect, &own.cue), &folded),
        field(model, "size_multiplier", "Size factor", "Multiplies the surface's size")
            .inheritable(
                (own.size_multiplier, settings.size_multiplier),
                lens.to(|row| &mut row.size_multiplier),
                amount(FACTOR),
            ),
        field(model, "lifetime_multiplier", "Lifetime factor", "Multiplies the surface's lifetime")
            .inheritable(
                (own.lifetime_multiplier, settings.lifetime_multiplier),
                lens.to(|row| &mut row.lifetime_multiplier),
                amount(FACTOR),
            ),
        scale(model).inheritable(
            (own.scale, settings.scale),
            lens.to(|row| &mut row.scale),
            span(FACTOR),
        ),
        spin(model).inheritable(
            (own.spin, settings.spin),
            lens.to(|row| &mut row.spin),
            one_of(SPINS),
        ),
        overlap(model).inheritable(
            (own.allowed_edge_overlap, settings.overlap),
            lens.to(|row| &mut row.allowed_edge_overlap),
            amount(OVERLAP),
        ),
        wrapping(model).inheritable(
            (own.wrap, settings.wrap),
            lens.to(|row| &mut row.wrap),
            one_of(WRAPS),
        ),
    ];

    let (title, has_row) = (format!("{class} on {}", surface.id), surface.row(&class).is_some());
    let remove = button("Remove row", move |model| {
        let remove = |surface: &mut SurfaceClass| {
            surface.overrides.retain(|row| !same_id(&row.class, &class))
        };
        Lens::surface(index).edit(model, "remove a row", remove);
    });
    let form = scroll(stack(fields))
        .name("row form")
        .on_drop(move |model, path| responder.take(model, path));
    panes([
        column([row([heading(title).fill(), remove.enabled(has_row)]), form.fill()]).fill(),
        column([heading("Result"), result(&folded).fill()]).span(190.0),
    ])
}

fn result(folded: &Folded) -> Element {
    let settings = folded.settings;
    let centimetres =
        settings.size.unwrap_or(DecalSettings::DEFAULT_SIZE) * settings.size_multiplier * 100.0;
    let size = match settings.scale {
        _ if folded.decals.is_empty() => "No decal".to_owned(),
        (least, most) if least == most => format!("Size {:.1} cm", centimetres * least),
        (least, most) => format!("Size {:.1} to {:.1} cm", centimetres * least, centimetres * most),
    };
    let lifetime = settings.lifetime.get().map(|seconds| seconds * settings.lifetime_multiplier);
    let lines = [
        size,
        lifetime.map_or("No lifetime".to_owned(), |seconds| format!("Gone after {seconds:.1} s")),
        folded.effect.map_or("No effect".to_owned(), |effect| {
            format!("Effect {}", file_name(effect.path()))
        }),
        folded.cue.map_or("No cue".to_owned(), |cue| format!("Cue {cue}")),
    ];
    let pictures =
        folded.decals.iter().take(6).map(|entry| thumbnail(Some(picture_of(entry)), 56.0));
    let lines = lines.into_iter().map(|line| text(line).height(LINE - 4.0));
    stack([wrap(pictures).margin(3.0)].into_iter().chain(lines)).name("result")
}
