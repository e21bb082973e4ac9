//! Decides where a decal lies, and whether it fits there.

mod clip;
mod cutter;
mod frame;
mod request;
mod survey;

pub(crate) use clip::{Patch, PatchVertex};
pub(crate) use frame::{upright, Frame};
pub(crate) use request::Request;
pub(crate) use survey::{Site, Surroundings, Survey, MOST_PATCHES};
