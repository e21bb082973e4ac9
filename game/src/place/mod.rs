//! Decides where a decal lies, and whether it fits there.

mod cutter;
mod edges;
mod frame;
mod patch;
mod plate;
mod projector;
mod request;
mod site;
mod skin_tailor;
mod survey;
mod tailor;

pub(crate) use cutter::within_picture;
pub(crate) use frame::{upright, Frame};
pub(crate) use patch::{Patch, PatchVertex, Seat};
pub(crate) use request::{Gate, Request};
pub(crate) use site::{Site, Surroundings};
pub(crate) use survey::Survey;
