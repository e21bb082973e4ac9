//! Which decals give way on a character that has too many.

use crate::DecalId;
use fyrox::{core::pool::Handle, fxhash::FxHashMap, scene::node::Node};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// The decals on each character, oldest first, each with a skin that it lies on.
#[derive(Default)]
pub(super) struct Characters(FxHashMap<Handle<Node>, VecDeque<(DecalId, Handle<Node>)>>);

impl Characters {
    /// Returns what puts the character over its cap.
    pub fn add(
        &mut self,
        character: Handle<Node>,
        mark: (DecalId, Handle<Node>),
        cap: u32,
        is_live: impl Fn(DecalId) -> bool,
    ) -> SmallVec<[(DecalId, Handle<Node>); 4]> {
        let marks = self.0.entry(character).or_default();
        marks.retain(|&(id, _)| is_live(id));
        marks.push_back(mark);
        let decals = marks.make_contiguous().chunk_by(|a, b| a.0 == b.0);
        let over: usize = decals.rev().skip(cap as usize).map(<[_]>::len).sum();
        marks.drain(..over).collect()
    }

    /// Each decal, with its character and its skin.
    pub fn marks(&self) -> impl Iterator<Item = (DecalId, [Handle<Node>; 2])> + '_ {
        self.0.iter().flat_map(|(&character, marks)| {
            marks.iter().map(move |&(id, skin)| (id, [character, skin]))
        })
    }

    pub fn forget(&mut self, character: Handle<Node>) {
        self.0.remove(&character);
    }
}
