//! The searchable list of surfaces.

use super::decals::picture_of;
use crate::{edits::Responder, model::Model, ui::*};
use fyrox_impacts::SurfaceClass;

const ROW: f32 = 32.0;

/// The surfaces with the search's text in an id, keyword or tag, each with its place.
pub(super) fn matching(model: &Model) -> Vec<(usize, &SurfaceClass)> {
    let wanted = model.selection.search.trim().to_lowercase();
    let matches = |(_, s): &(usize, &SurfaceClass)| {
        let mut names = std::iter::once(&s.id).chain(&s.aliases).chain(&s.keywords).chain(&s.tags);
        wanted.is_empty() || names.any(|name| name.to_lowercase().contains(&wanted))
    };
    model.data().surfaces.iter().enumerate().filter(matches).collect()
}

pub(super) fn search_bar(model: &Model) -> Element {
    search(&model.selection.search, |model, text| model.selection.search = text).name("search")
}

/// A field that hands on what is typed into it, and is empty again.
pub(super) fn adder(hint: &'static str, add: fn(&mut Model, &str)) -> Element {
    input("", hint, move |model, name| {
        if !name.trim().is_empty() {
            add(model, &name);
        }
    })
}

pub(super) fn list_pane(model: &Model) -> Element {
    let (data, selected) = (model.data(), model.selection.surface);
    let default = data.default_surface.as_deref().unwrap_or_default();
    let surfaces = matching(model);
    let sought = surfaces.iter().position(|&(index, _)| index == selected);
    let rows =
        list("surface list", &model.viewports, &surfaces, ROW, sought, |&(index, surface)| {
            let picture = data.fold(surface, None).decals.first().map(picture_of);
            let badge =
                text(if surface.answers_to(default) { "default" } else { "" }).ink(Ink::WARNING);
            let responder = Responder::surface(index, &surface.id);
            tile(row([thumbnail(picture, ROW - 4.0).margin(2.0), text(&surface.id).fill(), badge]))
                .name(format!("surface {}", surface.id))
                .selected(index == selected)
                .on_click(move |model| model.select_surface(index))
                .on_drop(move |model, path| {
                    model.select_surface(index);
                    responder.take(model, path);
                })
        });

    let make_default = |model: &mut Model| {
        let id = model.surface().map(|surface| surface.id.clone());
        model.edit("set the default", |data| data.default_surface = id);
    };
    let is_default = model.surface().is_some_and(|surface| surface.answers_to(default));
    let tools = stack([
        row([
            button("Duplicate", Model::duplicate_surface).fill(),
            button("Delete", Model::delete_surface).fill(),
        ]),
        row([
            button("Set default", make_default)
                .enabled(!is_default)
                .tip("The surface of hits that match nothing")
                .span(110.0),
            button("Up", |model| model.move_surface(-1)).tip("Earlier surfaces win ties").fill(),
            button("Down", |model| model.move_surface(1)).fill(),
        ]),
    ]);
    column([
        search_bar(model),
        panel(Ink::WELL, [rows]).margin(1.0).fill(),
        adder("Type a name to add a surface", Model::add_surface).name("new surface"),
        tools.enabled(model.surface().is_some()),
    ])
}
