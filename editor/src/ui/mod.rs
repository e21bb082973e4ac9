//! Panels describe themselves as elements, and a view keeps the editor's widgets in step with them.
//! What is on screen is then always a function of the document, whatever changed it.

mod element;
mod list;
mod root;
mod thumbnails;
mod view;
mod widgets;
mod window;

pub(crate) use element::*;
pub(crate) use list::{list, Viewports};
pub(crate) use root::MutedRoot;
pub(crate) use thumbnails::Thumbnails;
pub(crate) use view::View;
pub(crate) use window::Dockable;
