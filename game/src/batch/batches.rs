use super::{
    chunk::Chunk,
    material::{new_material, set_clock, set_sheets},
    pack::Sheets,
    vertex::Vertex,
    Atlas, Clock, Paint,
};
use crate::{geometry::Affine, lifecycle::Fade, place::Patch, DecalId, Space};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::MaterialResource,
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    scene::{
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use std::sync::Arc;

/// After all opaque geometry, whose indices are around `u64::MAX / 2`.
const FIRST_SORT_INDEX: u64 = u64::MAX - u32::MAX as u64;
/// Chunks are merged or compacted only if the result is at most this full.
const SPARSE: f32 = 0.5;
const MOST_SPARES: usize = 64;

/// All batched decals of one scene.
pub(crate) struct Batches {
    pub clock: Clock,
    /// Each receiver's chunks, oldest first.
    by_receiver: FxHashMap<Handle<Node>, Vec<Chunk>>,
    /// The engine keeps a dropped buffer on the GPU for a minute, so empty chunks are reused.
    spares: Spares,
    material: MaterialResource,
    sheets: Option<Arc<Sheets>>,
    scratch: Vec<Vertex>,
}

#[derive(Default)]
struct Spares(Vec<Chunk>);

impl Spares {
    fn keep(&mut self, mut chunk: Chunk) {
        if self.0.len() < MOST_SPARES {
            chunk.clear();
            self.0.push(chunk);
        }
    }

    /// One chunk with the live decals of all of `old`.
    fn repack(&mut self, space: Space, old: impl IntoIterator<Item = Chunk>) -> Chunk {
        let mut packed = self.0.pop().unwrap_or_default();
        packed.space = space;
        for chunk in old {
            packed.absorb(&chunk);
            self.keep(chunk);
        }
        packed
    }
}

impl Default for Batches {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            by_receiver: FxHashMap::default(),
            spares: Spares::default(),
            material: new_material(),
            sheets: None,
            scratch: Vec::new(),
        }
    }
}

impl Batches {
    /// `id` must be newer than all before it. `right` is the decal's, in the world.
    pub fn push(
        &mut self,
        id: DecalId,
        patch: &Patch,
        space: Space,
        right: Vector3<f32>,
        paint: Paint,
    ) {
        let chunks = self.by_receiver.entry(patch.receiver).or_default();
        if !chunks.last().is_some_and(|last| last.space == space && !last.is_full()) {
            let sparse = chunks.pop_if(|last| last.space == space && last.load() <= SPARSE);
            chunks.push(self.spares.repack(space, sparse));
        }
        if let Some(open) = chunks.last_mut() {
            open.push(id, patch, right, paint);
        }
    }

    pub fn restamp(&mut self, receiver: Handle<Node>, id: DecalId, fade: Fade) {
        let chunks = self.by_receiver.get_mut(&receiver);
        if let Some((_, chunk)) = chunks.and_then(|chunks| holder(chunks, id)) {
            chunk.restamp(id, fade);
        }
    }

    pub fn remove(&mut self, receiver: Handle<Node>, id: DecalId) {
        let Some(chunks) = self.by_receiver.get_mut(&receiver) else {
            return;
        };
        let Some((index, chunk)) = holder(chunks, id) else {
            return;
        };
        chunk.remove(id);
        let space = chunk.space;
        if chunk.is_empty() {
            self.spares.keep(chunks.remove(index));
            if chunks.is_empty() {
                self.by_receiver.remove(&receiver);
            }
            return;
        }
        // Long-lived decals among short-lived ones would otherwise end up with a draw call each.
        let can_merge = |&first: &usize| matches!(chunks.get(first..first + 2), Some([a, b]) if a.space == b.space && a.load() + b.load() <= SPARSE);
        if let Some(first) = [index.saturating_sub(1), index].into_iter().find(can_merge) {
            let merged = self.spares.repack(space, chunks.drain(first..first + 2));
            chunks.insert(first, merged);
        }
    }

    /// The decals with a patch that is fixed to `receiver`.
    pub fn fixed_to(&self, receiver: Handle<Node>) -> impl Iterator<Item = DecalId> + '_ {
        let chunks = self.by_receiver.get(&receiver).into_iter().flatten();
        chunks.filter(|chunk| chunk.space == Space::Receiver).flat_map(Chunk::ids)
    }

    pub fn triangles(
        &self,
        graph: &Graph,
        receiver: Handle<Node>,
        id: DecalId,
    ) -> Vec<[Vector3<f32>; 3]> {
        let chunks = self.by_receiver.get(&receiver).into_iter().flatten();
        let placed = chunks.filter_map(|chunk| match chunk.space {
            Space::Receiver => {
                Some((chunk, graph.try_get_node(receiver).ok()?.global_transform().into()))
            }
            Space::World => Some((chunk, Affine::identity())),
        });
        placed.flat_map(|(chunk, to_world)| chunk.triangles_of(id, &to_world)).collect()
    }

    /// Switches to the atlas's textures if it has been packed anew, which moves every cell.
    pub fn follow(&mut self, atlas: &Atlas) {
        let is_new = |sheets: &&Arc<Sheets>| {
            !self.sheets.as_ref().is_some_and(|old| Arc::ptr_eq(old, sheets))
        };
        if let Some(sheets) = atlas.sheets().filter(is_new) {
            set_sheets(&self.material, sheets);
            self.sheets = Some(sheets.clone());
            self.by_receiver.values_mut().flatten().for_each(Chunk::invalidate);
        }
    }

    /// `canvas` is the node that draws; its bounds hold the whole world.
    pub fn draw(&mut self, ctx: &mut RenderContext, canvas: Handle<Node>) {
        set_clock(&self.material, &self.clock);
        // Bundles are sorted unstably, so each chunk needs an index of its own.
        let mut sort_indices = FIRST_SORT_INDEX..;
        for (&handle, chunks) in &mut self.by_receiver {
            let receiver = ctx.graph.try_get_node(handle).ok();
            let receiver = receiver.filter(|node| node.should_be_rendered(None, ctx.render_mask));
            for (chunk, sort_index) in chunks.iter_mut().zip(&mut sort_indices) {
                // Occlusion culling tests the bounds of the node that an instance names.
                let (world_transform, node_handle) = match (chunk.space, receiver) {
                    (Space::World, _) => (Matrix4::identity(), canvas),
                    (Space::Receiver, Some(node)) if node.cast::<Mesh>().is_some() => {
                        (node.global_transform(), handle)
                    }
                    (Space::Receiver, Some(node)) => (node.global_transform(), canvas),
                    (Space::Receiver, None) => continue,
                };
                let bounds = Affine::from(world_transform)
                    .bounds(chunk.bounds.center(), chunk.bounds.half_extents());
                if ctx.frustum.is_some_and(|frustum| !frustum.is_intersects_aabb(&bounds)) {
                    continue;
                }
                if let Some(surface) = chunk.surface(&mut self.scratch) {
                    let instance =
                        SurfaceInstanceData { world_transform, node_handle, ..Default::default() };
                    ctx.storage.push(
                        surface,
                        &self.material,
                        RenderPath::Deferred,
                        sort_index,
                        instance,
                    );
                }
            }
        }
    }
}

/// The only chunk that can hold the decal, and its index.
fn holder(chunks: &mut [Chunk], id: DecalId) -> Option<(usize, &mut Chunk)> {
    let index = chunks.partition_point(|chunk| chunk.ends_before(id));
    Some((index, chunks.get_mut(index)?))
}
