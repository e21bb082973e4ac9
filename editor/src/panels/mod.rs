//! What each window shows, as a function of the model.

mod claims;
mod cues;
mod decals;
mod fields;
mod grid;
mod level;
mod look_form;
mod marker;
mod preview;
mod problems;
mod response;
mod row_form;
mod settings;
mod slots;
mod surface_form;
mod surface_list;
mod surfaces;

pub(crate) use level::level_window;
pub(crate) use marker::surface_picker;
pub(crate) use preview::{preview_window, WALL};
pub(crate) use surfaces::surfaces_window;
