use super::DecalId;
use crate::growth::room_to_add;
use std::collections::VecDeque;

/// Decals in order of arrival. One that leaves from the middle is skipped later, not searched for.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The front is always a member; others may have left.
    ids: VecDeque<DecalId>,
    members: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.members
    }

    pub fn oldest(&self) -> Option<DecalId> {
        self.ids.front().copied()
    }

    pub fn push(&mut self, id: DecalId) {
        self.ids.reserve_exact(room_to_add(self.ids.len(), self.ids.capacity()));
        self.ids.push_back(id);
        self.members += 1;
    }

    pub fn trim(&mut self, room: usize) {
        self.ids.shrink_to(room);
    }

    /// Notes that one member has left. `is_member` must already deny it.
    pub fn one_left(&mut self, is_member: impl Fn(DecalId) -> bool) {
        self.members -= 1;
        while self.ids.front().is_some_and(|&id| !is_member(id)) {
            self.ids.pop_front();
        }
        if self.ids.len() > 2 * self.members + 32 {
            self.ids.retain(|&id| is_member(id));
        }
    }
}
