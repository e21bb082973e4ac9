use super::vertex::{Paint, Vertex};
use crate::{
    geometry::Affine,
    lifecycle::Fade,
    place::{Patch, PatchVertex},
    DecalId, Space,
};
use fyrox::{
    core::{
        algebra::Vector3,
        log::Log,
        math::{aabb::AxisAlignedBoundingBox, TriangleDefinition},
    },
    scene::mesh::{
        buffer::{BytesStorage, TriangleBuffer, VertexBuffer, VertexTrait},
        surface::{SurfaceData, SurfaceResource},
    },
};
use std::ops::Range;

/// The engine uploads a changed buffer whole, so chunks stay small.
const FULL_PIECES: usize = 512;
const FULL_VERTICES: usize = 8192;

/// One decal's patch. Its triangles count from its own first vertex.
#[derive(Clone)]
struct Piece {
    vertices: Range<usize>,
    triangles: Range<usize>,
    right: Vector3<f32>,
    layer: u8,
    /// `None` once the decal is gone.
    paint: Option<Paint>,
}

/// Consecutive decals of one receiver, oldest first, drawn in one call.
#[derive(Default)]
pub(super) struct Chunk {
    pub space: Space,
    pub bounds: AxisAlignedBoundingBox,
    /// Apart from their pieces, to be quick to search.
    ids: Vec<DecalId>,
    pieces: Vec<Piece>,
    vertices: Vec<PatchVertex>,
    triangles: Vec<[u32; 3]>,
    live_pieces: usize,
    live_vertices: usize,
    is_uploaded: bool,
    surface: Option<SurfaceResource>,
}

impl Chunk {
    /// Empties the chunk, and keeps its buffers, those on the GPU too.
    pub fn clear(&mut self) {
        self.bounds = AxisAlignedBoundingBox::default();
        self.ids.clear();
        self.pieces.clear();
        self.vertices.clear();
        self.triangles.clear();
        (self.live_pieces, self.live_vertices) = (0, 0);
    }

    pub fn is_full(&self) -> bool {
        self.pieces.len() >= FULL_PIECES || self.vertices.len() >= FULL_VERTICES
    }

    /// How full it would be with only its live decals, from 0 to about 1.
    pub fn load(&self) -> f32 {
        let pieces = self.live_pieces as f32 / FULL_PIECES as f32;
        pieces.max(self.live_vertices as f32 / FULL_VERTICES as f32)
    }

    pub fn is_empty(&self) -> bool {
        self.live_pieces == 0
    }

    pub fn ends_before(&self, id: DecalId) -> bool {
        self.ids.last().is_none_or(|&last| last < id)
    }

