//! Which decals give way where many land on one spot.

use crate::DecalId;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::hash64,
    scene::node::Node,
};
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

/// A decal buries those whose centres are within this part of its size.
const BURYING: f32 = 0.3;

/// Where a decal lies: in metres, along the axes of what carries it.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub carrier: Handle<Node>,
    pub centre: Vector3<f32>,
    pub size: f32,
}

/// A decal's place among those of about its size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tenancy {
    carrier: Handle<Node>,
    /// The power of two that its size rounds up to.
    pub grade: i32,
    centre: Vector3<f32>,
}

/// The decals that have a stack limit. Those in one cube share a hash, so a cube needs no list.
#[derive(Default)]
pub(super) struct Stacks {
    tenants: HashTable<(DecalId, Tenancy)>,
    pile: Vec<DecalId>,
}

impl Stacks {
    /// The decals that a new one here leaves more than `limit` deep. It buries those of its own
    /// grade and of the one below.
    pub fn buried(
        &mut self,
        at: Footing,
        limit: u32,
        is_live: impl Fn(DecalId) -> bool,
    ) -> &[DecalId] {
        let (own, reach) = (at.tenancy().grade, at.size * BURYING);
        self.pile.clear();
        for grade in [own - 1, own] {
            let is_under = |tenancy: &Tenancy| {
                (tenancy.carrier, tenancy.grade) == (at.carrier, grade)
                    && tenancy.centre.metric_distance(&at.centre) <= reach
            };
            let [least, most] = [-reach, reach].map(|way| cube(at.centre.add_scalar(way), grade));
            for x in least.x..=most.x {
                for (y, z) in
                    (least.y..=most.y).flat_map(|y| (least.z..=most.z).map(move |z| (y, z)))
                {
                    self.pile_up(
                        hash(at.carrier, grade, Vector3::new(x, y, z)),
                        is_under,
                        &is_live,
                    );
                }
            }
        }
        self.pile.sort_unstable();
        self.pile.dedup();
        self.pile.truncate((self.pile.len() + 1).saturating_sub(limit as usize));
        &self.pile
    }

    /// Adds a cube's live decals that are under the new one, and drops those under it that are gone,
    /// which would otherwise gather under a steady aim.
    fn pile_up(
        &mut self,
        cube: u64,
        is_under: impl Fn(&Tenancy) -> bool,
        is_live: impl Fn(DecalId) -> bool,
    ) {
        let first = self.pile.len();
        let under = self.tenants.iter_hash(cube).filter(|(_, tenancy)| is_under(tenancy));
        self.pile.extend(under.map(|&(id, _)| id));
        for gone in self.pile.extract_if(first.., |id| !is_live(*id)) {
            if let Ok(entry) = self.tenants.find_entry(cube, |&(id, _)| id == gone) {
                entry.remove();
            }
        }
    }

    pub fn lodge(&mut self, id: DecalId, tenancy: Tenancy) {
        self.tenants.insert_unique(tenancy.hash(), (id, tenancy), |(_, other)| other.hash());
    }

    /// Drops those that are gone, once they are many beside the scene's `live` decals.
    pub fn prune(&mut self, live: usize, is_live: impl Fn(DecalId) -> bool) {
        if self.tenants.len() > live + live / 2 + 32 {
            self.tenants.retain(|&mut (id, _)| is_live(id));
        }
    }

    /// Frees the room of those that have been dropped, if it is most of it.
    pub fn trim(&mut self) {
        if self.tenants.capacity() > 8 * self.tenants.len() + 1024 {
            self.tenants.shrink_to_fit(|(_, tenancy)| tenancy.hash());
        }
    }

    pub fn tenancies(&self) -> impl Iterator<Item = (DecalId, Tenancy)> + '_ {
        self.tenants.iter().copied()
    }
}

impl Footing {
    pub fn tenancy(&self) -> Tenancy {
        // Sizes that differ only by rounding must get one grade, even if they are a power of two.
        let grade = (self.size.log2() - 0.01).ceil() as i32;
        Tenancy { carrier: self.carrier, grade, centre: self.centre }
    }
}

impl Tenancy {
    fn hash(&self) -> u64 {
        hash(self.carrier, self.grade, cube(self.centre, self.grade))
    }
}

/// A grade's cubes are twice as wide as its largest decals.
fn cube(point: Vector3<f32>, grade: i32) -> Vector3<i32> {
    let per_metre = 0.5 * 0.5f32.powi(grade);
    point.map(|along| (along * per_metre).floor() as i32)
}

fn hash(carrier: Handle<Node>, grade: i32, cube: Vector3<i32>) -> u64 {
    // The table picks a bucket by the low bits, which this hash mixes least.
    hash64(&(carrier, grade, cube.x, cube.y, cube.z)).rotate_left(26)
}
