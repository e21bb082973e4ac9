//! Takes pieces out of the chunks for a saved game, and puts them back.

use super::{vertex::Layout, Batches, Sprite};
use crate::{geometry::Level, place::Seat, save::Piece, DecalId};
use fyrox::scene::graph::Graph;
use std::sync::Arc;

pub(crate) fn floats_per_vertex(seat: Seat, has_ageing: bool) -> usize {
    Layout::on(seat, has_ageing).stride() / size_of::<f32>()
}

impl Batches {
    /// Gives `keep` every live piece. `number` gives a sprite its place in the save.
    pub fn pieces(
        &mut self,
        mut number: impl FnMut(&Arc<Sprite>) -> usize,
        mut keep: impl FnMut(DecalId, Piece),
    ) {
        for (&receiver, marked) in &mut self.by_receiver {
            let tracks = marked.tracks.iter_mut();
            for (seat, chunk) in tracks.flat_map(|t| std::iter::repeat(t.seat).zip(&mut t.chunks)) {
                chunk.catch_up();
                for (index, id, sprite) in chunk.live() {
                    chunk.read(index, |rows, triangles| {
                        let floats = floats_per_vertex(seat, chunk.layout.has_ageing);
                        let mut vertices = Vec::with_capacity(rows.size_hint().0 * floats);
                        for mut vertex in rows {
                            // Its place in the atlas will be another.
                            vertex.set_cell(None);
                            vertices.extend(bytemuck::cast_slice::<u8, f32>(
                                chunk.layout.bytes(&mut vertex),
                            ));
                        }
                        let piece = Piece {
                            receiver,
                            seat,
                            space: chunk.space,
                            has_ageing: chunk.layout.has_ageing,
                            epoch: chunk.epoch,
                            cutout: number(sprite),
                            vertices,
                            triangles: triangles.collect(),
                        };
                        keep(id, piece);
                    });
                }
            }
        }
    }

    /// `id` must be no older than any before it.
    pub fn restore(&mut self, graph: &Graph, id: DecalId, piece: &Piece, sprite: &Arc<Sprite>) {
        let marked = self.by_receiver.entry(piece.receiver).or_default();
        marked.level = Level::of(graph, piece.receiver);
        let track = marked.track(piece.seat);
        let chunk =
            track.open((id, piece.space), piece.has_ageing, self.clock.now, &mut self.spares);
        let (layout, later) = (Layout::on(piece.seat, piece.has_ageing), chunk.epoch - piece.epoch);
        let rows = bytemuck::cast_slice(&piece.vertices).chunks_exact(layout.stride());
        let cell = sprite.cell().ok();
        let vertices = rows.map(|bytes| {
            let mut vertex = layout.read(bytes);
            vertex.shift(later);
            vertex.set_cell(cell);
            vertex
        });
        chunk.append(id, sprite.clone(), vertices, piece.triangles.iter().copied());
    }
}
