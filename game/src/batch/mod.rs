//! Batched decals: clipped triangles in chunked buffers, blended over what they lie on.

mod atlas;
mod batches;
mod chunk;
mod convoys;
mod draw;
mod forward_order;
mod materials;
mod pack;
mod picture;
mod pixels;
mod relief;
mod saving;
mod thickness;
mod track;
mod vertex;

pub(crate) use atlas::{Atlas, Cutout, Sprite};
pub(crate) use batches::{Batches, Clock};
pub(crate) use pixels::flaw as texture_flaw;
pub(crate) use saving::floats_per_vertex;
pub(crate) use vertex::{Paint, Style};
