use super::{
    vertex::{Layout, Paint, Stamp, Vertex},
    Sprite,
};
use crate::{
    geometry::{narrow, wide},
    lifecycle::Wear,
    place::Patch,
    DecalId, DecalKind, Space,
};
use fyrox::{
    core::math::{aabb::AxisAlignedBoundingBox, TriangleDefinition},
    graphics::ElementRange,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexBuffer, VertexBufferRefMut, VertexWriteTrait,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};
use std::{ops::Range, sync::Arc};

/// The engine uploads a changed buffer whole, so chunks stay small.
const FULL_PIECES: usize = 512;
const FULL_VERTICES: usize = 8192;
/// Copying this many costs about as much as a draw call.
const SMALL_VERTICES: usize = 64;

/// One patch of one decal. It starts where the piece before it ends.
struct Piece {
    id: DecalId,
    vertices_end: u32,
    triangles_end: u32,
    /// `None` once the decal is gone.
    sprite: Option<Arc<Sprite>>,
}

/// What has happened to a piece since its chunk was last drawn.
#[derive(Clone, Copy)]
enum News {
    Restaged(Stamp),
    Moved,
    Gone,
}

/// Decals that are drawn in one call, and kept only in the buffers that the engine uploads. They are
/// consecutive ones of one seat, oldest first, or else a convoy's copies, which are never searched.
pub(super) struct Chunk {
    pub space: Space,
    pub layout: Layout,
    /// The time that its vertices count from.
    pub epoch: f64,
    pub bounds: AxisAlignedBoundingBox,
    /// One over the longest draw distance in it.
    pub nearness: f32,
    /// What it was last laid on terrain for, and how many pieces it had then.
    pub draped: Option<(super::relief::Selection, usize)>,
    surface: SurfaceResource,
    pieces: Vec<Piece>,
    /// All pieces before this one are gone.
    first_live: usize,
    live_pieces: usize,
    live_vertices: usize,
    news: Vec<(u32, News)>,
}

impl Chunk {
    pub fn new(layout: Layout) -> Self {
        let vertices =
            VertexBuffer::new_with_layout(&layout.attributes(), 0, BytesStorage::default());
        let vertices = vertices.expect("the built-in layout is valid");
        Self {
            space: Space::Receiver,
            layout,
            epoch: 0.0,
            bounds: AxisAlignedBoundingBox::default(),
            nearness: f32::MAX,
            draped: None,
            surface: SurfaceResource::new_embedded(SurfaceData::new(
                vertices,
                TriangleBuffer::default(),
            )),
            pieces: Vec::new(),
            first_live: 0,
            live_pieces: 0,
            live_vertices: 0,
            news: Vec::new(),
        }
    }

    /// Empties the chunk, and keeps its buffers, those on the GPU too.
    pub fn clear(&mut self) {
        (self.bounds, self.nearness, self.draped) = (Default::default(), f32::MAX, None);
        (self.first_live, self.live_pieces, self.live_vertices) = (0, 0, 0);
        self.pieces.clear();
        self.news.clear();
        if let Some(data) = self.surface.state().data() {
            data.vertex_buffer.modify().clear();
            data.geometry_buffer.modify().clear();
        }
    }

    pub fn is_full(&self) -> bool {
        self.pieces.len() >= FULL_PIECES || self.starts(self.pieces.len()).0 >= FULL_VERTICES
    }

    /// How full it would be with only its live decals, from 0 to about 1.
    pub fn load(&self) -> f32 {
        let pieces = self.live_pieces as f32 / FULL_PIECES as f32;
        pieces.max(self.live_vertices as f32 / FULL_VERTICES as f32)
    }

    pub fn is_small(&self) -> bool {
        self.live_vertices <= SMALL_VERTICES
    }

    pub fn is_empty(&self) -> bool {
        self.live_pieces == 0
    }

    /// Whether some decal has gone before an older one.
    pub fn has_gaps(&self) -> bool {
        self.first_live + self.live_pieces < self.pieces.len()
    }

