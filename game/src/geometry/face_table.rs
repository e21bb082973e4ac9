use super::{
    meshes::{mesh, sources},
    with_triangles,
};
use fyrox::{
    core::pool::Handle,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use std::ops::Range;

struct Span {
    faces: Range<u32>,
    mesh: Handle<Node>,
    surface: usize,
}

/// Maps a trimesh collider's face indices back to the triangles that it was baked from.
#[derive(Default)]
pub(super) struct FaceTable(Vec<Span>);

impl FaceTable {
    /// Counts in the order that the engine bakes: sources, their surfaces, their triangles.
    pub fn rebuild(&mut self, graph: &Graph, collider: &Collider) {
        self.0.clear();
        let mut next = 0u32;
        for source in sources(collider) {
            let surfaces = mesh(graph, source.0).map_or(&[][..], |mesh| mesh.surfaces());
            for (index, surface) in surfaces.iter().enumerate() {
                let count = with_triangles(surface.data_ref(), |t| t.count()).unwrap_or(0);
                let faces = next..next.saturating_add(count);
                next = faces.end;
                self.0.push(Span { faces, mesh: source.0, surface: index });
            }
        }
    }

    /// The mesh, the index of its surface, and the triangle in that.
    pub fn get(&self, face: u32) -> Option<(Handle<Node>, usize, u32)> {
        // Back faces are numbered after all the front ones.
        let face = face.checked_rem(self.0.last()?.faces.end)?;
        let span = self.0.get(self.0.partition_point(|span| span.faces.end <= face))?;
        Some((span.mesh, span.surface, face - span.faces.start))
    }
}
