//! Batched decals: clipped triangles in chunked buffers, blended into the G-buffer.

mod atlas;
mod batches;
mod chunk;
mod material;
mod pack;
mod pixels;
mod vertex;

pub(crate) use atlas::{Atlas, Sprite};
pub(crate) use batches::Batches;
pub(crate) use material::Clock;
pub(crate) use vertex::Paint;
