use crate::growth::room_to_add;
use std::{cmp::Reverse, collections::BinaryHeap};

/// Things that fall due at a time, so that a tick need not look at those that do not.
pub(crate) struct Timers<T>(BinaryHeap<Reverse<(u64, T)>>);

impl<T: Ord> Default for Timers<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

impl<T: Ord> Timers<T> {
    pub fn push(&mut self, at: f64, item: T) {
        self.0.reserve_exact(room_to_add(self.0.len(), self.0.capacity()));
        self.0.push(Reverse((order(at), item)));
    }

    pub fn pop_due(&mut self, now: f64) -> Option<T> {
        let Reverse((at, _)) = self.0.peek()?;
        if *at > order(now) {
            return None;
        }
        self.0.pop().map(|Reverse((_, item))| item)
    }

    pub fn trim(&mut self, room: usize) {
        self.0.shrink_to(room);
    }

    /// Drops cancelled timers once they far outnumber the most that can be `wanted`.
    pub fn prune(&mut self, wanted: usize, is_wanted: impl Fn(&T) -> bool) {
        if self.0.len() > 2 * wanted + 32 {
            self.0.retain(|Reverse((_, item))| is_wanted(item));
        }
    }
}

/// Floats that are not negative order as their bits do.
fn order(time: f64) -> u64 {
    time.max(0.0).to_bits()
}
