//! The shader of batched decals, and its uniforms.

use super::pack::Sheets;
use crate::lifecycle::Weather;
use fyrox::{
    core::algebra::{Vector2, Vector4},
    material::{
        shader::{Shader, ShaderResource},
        Material, MaterialResource,
    },
};
use std::sync::LazyLock;

static SHADER: LazyLock<ShaderResource> = LazyLock::new(|| {
    let text = include_str!("decal.shader")
        .replace("{vertex}", include_str!("decal.vert"))
        .replace("{fragment}", include_str!("decal.frag"));
    ShaderResource::new_embedded(Shader::from_string(&text).expect("the built-in shader is valid"))
});

/// The two clocks that decals fade by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub now: f64,
    pub impacts: Weather,
    pub footprints: Weather,
}

pub(super) fn new_material() -> MaterialResource {
    MaterialResource::new_embedded(Material::from_shader(SHADER.clone()))
}

pub(super) fn set_sheets(material: &MaterialResource, sheets: &Sheets) {
    if let Some(material) = material.state().data() {
        material.bind("colorAtlas", sheets.color.clone());
        material.bind("normalAtlas", sheets.normal.clone());
    }
}

pub(super) fn set_clock(material: &MaterialResource, clock: &Clock) {
    let Clock { now, impacts, footprints } = *clock;
    let weather = Vector4::new(
        wrap_moves(impacts.moves),
        impacts.step,
        wrap_moves(footprints.moves),
        footprints.step,
    );
    if let Some(material) = material.state().data() {
        material.set_property("now", split_time(now));
        material.set_property("weather", weather);
    }
}

/// Whole seconds and the fraction. One float would move in steps of 8 ms after a day.
pub(super) fn split_time(time: f64) -> Vector2<f32> {
    let whole = time.floor() as f32;
    Vector2::new(whole, (time - f64::from(whole)) as f32)
}

/// A count that a float holds exactly, and that wraps later than the longest weathered queue.
pub(super) fn wrap_moves(moves: u64) -> f32 {
    (moves % (1 << 22)) as f32
}
