//! One bounding volume hierarchy for each surface's data, shared by all its instances.

use super::{triangles::Revision, with_triangles, SkinTree, Tree, Triangles};
use fyrox::{
    asset::untyped::ResourceHeader,
    core::{parking_lot::Mutex, task::TaskPool},
    fxhash::FxHashMap,
    scene::mesh::surface::{Surface, SurfaceResource},
};
use std::sync::{Arc, OnceLock, Weak};

/// Up to this many triangles, building takes under half a millisecond and is done on the spot.
const BUILT_AT_ONCE: u32 = 1024;
/// The renderer needs the same lock, so a background build reads this many triangles at a time.
const READ_AT_ONCE: u32 = 8192;

pub(crate) trait Hierarchy: Send + Sync + 'static {
    /// What it needs of one triangle.
    type Leaf: Send;

    /// `None` for a triangle that is not fit to be hit.
    fn leaf(triangles: &Triangles, triangle: u32) -> Option<Self::Leaf>;

    fn new(leaves: Vec<Self::Leaf>) -> Self;
}

pub(crate) struct Trees {
    pub rigid: Grove<Tree>,
    pub skinned: Grove<SkinTree>,
}

impl Trees {
    pub fn new(tasks: Arc<TaskPool>) -> Self {
        Self { rigid: Grove::new(tasks.clone()), skinned: Grove::new(tasks) }
    }

    /// Starts on a surface that would be too slow to build when it is hit.
    pub fn build_ahead(&mut self, surface: &Surface) {
        let data = surface.data_ref();
        with_triangles(data, |triangles| match surface.bones() {
            _ if triangles.count() <= BUILT_AT_ONCE => {}
            [] => _ = self.rigid.get(data, triangles),
            _ => _ = self.skinned.get(data, triangles),
        });
    }

    pub fn is_ready(&self) -> bool {
        self.rigid.is_ready() && self.skinned.is_ready()
    }

    pub fn forget_dropped(&mut self) {
        self.rigid.forget_dropped();
        self.skinned.forget_dropped();
    }
}

/// The trees of one kind.
pub(crate) struct Grove<T> {
    tasks: Arc<TaskPool>,
    by_surface: FxHashMap<u64, Entry<T>>,
}

impl<T: Hierarchy> Grove<T> {
    /// The tree over `triangles`, which are `surface`'s, or `None` while it is being built.
    pub fn get(&mut self, surface: &SurfaceResource, triangles: &Triangles) -> Option<&T> {
        let start = || Entry::start(surface, triangles, &self.tasks);
        let entry = self.by_surface.entry(surface.key()).or_insert_with(start);
        if entry.revision != triangles.revision() && entry.tree.get().is_some() {
            *entry = start();
        }
        entry.tree.get().filter(|_| entry.revision == triangles.revision())
    }

    /// It may be out of date.
    pub fn last_built(&self, surface: &SurfaceResource) -> Option<&T> {
        self.by_surface.get(&surface.key())?.tree.get()
    }

    fn new(tasks: Arc<TaskPool>) -> Self {
        Self { tasks, by_surface: FxHashMap::default() }
    }

    fn is_ready(&self) -> bool {
        self.by_surface.values().all(|entry| entry.tree.get().is_some())
    }

    fn forget_dropped(&mut self) {
        self.by_surface.retain(|_, entry| entry.surface.strong_count() > 0);
    }
}

struct Entry<T> {
    /// Also keeps the address, and so the key, from being reused.
    surface: Weak<Mutex<ResourceHeader>>,
    revision: Revision,
    tree: Arc<OnceLock<T>>,
}

impl<T: Hierarchy> Entry<T> {
    fn start(surface: &SurfaceResource, triangles: &Triangles, tasks: &TaskPool) -> Self {
        let count = triangles.count();
        let tree = Arc::new(OnceLock::new());
        if count <= BUILT_AT_ONCE {
            tree.get_or_init(|| T::new((0..count).filter_map(|i| T::leaf(triangles, i)).collect()));
        } else {
            let (surface, tree) = (surface.clone(), tree.clone());
            tasks.spawn_task(async move {
                let mut all = Vec::with_capacity(count as usize);
                for first in (0..count).step_by(READ_AT_ONCE as usize) {
                    let part = first..count.min(first.saturating_add(READ_AT_ONCE));
                    with_triangles(&surface, |t| all.extend(part.filter_map(|i| T::leaf(t, i))));
                }
                tree.get_or_init(|| T::new(all));
            });
        }
        Self { surface: Arc::downgrade(&surface.as_ref().0), revision: triangles.revision(), tree }
    }
}
