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
        VertexAttributeDataType as Type, VertexAttributeDescriptor, VertexAttributeUsage as Usage,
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

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// Texture coordinates, and depth in the decal's box.
    uv_depth: [f32; 3],
    /// Toward greater u. The sign of w gives greater v; 0 means no normal map.
    tangent: [f32; 4],
    /// The atlas cell's corner and side, and the receiver's layer.
    cell: [u16; 4],
    tint: [u8; 4],
    /// Metallic, roughness, and whether they apply.
    finish: [u8; 4],
    /// The time of expiry in two parts, and the rate of the fade before it.
    expiry: [f32; 3],
    /// The stage's stamp; w says which stage.
    wear: [f32; 4],
}

impl Vertex {
    /// What all of one decal's vertices share. `None` if its texture has gone missing.
    pub fn shared(paint: &Paint, right: Vector3<f32>, layer: u8) -> Option<Self> {
        let cell = paint.sprite.cell().ok()?;
        let flip = if paint.mirrored { -1.0 } else { 1.0 };
        let byte = |unit: f32| (unit * 255.0).round() as u8;
        let Color { r, g, b, a } = paint.tint;
        Some(Self {
            position: [0.0; 3],
            normal: [0.0; 3],
            uv_depth: [flip, -1.0, 0.0],
            tangent: (right * flip).push(if cell.has_normal { -flip } else { 0.0 }).into(),
            cell: [cell.corner[0], cell.corner[1], cell.side, layer.into()],
            tint: [r, g, b, a],
            finish: paint.finish.map_or([0; 4], |f| [byte(f.metallic), byte(f.roughness), 255, 0]),
            expiry: paint.fade.expiry.map_or([1e12, 0.0, 1.0], |expiry| {
                split_time(expiry.at).push(expiry.fade_seconds().recip()).into()
            }),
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

    /// One vertex of the decal that `self` is shared by.
    pub fn at(&self, corner: &PatchVertex) -> Self {
        let [u_way, v_way, _] = self.uv_depth;
        let in_box = corner.in_box;
        Self {
            position: corner.position.into(),
            normal: corner.normal.into(),
            uv_depth: [0.5 + 0.5 * u_way * in_box.x, 0.5 + 0.5 * v_way * in_box.y, in_box.z],
            ..*self
        }
    }
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        const fn attribute(
            location: u8,
            usage: Usage,
            data_type: Type,
            size: u8,
        ) -> VertexAttributeDescriptor {
            VertexAttributeDescriptor {
                usage,
                data_type,
                size,
                divisor: 0,
                shader_location: location,
                normalized: matches!(data_type, Type::U8),
            }
        }
        const LAYOUT: [VertexAttributeDescriptor; 9] = [
            attribute(0, Usage::Position, Type::F32, 3),
            attribute(1, Usage::Normal, Type::F32, 3),
            attribute(2, Usage::TexCoord0, Type::F32, 3),
            attribute(3, Usage::Tangent, Type::F32, 4),
            attribute(4, Usage::Custom0, Type::U16, 4),
            attribute(5, Usage::Color, Type::U8, 4),
            attribute(6, Usage::Custom1, Type::U8, 4),
            attribute(7, Usage::Custom2, Type::F32, 3),
            attribute(8, Usage::Custom3, Type::F32, 4),
        ];
        &LAYOUT
    }
}
