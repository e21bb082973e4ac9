//! Surfaces by impact classes, and how each cell's row departs from its surface.

use super::{
    row_form::row_pane,
    surface_list::{adder, matching, search_bar},
};
use crate::{model::Model, ui::*};
use fyrox::core::color::Color;
use fyrox_impacts::{OverrideRow, Setting, SurfaceClass};

const ROW: f32 = 22.0;
const NAME_WIDTH: f32 = 96.0;
const MOST_COLUMNS: usize = 10;
/// The list's scroll bar, which the header has to leave room for.
const SCROLL_BAR: f32 = 16.0;

#[derive(Clone, Copy)]
enum Cell {
    Plain,
    Inherits,
    Adjusts,
    Replaces,
    SaysNone,
}

impl Cell {
    /// `lineage` is the surface and then its bases. Decals count before the effect and the cue.
    fn of(lineage: &[&SurfaceClass], class: &str) -> Self {
        fn of_setting<T>(setting: &Setting<T>) -> Option<Cell> {
            match setting {
                Setting::Inherit => None,
                Setting::None => Some(Cell::SaysNone),
                Setting::Set(_) => Some(Cell::Replaces),
            }
        }
        let row = |surface: &&SurfaceClass| {
            let row = surface.row(class).filter(|row| **row != OverrideRow::new(&row.class))?;
            let decided =
                of_setting(&row.decals).or(of_setting(&row.effect)).or(of_setting(&row.cue));
            Some(decided.unwrap_or(Self::Adjusts))
        };
        let inherited = || lineage.iter().find_map(row).map(|_| Self::Inherits);
        lineage.first().and_then(row).or_else(inherited).unwrap_or(Self::Plain)
    }

    fn chip(self) -> Element {
        let solid = |r, g, b| (Ink::Solid(Color::opaque(r, g, b)), Ink::Solid(Color::WHITE));
        let (word, (fill, ink)) = match self {
            Self::Plain => ("·", (Ink::CLEAR, Ink::FAINT)),
            Self::Inherits => ("inherit", (Ink::BAND, Ink::FAINT)),
            Self::Adjusts => ("adjust", solid(120, 100, 45)),
            Self::Replaces => ("replace", solid(50, 115, 80)),
            Self::SaysNone => ("none", solid(135, 55, 55)),
        };
        panel(fill, [text(word).ink(ink).centred().margin(0.0)]).margin(2.0)
    }
}

pub(super) fn overrides_tab(model: &Model) -> Element {
    let all = model.classes();
    let last_first = all.len().saturating_sub(MOST_COLUMNS);
    let first = model.selection.first_column.min(last_first);
    let classes: Vec<_> = all.into_iter().skip(first).take(MOST_COLUMNS).collect();

    let surfaces = matching(model);
    let sought = surfaces.iter().position(|&(index, _)| index == model.selection.surface);
    let rows = list("grid", &model.viewports, &surfaces, ROW, sought, |&(index, surface)| {
        let lineage = model.data().lineage(surface);
        let cells = classes.iter().map(|class| {
            let picked = class.clone();
            tile(Cell::of(&lineage, class).chip())
                .name(format!("cell {} {class}", surface.id))
                .selected(index == model.selection.surface && *class == model.selection.class)
                .on_click(move |model| {
                    model.select_surface(index);
                    model.selection.class.clone_from(&picked);
                })
                .fill()
        });
        panes([text(&surface.id).span(NAME_WIDTH)].into_iter().chain(cells))
    });
    let has_bar = model.viewports.height("grid") < surfaces.len() as f32 * ROW;
    let titles = classes.iter().map(|class| text(class).centred().margin(0.0).fill());
    let header = [gap().span(NAME_WIDTH)].into_iter().chain(titles);
    let header =
        panes(header.chain([gap().width(if has_bar { SCROLL_BAR } else { 0.0 })])).height(ROW);

    let turn = |label, to: Option<usize>| {
        button(label, move |model| model.selection.first_column = to.unwrap_or(first))
            .enabled(to.is_some())
            .width(LINE)
    };
    let add_class = |model: &mut Model, class: &str| {
        model.add_class(class);
        model.show_selected_class();
    };
    let tools = row([
        search_bar(model).fill(),
        adder("Type an impact class to add a column", add_class).name("new class").fill(),
        turn("<", first.checked_sub(1)),
        turn(">", (first < last_first).then_some(first + 1)),
    ]);
    column([
        tools.enabled(model.surface().is_some()),
        panel(Ink::WELL, [column([header, rows.fill()])]).margin(1.0).span(6.0 * ROW + 4.0),
        row_pane(model).fill(),
    ])
}

impl Model {
    /// Turns the grid to the selected class's column.
    pub(super) fn show_selected_class(&mut self) {
        let column = self.classes().iter().position(|class| *class == self.selection.class);
        self.selection.first_column = column.unwrap_or(0).saturating_sub(MOST_COLUMNS - 1);
    }
}
