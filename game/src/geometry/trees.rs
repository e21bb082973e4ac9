//! One bounding volume hierarchy for each surface's data, shared by all its instances.

use super::{tree::Leaf, triangles::Revision, with_triangles, Tree, Triangles};
use crate::hit::is_finite;
use fyrox::{
    asset::untyped::ResourceHeader,
    core::{parking_lot::Mutex, task::TaskPool},
    fxhash::FxHashMap,
    scene::mesh::surface::SurfaceResource,
};
use parry3d::bounding_volume::Aabb;
use std::{
    ops::Range,
    sync::{Arc, OnceLock, Weak},
};

/// Up to this many triangles, building takes under half a millisecond and is done on the spot.
const BUILT_AT_ONCE: u32 = 1024;
/// The renderer needs the same lock, so a background build reads this many triangles at a time.
const READ_AT_ONCE: u32 = 8192;

struct Entry {
    /// Also keeps the address, and so the key, from being reused.
    surface: Weak<Mutex<ResourceHeader>>,
    revision: Revision,
    tree: Arc<OnceLock<Tree>>,
}

pub(crate) struct Trees {
    tasks: Arc<TaskPool>,
    by_surface: FxHashMap<u64, Entry>,
}

impl Trees {
    pub fn new(tasks: Arc<TaskPool>) -> Self {
        Self { tasks, by_surface: FxHashMap::default() }
    }

    /// The tree over `triangles`, which are `surface`'s, or `None` while it is being built.
    pub fn get(&mut self, surface: &SurfaceResource, triangles: &Triangles) -> Option<&Tree> {
        let start = || Entry::start(surface, triangles, &self.tasks);
        let entry = self.by_surface.entry(surface.key()).or_insert_with(start);
        if entry.revision != triangles.revision() && entry.tree.get().is_some() {
            *entry = start();
        }
        entry.tree.get().filter(|_| entry.revision == triangles.revision())
    }

    /// Starts on a surface that would be too slow to build when it is hit.
    pub fn build_ahead(&mut self, surface: &SurfaceResource) {
        with_triangles(surface, |triangles| {
            if triangles.count() > BUILT_AT_ONCE {
                self.get(surface, triangles);
            }
        });
    }

    pub fn is_ready(&self) -> bool {
        self.by_surface.values().all(|entry| entry.tree.get().is_some())
    }

    pub fn forget_dropped(&mut self) {
        self.by_surface.retain(|_, entry| entry.surface.strong_count() > 0);
    }
}

impl Entry {
    fn start(surface: &SurfaceResource, triangles: &Triangles, tasks: &TaskPool) -> Self {
        let count = triangles.count();
        let tree = Arc::new(OnceLock::new());
        if count <= BUILT_AT_ONCE {
            tree.get_or_init(|| Tree::new(leaves(triangles, 0..count).collect()));
        } else {
            let (surface, tree) = (surface.clone(), tree.clone());
            tasks.spawn_task(async move {
                let mut all = Vec::with_capacity(count as usize);
                for first in (0..count).step_by(READ_AT_ONCE as usize) {
                    let part = first..count.min(first.saturating_add(READ_AT_ONCE));
                    with_triangles(&surface, |triangles| all.extend(leaves(triangles, part)));
                }
                tree.get_or_init(|| Tree::new(all));
            });
        }
        Self { surface: Arc::downgrade(&surface.as_ref().0), revision: triangles.revision(), tree }
    }
}

fn leaves<'a>(triangles: &'a Triangles, range: Range<u32>) -> impl Iterator<Item = Leaf> + 'a {
    range.filter_map(|index| {
        let [a, b, c] = triangles.corners(index).filter(|c| c.iter().all(is_finite))?;
        let bounds = Aabb::new(a.inf(&b).inf(&c).into(), a.sup(&b).sup(&c).into());
        Some((index, bounds))
    })
}
