//! The Scene Surfaces window: test-fire, the colour view and the scan.

use super::preview::class_picker;
use crate::{
    level::{surface_color, ScanRow, Subject},
    model::{Model, Request},
    project::file_name,
    ui::*,
};
use fyrox_impacts::NameSource;

const ROW: f32 = 40.0;

pub(crate) fn level_window(model: &Model) -> Element {
    let level = &model.level;
    if !level.has_scene || model.document.is_none() {
        return stack([paragraph("Open a scene, and a registry in the Surfaces window.")]);
    }
    let is_firing = level.is_firing;
    let tools = row([
        button("Test-fire", move |model| model.requests.push(Request::SetTestFire(!is_firing)))
            .selected(is_firing)
            .tip("Click the level to shoot it. Nothing is saved."),
        class_picker(model).fill(),
        button("Colours", |model| model.level.shows_colors ^= true)
            .selected(level.shows_colors)
            .tip("Colour the level by surface.\nStripes mark what falls to the default"),
    ]);
    let shot = level.shot.iter().map(|(line, went_well)| {
        paragraph(line).margin(1.0).ink(if *went_well { Ink::TEXT } else { Ink::WARNING })
    });
    let hint =
        (is_firing && level.shot.is_empty()).then(|| paragraph("Click the level to shoot it."));

    let unmatched = level.rows.iter().filter(|row| row.is_unmatched).count();
    let summary = row([
        text(format!("{} names, {unmatched} unmatched", level.rows.len()))
            .name("scan summary")
            .fill(),
        button("Select unmatched", |model| model.level.pick_unmatched()).enabled(unmatched > 0),
        button("Scan", |model| model.level.rescan()),
    ]);
    let rows = list("scan", &model.viewports, &level.rows, ROW, None, |row| scan_row(model, row));
    let notice = model.notice.iter().map(|text| paragraph(text).ink(Ink::WARNING));
    column([
        tools,
        stack(shot.chain(hint).chain(notice)).name("shot").margin(2.0),
        summary,
        panel(Ink::WELL, [rows]).margin(1.0).fill(),
        assignment(model),
    ])
    .margin(2.0)
}

fn scan_row(model: &Model, scanned: &ScanRow) -> Element {
    let (name, kind, picture) = match &scanned.subject {
        Subject::Named(NameSource::MeshNode, name) => (name.to_string(), "mesh".to_owned(), None),
        Subject::Named(source, path) => {
            (file_name(&**path), source.to_string(), Some(path.to_string()))
        }
        Subject::Bare(name) => (name.to_string(), "collider".to_owned(), None),
    };
    let surface = scanned.surface.as_deref();
    let swatch = surface_color(model.data(), surface.filter(|_| !scanned.is_unmatched));
    let ink = if scanned.is_unmatched { Ink::WARNING } else { Ink::TEXT };
    let words = stack([
        row([text(&name).fill(), text(surface.unwrap_or("no surface")).ink(ink)]).height(ROW / 2.0),
        text(format!("{} × {kind}: {}", scanned.uses, scanned.reason))
            .ink(Ink::FAINT)
            .height(ROW / 2.0 - 2.0),
    ]);
    let subject = scanned.subject.clone();
    tile(row([
        thumbnail(picture, ROW - 4.0).margin(2.0),
        words.fill(),
        panel(Ink::Solid(swatch), []).width(10.0).margin(2.0),
    ]))
    .name(format!("scanned {name}"))
    .tip(&scanned.reason)
    .selected(model.level.picked.contains(&scanned.subject))
    .on_click(move |model| model.level.toggle(&subject))
}

fn assignment(model: &Model) -> Element {
    let count = model.level.picked.len();
    let ids = model.data().surfaces.iter().map(|surface| (&*surface.id, Some(surface.id.clone())));
    let label = match count {
        0 => "Click names to select them".to_owned(),
        count => format!("Assign {count} to"),
    };
    let show = |model: &mut Model| {
        let nodes = model.level.picked_rows().flat_map(|row| row.nodes.clone()).collect();
        model.requests.push(Request::Select(nodes));
    };
    row([
        text(label),
        choice(ids, &None, |model, id| model.assign_picked(&id.unwrap_or_default()))
            .name("assign")
            .enabled(count > 0)
            .fill(),
        button("Show", show).enabled(count > 0).tip("Select their nodes in the scene"),
    ])
}
