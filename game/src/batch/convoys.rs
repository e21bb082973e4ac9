//! Receivers with few decals share draw calls. Each is a bone of its convoy, so it still moves and
//! hides by itself. A convoy has copies of their vertices, which are made again when one changes.

use super::{batches::Marked, chunk::Chunk, vertex::Layout};
use crate::geometry::Binding;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    scene::node::Node,
};

const BERTHS: usize = 128;
/// Where riders that are not to be seen are drawn: past any camera's range, in metres.
const OUT_OF_SIGHT: f32 = 1e9;

/// A receiver's place among all the convoys.
#[derive(Clone, Copy)]
pub(super) struct Berth(usize);

#[derive(Default)]
struct Convoy {
    riders: Vec<Handle<Node>>,
    /// `None` with no riders.
    copies: Option<Chunk>,
    is_stale: bool,
    /// The riders' transforms for the camera that is being drawn for. Empty if it sees none.
    transforms: Vec<Matrix4<f32>>,
}

#[derive(Default)]
pub(super) struct Convoys {
    all: Vec<Convoy>,
    free: Vec<Berth>,
}

impl Convoys {
    pub fn board(&mut self, receiver: Handle<Node>) -> Berth {
        let berth = self.free.pop().unwrap_or_else(|| {
            let first = self.all.len() * BERTHS;
            self.all.push(Convoy { riders: vec![Handle::NONE; BERTHS], ..Convoy::default() });
            self.free.extend((first + 1..first + BERTHS).rev().map(Berth));
            Berth(first)
        });
        self.seat(berth, receiver);
        berth
    }

    /// For a receiver whose decals have changed. It boards again when it is next drawn.
    #[inline]
    pub fn leave(&mut self, marked: &mut Marked) {
        if let Some(berth) = marked.berth.take() {
            self.seat(berth, Handle::NONE);
            self.free.push(berth);
        }
    }

    pub fn show(&mut self, Berth(place): Berth, transform: Matrix4<f32>) {
        let transforms = &mut self.all[place / BERTHS].transforms;
        transforms.resize(BERTHS, Matrix4::new_translation(&(Vector3::y() * OUT_OF_SIGHT)));
        transforms[place % BERTHS] = transform;
    }

    /// Those that have been shown since the last call, with their bones.
    pub fn shown<'a>(
        &'a mut self,
        by_receiver: &'a mut FxHashMap<Handle<Node>, Marked>,
        now: f64,
    ) -> impl Iterator<Item = (&'a mut Chunk, Vec<Matrix4<f32>>)> {
        self.all.iter_mut().filter(|convoy| !convoy.transforms.is_empty()).filter_map(
            move |convoy| {
                if std::mem::take(&mut convoy.is_stale) {
                    convoy.copy(by_receiver, now);
                }
                let transforms = std::mem::take(&mut convoy.transforms);
                Some((convoy.copies.as_mut()?, transforms))
            },
        )
    }

    /// Frees the copies of those that everyone has left.
    pub fn trim(&mut self) {
        let stale = self.all.iter_mut().filter(|convoy| convoy.is_stale);
        for convoy in stale.filter(|convoy| convoy.riders.iter().all(|rider| rider.is_none())) {
            (convoy.copies, convoy.is_stale) = (None, false);
        }
    }

    fn seat(&mut self, Berth(place): Berth, rider: Handle<Node>) {
        let convoy = &mut self.all[place / BERTHS];
        (convoy.riders[place % BERTHS], convoy.is_stale) = (rider, true);
    }
}

impl Convoy {
    fn copy(&mut self, by_receiver: &mut FxHashMap<Handle<Node>, Marked>, now: f64) {
        let ages = |rider| {
            by_receiver
                .get_mut(rider)
                .and_then(Marked::small_chunk)
                .is_some_and(|chunk| chunk.layout.has_ageing)
        };
        let layout = Layout { has_skin: true, has_ageing: self.riders.iter().any(ages) };
        self.copies.take_if(|copies| layout.has_ageing && !copies.layout.has_ageing);
        let copies = self.copies.get_or_insert_with(|| Chunk::new(layout));
        copies.clear();
        copies.epoch = now;
        for (bone, rider) in (0..).zip(&self.riders) {
            let binding = Binding { bones: [bone; 4], weights: [1.0, 0.0, 0.0, 0.0] };
            if let Some(chunk) = by_receiver.get_mut(rider).and_then(Marked::small_chunk) {
                copies.absorb(chunk, |vertex| vertex.set_binding(&binding));
            }
        }
    }
}
