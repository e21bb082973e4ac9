use super::{
    chunk::Chunk,
    convoys::{Berth, Convoys},
    materials::Materials,
    track::{Spares, Track},
    Atlas, Paint,
};
use crate::{
    geometry::{bones, Affine, Level, Pose},
    lifecycle::{Wear, Weather},
    place::{within_picture, Patch, PatchVertex, Seat},
    DecalId, DecalKind, Space,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The two clocks that decals fade by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub now: f64,
    pub impacts: Weather,
    pub footprints: Weather,
}

/// The decals on one receiver.
#[derive(Default)]
pub(super) struct Marked {
    pub level: Option<Level>,
    /// Whether the engine draws it from vertices that it has moved into the world. Found when first drawn.
    pub is_baked: Option<bool>,
    pub tracks: Vec<Track>,
    pub berth: Option<Berth>,
}

/// All batched decals of one scene.
#[derive(Default)]
pub(crate) struct Batches {
    pub clock: Clock,
    pub(super) by_receiver: FxHashMap<Handle<Node>, Marked>,
    pub(super) materials: Materials,
    pub(super) spares: Spares,
    pub(super) convoys: Convoys,
}

impl Marked {
    /// Its only chunk, if that is fit for a convoy.
    pub fn small_chunk(&mut self) -> Option<&mut Chunk> {
        let [Track { seat: Seat::Rigid, chunks, .. }] = &mut self.tracks[..] else { return None };
        let [chunk] = &mut chunks[..] else { return None };
        chunk.is_small().then_some(chunk)
    }

    pub fn track(&mut self, seat: Seat) -> &mut Track {
        let index = self.tracks.iter().position(|track| track.seat == seat).unwrap_or_else(|| {
            self.tracks.reserve_exact(1);
            self.tracks.push(Track::new(seat));
            self.tracks.len() - 1
        });
        &mut self.tracks[index]
    }
}

impl Batches {
    /// `id` must be no older than any before it. A patch in the world's space must be frozen.
    pub fn push(&mut self, id: DecalId, patch: &Patch, space: Space, paint: &Paint) {
        let marked = self.by_receiver.entry(patch.receiver).or_default();
        self.convoys.leave(marked);
        marked.level = patch.level;
        let space = if patch.seat == Seat::Rigid { space } else { Space::Receiver };
        marked.track(patch.seat).push((id, space), patch, paint, self.clock.now, &mut self.spares);
    }

    pub fn restamp(&mut self, receiver: Handle<Node>, id: DecalId, wear: Wear, kind: DecalKind) {
        let Some(marked) = self.by_receiver.get_mut(&receiver) else { return };
        self.convoys.leave(marked);
        for track in &mut marked.tracks {
            track.restamp(id, (wear, kind), self.clock.now, &mut self.spares);
        }
    }

    pub fn remove(&mut self, receiver: Handle<Node>, id: DecalId) {
        let Some(marked) = self.by_receiver.get_mut(&receiver) else {
            return;
        };
        self.convoys.leave(marked);
        marked.tracks.retain_mut(|track| {
            track.remove(id, self.clock.now, &mut self.spares);
            !track.chunks.is_empty()
        });
        if marked.tracks.is_empty() {
            self.by_receiver.remove(&receiver);
        }
    }

    /// The decals with a patch that is fixed to `receiver`.
    pub fn fixed_to(&self, receiver: Handle<Node>) -> impl Iterator<Item = DecalId> + '_ {
        let chunks = self.tracks(receiver).flat_map(|track| &track.chunks);
        chunks
            .filter(|chunk| chunk.space == Space::Receiver)
            .flat_map(Chunk::live)
            .map(|(_, id, _)| id)
    }

    /// Where a decal shows on a receiver now, in the world.
    pub fn triangles(
        &self,
        graph: &Graph,
        receiver: Handle<Node>,
        id: DecalId,
    ) -> Vec<[Vector3<f32>; 3]> {
        let (mut all, mut pose) = (Vec::new(), Pose::default());
        for track in self.tracks(receiver) {
            let Some(chunk) = track.chunks.get(track.holder(id)) else {
                continue;
            };
            let node = graph.try_get_node(receiver).ok().filter(|_| chunk.space == Space::Receiver);
            let to_world =
                node.map_or_else(Affine::identity, |node| node.global_transform().into());
            let skin = match track.seat {
                Seat::Skin(slot) => Some(&*pose.read(graph, bones(graph, receiver, slot))),
                Seat::Rigid | Seat::Plot(_) => None,
            };
            for (piece, ..) in chunk.live().filter(|&(_, live, _)| live == id) {
                chunk.read(piece, |vertices, triangles| {
                    let placed = vertices.map(|vertex| {
                        let stored = vertex.position.into();
                        let position = skin
                            .map_or(to_world.wide().transform_point3a(stored), |s| {
                                s.point(&vertex.binding(), stored)
                            });
                        PatchVertex { position, in_box: vertex.in_box(), ..PatchVertex::default() }
                    });
                    let placed: Vec<_> = placed.collect();
                    all.extend(
                        triangles.flat_map(|t| within_picture(t.map(|i| placed[i as usize]))),
                    );
                });
            }
        }
        all
    }

    pub fn trim(&mut self) {
        self.spares.trim();
        self.convoys.trim();
    }

    /// Switches to the atlas's textures if it has been packed anew.
    pub fn follow(&mut self, atlas: &Atlas) {
        if atlas.sheets().is_some_and(|sheets| self.materials.use_sheets(sheets)) {
            for marked in self.by_receiver.values_mut() {
                self.convoys.leave(marked);
                marked
                    .tracks
                    .iter_mut()
                    .flat_map(|track| &mut track.chunks)
                    .for_each(Chunk::repaint);
            }
        }
    }

    fn tracks(&self, receiver: Handle<Node>) -> impl Iterator<Item = &Track> {
        self.by_receiver.get(&receiver).into_iter().flat_map(|marked| &marked.tracks)
    }
}
