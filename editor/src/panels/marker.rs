//! The Inspector's field for a surface's id.

use crate::{model::Model, ui::*};

/// `store` gets the new id.
pub(crate) fn surface_picker(
    model: &Model,
    id: &str,
    store: impl Fn(&mut Model, String) + 'static,
) -> Element {
    if model.document.as_ref().is_none_or(|document| document.data().surfaces.is_empty()) {
        return stack([input(id, "A surface's id", store)]);
    }
    let known = model.data().surface(id).map(|surface| surface.id.as_str());
    let is_unknown = known.is_none() && !id.trim().is_empty();
    let chosen = known.unwrap_or(if is_unknown { id } else { "" });
    let ids = model.data().surfaces.iter().map(|surface| surface.id.as_str());
    let ids = is_unknown.then_some(id).into_iter().chain(ids).map(|id| (id, id.to_owned()));
    let picker =
        choice([("(none)", String::new())].into_iter().chain(ids), &chosen.to_owned(), store);
    let warning = is_unknown.then(|| paragraph("Not in the registry").ink(Ink::ERROR).margin(1.0));
    stack([picker.name("surface picker")].into_iter().chain(warning))
}