    pub fn ids(&self) -> impl Iterator<Item = DecalId> + '_ {
        self.live().map(|(id, _)| id)
    }

    pub fn push(&mut self, id: DecalId, patch: &Patch, right: Vector3<f32>, paint: Paint) {
        let piece = |right| Piece {
            vertices: 0..0,
            triangles: 0..0,
            right,
            layer: patch.layer,
            paint: Some(paint),
        };
        let corners = patch.vertices.iter().copied();
        match self.space {
            Space::Receiver => {
                self.append(id, piece(patch.from_world.linear * right), corners, &patch.triangles)
            }
            Space::World => {
                let in_world = corners.map(|corner| PatchVertex {
                    position: patch.to_world.point(corner.position),
                    normal: patch.to_world.linear * corner.normal,
                    ..corner
                });
                self.append(id, piece(right), in_world, &patch.triangles);
            }
        }
    }

    /// Takes over the live decals of a newer chunk.
    pub fn absorb(&mut self, newer: &Self) {
        for (id, piece) in newer.live() {
            let (vertices, triangles) = newer.geometry(piece);
            self.append(id, piece.clone(), vertices.iter().copied(), triangles);
        }
    }

    pub fn restamp(&mut self, id: DecalId, fade: Fade) {
        if let Some(paint) = self.piece_mut(id).and_then(|piece| piece.paint.as_mut()) {
            paint.fade = fade;
            self.is_uploaded = false;
        }
    }

    pub fn remove(&mut self, id: DecalId) {
        let taken = |piece: &mut Piece| piece.paint.take().map(|_| piece.vertices.len());
        if let Some(vertices) = self.piece_mut(id).and_then(taken) {
            self.live_pieces -= 1;
            self.live_vertices -= vertices;
            self.is_uploaded = false;
        }
    }

    pub fn invalidate(&mut self) {
        self.is_uploaded = false;
    }

    pub fn triangles_of(&self, id: DecalId, to_world: &Affine) -> Vec<[Vector3<f32>; 3]> {
        let pieces = self.live().filter(|&(live, _)| live == id);
        let triangles =
            pieces.map(|(_, piece)| self.geometry(piece)).flat_map(|(vertices, triangles)| {
                triangles.iter().map(|t| t.map(|i| to_world.point(vertices[i as usize].position)))
            });
        triangles.collect()
    }

    /// The buffers to draw, rebuilt if the chunk has changed since it was last drawn.
    pub fn surface(&mut self, scratch: &mut Vec<Vertex>) -> Option<&SurfaceResource> {
        if self.surface.is_none() {
            let vertices =
                VertexBuffer::new_with_layout(Vertex::layout(), 0, BytesStorage::default());
            let data = SurfaceData::new(vertices.ok()?, TriangleBuffer::default());
            self.surface = Some(SurfaceResource::new_embedded(data));
        }
        if !std::mem::replace(&mut self.is_uploaded, true) {
            self.write(self.surface.as_ref()?.state().data()?, scratch);
        }
        self.surface.as_ref()
    }

    fn write(&self, data: &mut SurfaceData, scratch: &mut Vec<Vertex>) {
        let mut indices = data.geometry_buffer.modify();
        indices.clear();
        scratch.clear();
        for piece in &self.pieces {
            let paint = piece.paint.as_ref();
            let Some(shared) = paint.and_then(|p| Vertex::shared(p, piece.right, piece.layer))
            else {
                continue;
            };
            let (vertices, triangles) = self.geometry(piece);
            let first = scratch.len() as u32;
            scratch.extend(vertices.iter().map(|corner| shared.at(corner)));
            indices.push_triangles_iter(
                triangles.iter().map(|t| TriangleDefinition(t.map(|i| first + i))),
            );
        }
        let mut vertices = data.vertex_buffer.modify();
        vertices.clear();
        Log::verify(vertices.push_vertices(scratch));
    }

    fn append(
        &mut self,
        id: DecalId,
        piece: Piece,
        vertices: impl Iterator<Item = PatchVertex>,
        triangles: &[[u32; 3]],
    ) {
        let (first_vertex, first_triangle) = (self.vertices.len(), self.triangles.len());
        self.vertices.extend(vertices.inspect(|corner| self.bounds.add_point(corner.position)));
        self.triangles.extend_from_slice(triangles);
        self.ids.push(id);
        self.pieces.push(Piece {
            vertices: first_vertex..self.vertices.len(),
            triangles: first_triangle..self.triangles.len(),
            ..piece
        });
        self.live_pieces += 1;
        self.live_vertices += self.vertices.len() - first_vertex;
        self.is_uploaded = false;
    }

    fn live(&self) -> impl Iterator<Item = (DecalId, &Piece)> {
        self.ids.iter().copied().zip(&self.pieces).filter(|(_, piece)| piece.paint.is_some())
    }

    fn piece_mut(&mut self, id: DecalId) -> Option<&mut Piece> {
        let index = self.ids.binary_search_by_key(&id.serial(), |id| id.serial()).ok()?;
        self.pieces.get_mut(index)
    }

    fn geometry(&self, piece: &Piece) -> (&[PatchVertex], &[[u32; 3]]) {
        (&self.vertices[piece.vertices.clone()], &self.triangles[piece.triangles.clone()])
    }
}
