//! The Surfaces window: the file, its history, and the tabs.

use super::{cues, grid, problems, settings, surface_form, surface_list};
use crate::{
    document::Document,
    model::{Model, Request, Tab, WindowId},
    ui::*,
};

pub(crate) fn surfaces_window(model: &Model) -> Element {
    let Some(document) = &model.document else {
        let welcome = "This project has no surface registry yet. A registry lists the surfaces of \
                       your game, and what a hit leaves on each.";
        return stack([paragraph(welcome), row([starter_pack(), new_registry()]), notices(model)])
            .margin(8.0);
    };
    let content = match model.selection.tab {
        Tab::Surfaces => {
            panes([surface_list::list_pane(model).span(220.0), surface_form::form(model).fill()])
        }
        Tab::Overrides => grid::overrides_tab(model),
        Tab::Cues => cues::cues_tab(model),
        Tab::Settings => settings::settings_tab(model),
        Tab::Problems => problems::problems_tab(model),
    };
    let content = content.enabled(document.read_error().is_none()).margin(2.0);
    column([toolbar(model, document), tabs(model), content.fill(), notices(model)])
}

fn new_registry() -> Element {
    button("New registry...", |model| model.requests.push(Request::NewRegistry))
}

fn starter_pack() -> Element {
    let tip = "Adds ten ready-made surfaces, with their decals, effects and\nsounds, in data/impacts. It overwrites nothing.";
    button("Create starter pack", Model::create_starter_pack).tip(tip)
}

fn toolbar(model: &Model, document: &Document) -> Element {
    let open = document.path().to_owned();
    let unlisted = Some(&open).filter(|open| !model.registries.contains(open));
    let files = model.registries.iter().chain(unlisted);
    let files = files.map(|path| (path.display().to_string(), path.clone()));
    let step = |verb: &str, keys, name: Option<&str>, action: fn(&mut Model)| {
        let tip = format!("{verb} {} ({keys})", name.unwrap_or_default());
        button(verb, action).enabled(name.is_some()).tip(tip)
    };
    row([
        choice(files, &open, Model::open)
            .name("registry")
            .tip("The open registry. Every edit is saved at once.")
            .fill(),
        new_registry(),
        starter_pack(),
        step("Undo", "Ctrl+Z", document.undo_name(), Model::undo),
        step("Redo", "Ctrl+Y", document.redo_name(), Model::redo),
    ])
    .margin(2.0)
}

fn tabs(model: &Model) -> Element {
    let tab = |label: &str, tab: Tab| {
        let show = move |model: &mut Model| {
            (model.selection.tab, model.selection.field, model.notice) = (tab, None, None);
        };
        button(label, show).selected(model.selection.tab == tab).width(96.0)
    };
    let window = |label, id| button(label, move |model| model.requests.push(Request::Open(id)));
    let problems = match model.audit.problems().len() {
        0 => "Problems".to_owned(),
        count => format!("Problems ({count})"),
    };
    let tabs = [
        tab("Surfaces", Tab::Surfaces),
        tab("Overrides", Tab::Overrides),
        tab("Cues", Tab::Cues),
        tab("Settings", Tab::Settings),
        tab(&problems, Tab::Problems).name("Problems").width(112.0),
        gap().fill(),
        window("Preview...", WindowId::Preview).tip("Shoot a wall, and watch it weather"),
        window("Scene...", WindowId::Level).tip("Test-fire, colour and scan the open scene"),
    ];
    panel(Ink::WELL, [row(tabs).margin(2.0)])
}

fn notices(model: &Model) -> Element {
    let document = model.document.as_ref();
    let unread = document.and_then(Document::read_error).map(|why| {
        format!("{why}\nThe file is left as it is. Mend it in a text editor, and it opens here.")
    });
    let unsaved =
        document.and_then(Document::save_error).map(|why| format!("Not saved yet: {why}."));
    let errors = unread.into_iter().chain(unsaved).map(|text| paragraph(text).ink(Ink::ERROR));
    let notice = model.notice.iter().map(|text| paragraph(text).ink(Ink::WARNING));
    stack(errors.chain(notice)).name("notices")
}
