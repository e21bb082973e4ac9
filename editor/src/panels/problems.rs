//! The list of problems, each of which leads to its field.

use crate::{
    model::{Model, Request, Tab},
    ui::*,
};
use fyrox_impacts::{same_id, Place, Problem, Severity};

pub(super) fn problems_tab(model: &Model) -> Element {
    let problems = model.audit.problems();
    if problems.is_empty() {
        return stack([paragraph("No problems in the registry, or in the open scene's markers.")]);
    }
    let rows = list("problem list", &model.viewports, &problems, 40.0, None, |&problem| {
        let ink = match problem.severity {
            Severity::Error => Ink::ERROR,
            Severity::Warning => Ink::WARNING,
        };
        let severity = text(problem.severity.to_string()).ink(ink).span(64.0);
        let problem = problem.clone();
        tile(panes([severity, paragraph(&problem.message).margin(0.0).fill()]))
            .on_click(move |model| go_to(model, &problem))
    });
    panel(Ink::WELL, [rows])
}

fn go_to(model: &mut Model, problem: &Problem) {
    model.selection.tab = match problem.place {
        Place::Marker(node) => return model.requests.push(Request::Select(vec![node])),
        Place::Registry => Tab::Settings,
        Place::Cue(index) => {
            model.selection.cue = index;
            Tab::Cues
        }
        Place::Surface(index) => {
            model.select_surface(index);
            Tab::Surfaces
        }
        Place::Row(index, row) => {
            model.select_surface(index);
            let row = model.surface().and_then(|surface| surface.overrides.get(row));
            let class =
                model.classes().into_iter().find(|c| row.is_some_and(|row| same_id(&row.class, c)));
            model.selection.class = class.unwrap_or_else(|| model.selection.class.clone());
            model.show_selected_class();
            Tab::Overrides
        }
    };
    let decal = problem.field.strip_prefix("decals[").and_then(|rest| rest.split_once(']'));
    model.selection.decal = decal.and_then(|(index, _)| index.parse().ok()).unwrap_or(0);
    model.selection.field = Some(problem.field.clone());
    model.selection.search.clear();
}
