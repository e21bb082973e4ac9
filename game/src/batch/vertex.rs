//! What `decal.vert` reads: groups of four floats, since each attribute adds to the cost of every
//! vertex. Small whole numbers share a float, which holds 24 bits exactly. Times are seconds from
//! the chunk's epoch, which is never long ago when they are written.

use super::{pack::Cell, Sprite};
use crate::{
    geometry::Binding,
    lifecycle::{Fade, Wear},
    place::{PatchVertex, Seat},
    DecalKind, Drying, Fading, Finish, Look,
};
use bytemuck::{Pod, Zeroable};
use fyrox::{
    core::{arrayvec::ArrayVec, color::Color, log::Log},
    scene::mesh::buffer::{
        VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage as Usage,
        VertexBufferRefMut, VertexTrait,
    },
};
use parry3d::glamx::Vec3A;
use std::sync::Arc;

const NEVER: f32 = 1e12;
/// Adding this to a small float rounds it to a whole number.
const WHOLE: f32 = 12_582_912.0;
const FINISH: u8 = 0x10;
const MIRRORED: u8 = 0x20;

/// The numbers of a [`Look`].
#[derive(Clone, Copy)]
pub(crate) struct Style {
    finish: Option<Finish>,
    /// The colour, and the seconds to cool.
    glow: Option<(Color, Option<f32>)>,
    drying: Option<Drying>,
    fading: Fading,
    draw_distance: Option<f32>,
}

impl Style {
    pub fn of(look: &Look) -> Self {
        let Look { finish, drying, fading, draw_distance, .. } = *look;
        let glow = look.glow.as_ref().map(|glow| (glow.color.0, glow.cooling));
        Self { finish, glow, drying, fading, draw_distance }
    }

    pub fn ages(&self) -> bool {
        self.glow.is_some() || self.drying.is_some() || self.fading == Fading::Erode
    }
}

/// Everything about a batched decal except its triangles.
pub(crate) struct Paint<'a> {
    pub sprite: &'a Arc<Sprite>,
    pub style: &'a Style,
    pub tint: Color,
    pub mirrored: bool,
    pub fade: Fade,
}

/// The optional parts that a chunk's vertices have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub has_skin: bool,
    pub has_ageing: bool,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: [f32; 3],
    right: f32,
    pub normal: [f32; 3],
    up: f32,

    /// Bytes: X, Y and Z about 127.
    tangent: f32,
    depth: f32,
    alpha: f32,
    /// One over the draw distance, or 0.
    pub nearness: f32,

    /// The atlas cell's x and y, 12 bits each.
    corner: f32,
    /// Bytes: the power of two of the cell's side with two flags, the receiver's layer, and the maps.
    switches: f32,
    /// Bytes: red, green, blue.
    tint: f32,
    /// Bytes: metallic, roughness, and roughness when dry.
    finish: f32,

    expires: f32,
    /// Alpha lost each second, up to its expiry.
    fade_rate: f32,
    wear: Stamp,

    weights: [f32; 4],
    bones: [f32; 4],

    born: f32,
    cooling_rate: f32,
    drying_rate: f32,
    /// Bytes: the glow's strength, the alpha when dry, and 255 if it erodes.
    ageing: f32,
    glow: f32,
    dry_tint: f32,
    unused: [f32; 2],
}

/// A decal's stage. With a positive `stage`, which is its speed, it is fading and ends at `at`.
/// With -1 or -2 it is weathered, as an impact or a footprint, and `at` is the count of moves.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stamp {
    at: f32,
    stage: f32,
}

/// A vertex as it is in a buffer. The engine checks only its size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Row<T>(T);

impl<T: Pod> VertexTrait for Row<T> {
    fn layout() -> &'static [VertexAttributeDescriptor] {
        &[]
    }
}

const GROUP: usize = size_of::<[f32; 4]>();
const PLAIN: usize = 5 * GROUP;
const SKINNED: usize = PLAIN + 2 * GROUP;

impl Layout {
    pub fn on(seat: Seat, has_ageing: bool) -> Self {
        Self { has_skin: matches!(seat, Seat::Skin(_)), has_ageing }
    }