    pub fn newest(&self) -> Option<DecalId> {
        self.pieces.last().map(|piece| piece.id)
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Each live piece's place and decal.
    pub fn live(&self) -> impl Iterator<Item = (usize, DecalId, &Arc<Sprite>)> {
        let pieces = self.pieces.iter().enumerate().skip(self.first_live);
        pieces.filter_map(|(index, piece)| Some((index, piece.id, piece.sprite.as_ref()?)))
    }

    pub fn push(&mut self, id: DecalId, patch: &Patch, paint: &Paint, now: f64) {
        let shared = Vertex::shared(paint, patch.layer, now, self.epoch);
        let vertices = patch.vertices.iter().enumerate().map(|(index, corner)| {
            let mut vertex = shared.at(corner);
            patch.bindings.get(index).inspect(|binding| vertex.set_binding(binding));
            vertex
        });
        self.append(id, paint.sprite.clone(), vertices, patch.triangles.iter().copied());
    }

    /// Appends the live decals of another chunk, with a change to each vertex.
    pub fn absorb(&mut self, other: &mut Self, change: impl Fn(&mut Vertex)) {
        other.catch_up();
        let later = self.epoch - other.epoch;
        for (index, id, sprite) in other.live() {
            other.read(index, |vertices, triangles| {
                let shifted = vertices.map(|mut vertex| {
                    vertex.shift(later);
                    change(&mut vertex);
                    vertex
                });
                self.append(id, sprite.clone(), shifted, triangles);
            });
        }
    }

    pub fn restamp(&mut self, id: DecalId, wear: Wear, kind: DecalKind) {
        let news = News::Restaged(Stamp::new(wear, kind, self.epoch));
        self.news.extend(self.pieces_of(id).map(|index| (index as u32, news)));
    }

    pub fn remove(&mut self, id: DecalId) {
        for index in self.pieces_of(id) {
            if self.pieces.get_mut(index).and_then(|piece| piece.sprite.take()).is_some() {
                self.live_pieces -= 1;
                self.live_vertices -= self.spans(index).0.len();
                self.news.extend((index != self.first_live).then_some((index as u32, News::Gone)));
            }
            while self.pieces.get(self.first_live).is_some_and(|piece| piece.sprite.is_none()) {
                self.first_live += 1;
            }
        }
    }

    /// Notes that the atlas has been packed anew, which moves every cell.
    pub fn repaint(&mut self) {
        self.news.retain(|(_, news)| !matches!(news, News::Moved));
        self.news
            .extend((self.first_live..self.pieces.len()).map(|index| (index as u32, News::Moved)));
    }

    /// The buffers, brought up to date, and the triangles of them to draw.
    pub fn surface(&mut self) -> (&SurfaceResource, ElementRange) {
        self.catch_up();
        let (offset, end) = (self.starts(self.first_live).1, self.starts(self.pieces.len()).1);
        (&self.surface, ElementRange::Specific { offset, count: end - offset })
    }

    /// Gives a piece's vertices, and its triangles counted from the first of them.
    pub fn read(
        &self,
        piece: usize,
        read: impl FnOnce(&mut dyn Iterator<Item = Vertex>, &mut dyn Iterator<Item = [u32; 3]>),
    ) {
        let ((vertices, triangles), state) = (self.spans(piece), self.surface.state());
        let Some(data) = state.data_ref() else {
            return;
        };
        let stride = self.layout.stride();
        let bytes =
            data.vertex_buffer.raw_data().get(vertices.start * stride..vertices.end * stride);
        let triangles = data.geometry_buffer.triangles_ref().get(triangles).unwrap_or_default();
        read(
            &mut bytes
                .unwrap_or_default()
                .chunks_exact(stride)
                .map(|bytes| self.layout.read(bytes)),
            &mut triangles.iter().map(|t| t.0.map(|index| index - vertices.start as u32)),
        );
    }

    /// Lets `change` rewrite the corners of each live triangle. It gets the place of the piece.
    pub fn reshape(
        &mut self,
        mut change: impl FnMut(usize, [[f32; 3]; 3]) -> Option<[[[f32; 3]; 2]; 3]>,
    ) {
        let (mut state, mut bounds) = (self.surface.state(), self.bounds);
        let Some(SurfaceData { vertex_buffer, geometry_buffer, .. }) = state.data() else {
            return;
        };
        let mut changed = Vec::new();
        for (piece, ..) in self.live() {
            for triangle in
                geometry_buffer.triangles_ref().get(self.spans(piece).1).unwrap_or_default()
            {
                let position = |index: u32| {
                    let start = index as usize * self.layout.stride();
                    let bytes = vertex_buffer.raw_data().get(start..start + size_of::<[f32; 3]>());
                    bytes.map_or([0.0; 3], bytemuck::pod_read_unaligned)
                };
                let corners = change(piece, triangle.0.map(position));
                changed.extend(
                    corners.into_iter().flat_map(|corners| triangle.0.into_iter().zip(corners)),
                );
            }
        }
        for (index, [position, normal]) in changed {
            bounds.add_point(position.into());
            edit(
                &mut vertex_buffer.modify(),
                self.layout,
                index as usize..index as usize + 1,
                |vertex| (vertex.position, vertex.normal) = (position, normal),
            );
        }
        self.bounds = bounds;
    }

    pub fn catch_up(&mut self) {
        if self.news.is_empty() {
            return;
        }
        if let Some(data) = self.surface.state().data() {
            for &(index, news) in self.news.iter().filter(|&&(i, _)| i as usize >= self.first_live)
            {
                let (vertices, triangles) = self.spans(index as usize);
                let sprite =
                    self.pieces.get(index as usize).and_then(|piece| piece.sprite.as_ref());
                match (news, sprite) {
                    (News::Gone, _) => {
                        let mut all = data.geometry_buffer.modify();
                        triangles
                            .for_each(|i| all[i] = TriangleDefinition([vertices.start as u32; 3]));
                    }
                    (_, None) => {}
                    (News::Restaged(stamp), _) => {
                        edit(&mut data.vertex_buffer.modify(), self.layout, vertices, |v| {
                            v.set_wear(stamp)
                        })
                    }
                    (News::Moved, Some(sprite)) => {
                        let cell = sprite.cell().ok();
                        edit(&mut data.vertex_buffer.modify(), self.layout, vertices, |v| {
                            v.set_cell(cell)
                        })
                    }
                }
            }
        }
        self.news.clear();
    }

    /// `triangles` count from the first of `vertices`.
    #[inline]
    pub fn append(
        &mut self,
        id: DecalId,
        sprite: Arc<Sprite>,
        vertices: impl Iterator<Item = Vertex>,
        triangles: impl Iterator<Item = [u32; 3]>,
    ) {
        let mut state = self.surface.state();
        let Some(data) = state.data() else {
            return;
        };
        let (mut all, mut indices) = (data.vertex_buffer.modify(), data.geometry_buffer.modify());
        let first = all.vertex_count();
        let (mut least, mut most, mut nearness) =
            (wide(self.bounds.min), wide(self.bounds.max), self.nearness);
        self.layout.extend(
            &mut all,
            vertices.inspect(|vertex| {
                (least, most) =
                    (least.min(vertex.position.into()), most.max(vertex.position.into()));
                nearness = vertex.nearness;
            }),
        );
        (self.bounds.min, self.bounds.max, self.nearness) =
            (narrow(least), narrow(most), self.nearness.min(nearness));
        indices.push_triangles_iter(
            triangles.map(|[a, b, c]| TriangleDefinition([first + a, first + b, first + c])),
        );
        let (vertices_end, triangles_end) = (all.vertex_count(), indices.len() as u32);
        self.pieces.push(Piece { id, vertices_end, triangles_end, sprite: Some(sprite) });
        self.live_pieces += 1;
        self.live_vertices += (vertices_end - first) as usize;
    }

    pub fn pieces_of(&self, id: DecalId) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.id.serial() < id.serial());
        first..first + self.pieces.iter().skip(first).take_while(|piece| piece.id == id).count()
    }

    /// The first vertex and the first triangle of a piece.
    fn starts(&self, piece: usize) -> (usize, usize) {
        let before = piece.checked_sub(1).and_then(|before| self.pieces.get(before));
        before
            .map_or((0, 0), |before| (before.vertices_end as usize, before.triangles_end as usize))
    }

    fn spans(&self, piece: usize) -> (Range<usize>, Range<usize>) {
        let (starts, ends) = (self.starts(piece), self.starts(piece + 1));
        (starts.0..ends.0, starts.1..ends.1)
    }
}

fn edit(
    all: &mut VertexBufferRefMut,
    layout: Layout,
    vertices: Range<usize>,
    change: impl Fn(&mut Vertex),
) {
    for index in vertices {
        let Some(mut view) = all.get_mut(index) else {
            return;
        };
        let bytes = view.data_layout_mut().0;
        let mut vertex = layout.read(bytes);
        change(&mut vertex);
        bytes.copy_from_slice(layout.bytes(&mut vertex));
    }
}
