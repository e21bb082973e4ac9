//! What `decal.vert` reads.

use super::{
    material::{split_time, wrap_moves},
    Sprite,
};
use crate::{
    lifecycle::{Fade, Wear},
    place::PatchVertex,
    DecalKind, Finish,
};
use bytemuck::{Pod, Zeroable};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    scene::mesh::buffer::{
        VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage as Usage,
        VertexTrait,
    },
};
use std::sync::Arc;

/// Everything about a batched decal except its triangles.
#[derive(Clone)]
pub(crate) struct Paint {
    pub sprite: Arc<Sprite>,
    pub tint: Color,
    pub finish: Option<Finish>,
    pub mirrored: bool,
    pub kind: DecalKind,
    pub fade: Fade,
}

/// Six groups of four floats, since each attribute adds to the cost of every vertex. Small whole
/// numbers share a float, which holds 24 bits exactly.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    u: f32,
    normal: [f32; 3],
    v: f32,
    /// Toward greater u.
    tangent: [f32; 3],
    /// In the decal's box, from -1 to 1.
    depth: f32,

    /// The atlas cell's x and y, 12 bits each.
    corner: f32,
    /// Bytes: the power of two of the cell's side, the receiver's layer, and a [`Bumps`].
    cell_layer_bumps: f32,
    /// Bytes: red, green, blue.
    tint: f32,
    /// Bytes: metallic, roughness, and 255 if they apply.
    finish: f32,

    /// The time of expiry in two parts, and the rate of the fade before it.
    expiry: [f32; 3],
    alpha: f32,
    /// The stage's stamp; the last says which stage.
    wear: [f32; 4],
}

/// Which way round the normal map is.
#[derive(Clone, Copy)]
enum Bumps {
    Plain = 0,
    None = 1,
    Mirrored = 2,
}

impl Vertex {
    /// What all of one decal's vertices share. `None` if its texture has gone missing.
    pub fn shared(paint: &Paint, right: Vector3<f32>, layer: u8) -> Option<Self> {
        let cell = paint.sprite.cell().ok()?;
        let (flip, bumps) =
            if paint.mirrored { (-1.0, Bumps::Mirrored) } else { (1.0, Bumps::Plain) };
        let bumps = if cell.has_normal { bumps } else { Bumps::None };
        let bytes = |[a, b, c]: [u8; 3]| u32::from_le_bytes([a, b, c, 0]) as f32;
        let byte = |unit: f32| (unit * 255.0).round() as u8;
        let Color { r, g, b, a } = paint.tint;
        Some(Self {
            position: [0.0; 3],
            u: flip,
            normal: [0.0; 3],
            v: -1.0,
            tangent: (right * flip).into(),
            depth: 0.0,
            corner: (cell.corner[0] | cell.corner[1] << 12) as f32,
            cell_layer_bumps: bytes([cell.side.ilog2() as u8, layer, bumps as u8]),
            tint: bytes([r, g, b]),
            finish: paint.finish.map_or(0.0, |f| bytes([byte(f.metallic), byte(f.roughness), 255])),
            expiry: paint.fade.expiry.map_or([1e12, 0.0, 1.0], |expiry| {
                split_time(expiry.at).push(expiry.fade_seconds().recip()).into()
            }),
            alpha: f32::from(a) / 255.0,
            wear: match (paint.fade.wear, paint.kind) {
                (Wear::Fresh, _) => [0.0; 4],
                (Wear::Weathered { since }, DecalKind::Impact) => {
                    [wrap_moves(since), 0.0, 0.0, 1.0]
                }
                (Wear::Weathered { since }, DecalKind::Footprint) => {
                    [wrap_moves(since), 0.0, 0.0, 2.0]
                }
                (Wear::Fading { ends, speed }, _) => split_time(ends).push(speed).push(3.0).into(),
            },
        })
    }

    /// One vertex of the decal that `self` is shared by, whose `u` and `v` say which way each runs.
    pub fn at(&self, corner: &PatchVertex) -> Self {
        Self {
            position: corner.position.into(),
            u: 0.5 + 0.5 * self.u * corner.in_box.x,
            normal: corner.normal.into(),
            v: 0.5 + 0.5 * self.v * corner.in_box.y,
            depth: corner.in_box.z,
            ..*self
        }
    }
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        const fn group(shader_location: u8, usage: Usage) -> VertexAttributeDescriptor {
            VertexAttributeDescriptor {
                usage,
                data_type: VertexAttributeDataType::F32,
                size: 4,
                divisor: 0,
                shader_location,
                normalized: false,
            }
        }
        const LAYOUT: [VertexAttributeDescriptor; 6] = [
            group(0, Usage::Position),
            group(1, Usage::Normal),
            group(2, Usage::Tangent),
            group(3, Usage::Custom0),
            group(4, Usage::Custom1),
            group(5, Usage::Custom2),
        ];
        &LAYOUT
    }
}