    pub fn attributes(self) -> Vec<VertexAttributeDescriptor> {
        use Usage::*;
        let usages = [
            Position,
            Normal,
            Tangent,
            Custom0,
            Custom1,
            BoneWeight,
            BoneIndices,
            Custom2,
            Custom3,
        ];
        let is_used = |&(location, _): &(u8, Usage)| match location {
            0..5 => true,
            5..7 => self.has_skin,
            _ => self.has_ageing,
        };
        let group = |(shader_location, usage)| VertexAttributeDescriptor {
            usage,
            data_type: VertexAttributeDataType::F32,
            size: 4,
            divisor: 0,
            shader_location,
            normalized: false,
        };
        (0..).zip(usages).filter(is_used).map(group).collect()
    }

    pub fn stride(self) -> usize {
        PLAIN + 2 * GROUP * (usize::from(self.has_skin) + usize::from(self.has_ageing))
    }

    /// The vertex as it is in a buffer. It is left unfit for other use.
    #[inline]
    pub fn bytes(self, vertex: &mut Vertex) -> &[u8] {
        let bytes = bytemuck::bytes_of_mut(vertex);
        if self.has_ageing && !self.has_skin {
            bytes.copy_within(SKINNED.., PLAIN);
        }
        &bytes[..self.stride()]
    }

    /// Adds vertices to a buffer of this layout.
    #[inline]
    pub fn extend(self, buffer: &mut VertexBufferRefMut, vertices: impl Iterator<Item = Vertex>) {
        // With the layout a constant, each loop works in registers.
        let layout = |has_skin, has_ageing| Self { has_skin, has_ageing };
        match (self.has_skin, self.has_ageing) {
            (false, false) => layout(false, false).extend_by::<[[f32; 4]; 5]>(buffer, vertices),
            (false, true) => layout(false, true).extend_by::<[[f32; 4]; 7]>(buffer, vertices),
            (true, false) => layout(true, false).extend_by::<[[f32; 4]; 7]>(buffer, vertices),
            (true, true) => layout(true, true).extend_by::<[[f32; 4]; 9]>(buffer, vertices),
        }
    }

    /// By the handful, since each call into the engine costs as much as making a vertex.
    #[inline(always)]
    fn extend_by<T: Pod>(
        self,
        buffer: &mut VertexBufferRefMut,
        mut vertices: impl Iterator<Item = Vertex>,
    ) {
        const HANDFUL: usize = 8;
        loop {
            let mut rows = ArrayVec::<Row<T>, HANDFUL>::new();
            for mut vertex in vertices.by_ref().take(HANDFUL) {
                rows.push(bytemuck::pod_read_unaligned(self.bytes(&mut vertex)));
            }
            Log::verify(buffer.push_vertices(&rows));
            if !rows.is_full() {
                return;
            }
        }
    }

    /// `bytes` is one stride long.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Vertex {
        let mut vertex = Vertex::default();
        let whole = bytemuck::bytes_of_mut(&mut vertex);
        whole[..bytes.len()].copy_from_slice(bytes);
        if self.has_ageing && !self.has_skin {
            whole.copy_within(PLAIN..SKINNED, SKINNED);
        }
        vertex
    }
}

impl Stamp {
    pub fn new(wear: Wear, kind: DecalKind, epoch: f64) -> Self {
        let (at, stage) = match (wear, kind) {
            (Wear::Fresh, _) => (0.0, 0.0),
            (Wear::Weathered { since }, DecalKind::Impact) => (wrap_moves(since), -1.0),
            (Wear::Weathered { since }, DecalKind::Footprint) => (wrap_moves(since), -2.0),
            (Wear::Fading { ends, speed }, _) => ((ends - epoch) as f32, speed),
        };
        Self { at, stage }
    }
}

