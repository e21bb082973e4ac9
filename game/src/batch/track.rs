use super::{chunk::Chunk, relief::Relief, vertex::Layout, Paint};
use crate::{
    lifecycle::Wear,
    place::{Patch, Seat},
    DecalId, DecalKind, Space,
};

/// Chunks are merged or compacted only if the result is at most this full.
const SPARSE: f32 = 0.5;
const MOST_SPARES: usize = 16;
const LEAST_SPARES: usize = 2;
/// After this many seconds a float counts in steps of a ten-thousandth.
const EPOCH_SECONDS: f64 = 1024.0;

/// The decals on one seat, oldest first. All the pieces of one decal are in one chunk.
pub(super) struct Track {
    pub seat: Seat,
    pub chunks: Vec<Chunk>,
    /// For a seat on terrain, once it has been drawn.
    pub relief: Option<Box<Relief>>,
}

/// The engine keeps a dropped buffer on the GPU for a minute, so empty chunks are reused.
#[derive(Default)]
pub(super) struct Spares {
    chunks: Vec<Chunk>,
    /// The fewest that there have been since the last trim.
    unused: usize,
}

impl Spares {
    /// Frees those that have not been needed since the last call.
    pub fn trim(&mut self) {
        self.chunks.drain(..self.unused.saturating_sub(LEAST_SPARES));
        self.unused = self.chunks.len();
    }

    fn keep(&mut self, mut chunk: Chunk) {
        if self.chunks.len() < MOST_SPARES {
            chunk.clear();
            self.chunks.push(chunk);
        }
    }

    /// One chunk with the live decals of all of `old`.
    fn repack(
        &mut self,
        (space, layout): (Space, Layout),
        now: f64,
        old: impl IntoIterator<Item = Chunk>,
    ) -> Chunk {
        let spare = self.chunks.iter().rposition(|spare| spare.layout == layout);
        let mut packed =
            spare.map_or_else(|| Chunk::new(layout), |spare| self.chunks.swap_remove(spare));
        self.unused = self.unused.min(self.chunks.len());
        (packed.space, packed.epoch) = (space, now);
        for mut chunk in old {
            packed.absorb(&mut chunk, |_| ());
            self.keep(chunk);
        }
        packed
    }
}

impl Track {
    pub fn new(seat: Seat) -> Self {
        Self { seat, chunks: Vec::with_capacity(1), relief: None }
    }

    pub fn push(
        &mut self,
        (id, space): (DecalId, Space),
        patch: &Patch,
        paint: &Paint,
        now: f64,
        spares: &mut Spares,
    ) {
        self.open((id, space), paint.style.ages(), now, spares).push(id, patch, paint, now);
    }

    /// The chunk that a decal goes in, which must be newer than all before it.
    pub fn open(
        &mut self,
        (id, space): (DecalId, Space),
        ages: bool,
        now: f64,
        spares: &mut Spares,
    ) -> &mut Chunk {
        let takes_it =
            |last: &Chunk| last.space == space && (!last.is_full() || last.newest() == Some(id));
        let is_fit =
            |last: &Chunk| (last.layout.has_ageing || !ages) && now - last.epoch < EPOCH_SECONDS;
        if !self.chunks.last().is_some_and(|last| takes_it(last) && is_fit(last)) {
            let is_sparse =
                |last: &Chunk| last.space == space && last.has_gaps() && last.load() <= SPARSE;
            let kept = self.chunks.pop_if(|last| takes_it(last) || is_sparse(last));
            let has_ageing = ages || kept.as_ref().is_some_and(|kept| kept.layout.has_ageing);
            let layout = Layout::on(self.seat, has_ageing);
            self.chunks.push(spares.repack((space, layout), now, kept));
        }
        let last = self.chunks.len() - 1;
        &mut self.chunks[last]
    }

    pub fn restamp(
        &mut self,
        id: DecalId,
        (wear, kind): (Wear, DecalKind),
        now: f64,
        spares: &mut Spares,
    ) {
        let index = self.holder(id);
        if self.chunks.get(index).is_some_and(|chunk| now - chunk.epoch >= EPOCH_SECONDS) {
            self.merge(index..index + 1, now, spares);
        }
        if let Some(chunk) = self.chunks.get_mut(index) {
            chunk.restamp(id, wear, kind);
        }
    }

    pub fn remove(&mut self, id: DecalId, now: f64, spares: &mut Spares) {
        let index = self.holder(id);
        let Some(chunk) = self.chunks.get_mut(index) else {
            return;
        };
        chunk.remove(id);
        if chunk.is_empty() {
            return spares.keep(self.chunks.remove(index));
        }
        // Long-lived decals among short-lived ones would otherwise end up with a draw call each.
        let can_merge = |&first: &usize| match self.chunks.get(first..first + 2) {
            Some([a, b]) => {
                a.space == b.space
                    && (a.has_gaps() || b.has_gaps())
                    && a.load() + b.load() <= SPARSE
            }
            _ => false,
        };
        if let Some(first) = [index.saturating_sub(1), index].into_iter().find(can_merge) {
            self.merge(first..first + 2, now, spares);
        }
    }

    /// The place of the only chunk that can hold the decal.
    pub fn holder(&self, id: DecalId) -> usize {
        self.chunks.partition_point(|chunk| chunk.newest() < Some(id))
    }

    fn merge(&mut self, range: std::ops::Range<usize>, now: f64, spares: &mut Spares) {
        let Some(merged @ [first, ..]) = self.chunks.get(range.clone()) else {
            return;
        };
        let has_ageing = merged.iter().any(|chunk| chunk.layout.has_ageing);
        let form = (first.space, Layout { has_ageing, ..first.layout });
        let packed = spares.repack(form, now, self.chunks.drain(range.clone()));
        self.chunks.insert(range.start, packed);
    }
}
