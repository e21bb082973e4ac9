//! Which decals give way where many land together: on one spot, or on one character.

use crate::DecalId;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    scene::node::Node,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// A decal buries those whose centres are within this part of its size.
const BURYING: f32 = 0.3;

/// A node, the power of two of a cube's side, and the cube's place.
type Cell = (Handle<Node>, i32, Vector3<i32>);

/// Decals and their centres.
type Tenants = SmallVec<[(DecalId, Vector3<f32>); 1]>;

/// Where a decal lies: in metres, along the axes of what carries it.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub carrier: Handle<Node>,
    pub centre: Vector3<f32>,
    pub size: f32,
}

/// A decal's place among the cubes of one size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tenancy {
    carrier: Handle<Node>,
    grade: i32,
    centre: Vector3<f32>,
}

/// The decals that have a stack limit, by place. Those that are gone are dropped as they are met.
#[derive(Default)]
pub(super) struct Stacks {
    cells: FxHashMap<Cell, Tenants>,
    added: usize,
    pile: Vec<DecalId>,
}

impl Stacks {
    /// The decals that a new one here leaves more than `limit` deep.
    pub fn buried(
        &mut self,
        at: Footing,
        limit: u32,
        is_live: impl Fn(DecalId) -> bool,
    ) -> &[DecalId] {
        let (grade, reach) = (grade(at.size), at.size * BURYING);
        let [least, most] = [-reach, reach].map(|way| cube(at.centre.add_scalar(way), grade));
        self.pile.clear();
        for x in least.x..=most.x {
            for (y, z) in (least.y..=most.y).flat_map(|y| (least.z..=most.z).map(move |z| (y, z))) {
                if let Some(cell) = self.cells.get_mut(&(at.carrier, grade, Vector3::new(x, y, z)))
                {
                    cell.retain(|(id, _)| is_live(*id));
                    let under = cell
                        .iter()
                        .filter(|(_, centre)| centre.metric_distance(&at.centre) <= reach);
                    self.pile.extend(under.map(|&(id, _)| id));
                }
            }
        }
        self.pile.sort_unstable();
        self.pile.truncate((self.pile.len() + 1).saturating_sub(limit as usize));
        &self.pile
    }

    /// It can be buried by decals of about its size, up to four times as large.
    pub fn add(&mut self, id: DecalId, at: Footing, is_live: impl Fn(DecalId) -> bool) {
        for grade in [grade(at.size), grade(at.size) + 1] {
            self.lodge(id, Tenancy { carrier: at.carrier, grade, centre: at.centre });
        }
        self.added += 1;
        if self.added > self.cells.len() / 3 + 32 {
            self.added = 0;
            self.cells.retain(|_, cell| {
                cell.retain(|(id, _)| is_live(*id));
                !cell.is_empty()
            });
        }
    }

    pub fn lodge(&mut self, id: DecalId, Tenancy { carrier, grade, centre }: Tenancy) {
        self.cells.entry((carrier, grade, cube(centre, grade))).or_default().push((id, centre));
    }

    pub fn tenancies(&self) -> impl Iterator<Item = (DecalId, Tenancy)> + '_ {
        self.cells.iter().flat_map(|(&(carrier, grade, _), tenants)| {
            tenants.iter().map(move |&(id, centre)| (id, Tenancy { carrier, grade, centre }))
        })
    }
}

/// Sizes that differ only by rounding must get one grade, even if they are a power of two.
fn grade(size: f32) -> i32 {
    (size.log2() - 0.01).ceil() as i32
}

fn cube(point: Vector3<f32>, grade: i32) -> Vector3<i32> {
    point.map(|along| (along * 0.5f32.powi(grade)).floor() as i32)
}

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