impl Vertex {
    /// What all the vertices of a fresh decal's patch share.
    pub fn shared(paint: &Paint, layer: u8, now: f64, epoch: f64) -> Self {
        let Style { finish, glow, drying, fading, draw_distance } = *paint.style;
        let byte = |unit: f32| (unit * 255.0 + 0.5) as u8;
        let rgb = |Color { r, g, b, .. }| bytes_in_float([r, g, b]);
        let rate = |span: Option<f32>| span.map_or(0.0, f32::recip);
        let flags = finish.map_or(0, |_| FINISH) | if paint.mirrored { MIRRORED } else { 0 };
        let Finish { metallic, roughness } = finish.unwrap_or_default();
        let dry_roughness = drying.map_or(roughness, |drying| drying.roughness);
        let dry_tint = drying.map_or(Color::WHITE, |drying| drying.tint.0);
        let (glow, cooling) = glow.unwrap_or((Color::TRANSPARENT, None));
        let erodes = if fading == Fading::Erode { u8::MAX } else { 0 };
        let mut shared = Self {
            alpha: f32::from(paint.tint.a) / 255.0,
            nearness: rate(draw_distance),
            switches: bytes_in_float([flags, layer, 0]),
            tint: rgb(paint.tint),
            finish: bytes_in_float([metallic, roughness, dry_roughness].map(byte)),
            expires: paint.fade.expiry.map_or(NEVER, |expiry| (expiry.at - epoch) as f32),
            fade_rate: paint.fade.expiry.map_or(1.0, |expiry| expiry.fade_seconds().recip()),
            born: (now - epoch) as f32,
            cooling_rate: rate(cooling),
            drying_rate: rate(drying.map(|drying| drying.seconds)),
            ageing: bytes_in_float([glow.a, dry_tint.a, erodes]),
            glow: rgb(glow),
            dry_tint: rgb(dry_tint),
            ..Self::default()
        };
        shared.set_cell(paint.sprite.cell().ok());
        shared
    }

    /// One vertex of the patch that `self` is shared by.
    #[inline(always)]
    pub fn at(&self, corner: &PatchVertex) -> Self {
        let tangent = corner.tangent;
        let tangent = (tangent * (127.0 / tangent.abs().max_element()) + 127.0 + WHOLE) - WHOLE;
        Self {
            position: corner.position.into(),
            right: corner.in_box.x,
            normal: corner.normal.into(),
            up: corner.in_box.y,
            tangent: tangent.dot(Vec3A::new(1.0, 256.0, 65536.0)).max(0.0),
            depth: corner.in_box.z,
            alpha: self.alpha * corner.cover,
            ..*self
        }
    }

    /// With no cell it shows nothing.
    pub fn set_cell(&mut self, cell: Option<Cell>) {
        let ([x, y], side, maps) = cell.map_or(([0; 2], 1, 0), |c| (c.corner, c.side, c.maps.0));
        let [flags, layer, ..] = (self.switches as u32).to_le_bytes();
        self.corner = (x | y << 12) as f32;
        self.switches = bytes_in_float([flags & 0xf0 | side.ilog2() as u8, layer, maps]);
    }

    pub fn set_wear(&mut self, stamp: Stamp) {
        self.wear = stamp;
    }

    #[inline]
    pub fn set_binding(&mut self, binding: &Binding) {
        let [a, b, c, d] = binding.bones;

        (self.weights, self.bones) = (binding.weights, [a.into(), b.into(), c.into(), d.into()]);
    }

    pub fn binding(&self) -> Binding {
        Binding { weights: self.weights, bones: self.bones.map(|bone| bone as u8) }
    }

    /// Its place in the decal's box.
    pub fn in_box(&self) -> Vec3A {
        Vec3A::new(self.right, self.up, self.depth)
    }

    /// Counts its times from an epoch that is `seconds` later.
    pub fn shift(&mut self, seconds: f64) {
        let shifted = |time: f32| (f64::from(time) - seconds) as f32;
        (self.expires, self.born) = (shifted(self.expires), shifted(self.born));
        if self.wear.stage > 0.0 {
            self.wear.at = shifted(self.wear.at);
        }
    }
}

/// A count that a float holds exactly, and that wraps later than the longest weathered queue.
pub(super) fn wrap_moves(moves: u64) -> f32 {
    (moves % (1 << 22)) as f32
}

fn bytes_in_float([a, b, c]: [u8; 3]) -> f32 {
    i32::from_le_bytes([a, b, c, 0]) as f32
}
