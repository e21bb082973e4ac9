//! One set of textures for all looks, so that any of them can follow any other in a chunk.

use super::{
    pack::{pack, Cell, Sheets},
    pixels::flaw,
};
use crate::{problems::Problems, Skip};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{parking_lot::Mutex, task::TaskPool},
    fxhash::FxHashMap,
};
use std::sync::{
    mpsc::{channel, Receiver, TryRecvError},
    Arc,
};

/// Nothing holds the sprite of a direct call between its decals, so some unused ones are kept.
const MOST_UNUSED: usize = 256;

/// The textures of a look, and the part of them that one variant shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cutout {
    /// Colour, normal, roughness, metallic and glow.
    pub maps: [Option<UntypedResource>; 5],
    /// The columns and rows of the sheet.
    pub sheet: [u32; 2],
    /// Counted along each row in turn, from the top left.
    pub frame: u32,
    /// Whether it glows or erodes, which takes a further texture.
    pub ages: bool,
}

/// A cutout that keeps its place in the atlas while anything holds it.
pub(crate) struct Sprite {
    pub cutout: Cutout,
    cell: Mutex<Result<Cell, Skip>>,
}

impl Sprite {
    /// Fails with `Pending` or `MissingAsset`.
    pub fn cell(&self) -> Result<Cell, Skip> {
        *self.cell.lock()
    }

    fn textures(&self) -> impl Iterator<Item = &UntypedResource> {
        self.cutout.maps.iter().flatten()
    }
}

struct Packed {
    sprites: Vec<Arc<Sprite>>,
    cells: Vec<Option<Cell>>,
    sheets: Option<Sheets>,
}

pub(crate) struct Atlas {
    tasks: Arc<TaskPool>,
    sprites: FxHashMap<Cutout, Arc<Sprite>>,
    is_stale: bool,
    packing: Option<Receiver<Packed>>,
    sheets: Option<Arc<Sheets>>,
}

impl Atlas {
    pub fn new(tasks: Arc<TaskPool>) -> Self {
        Self { tasks, sprites: FxHashMap::default(), is_stale: false, packing: None, sheets: None }
    }

    pub fn sprite(&mut self, cutout: Cutout) -> Arc<Sprite> {
        let sprite = self.sprites.entry(cutout).or_insert_with_key(|cutout| {
            self.is_stale = true;
            Arc::new(Sprite { cutout: cutout.clone(), cell: Mutex::new(Err(Skip::Pending)) })
        });
        sprite.clone()
    }

    pub(super) fn sheets(&self) -> Option<&Arc<Sheets>> {
        self.sheets.as_ref()
    }

    pub fn is_ready(&self) -> bool {
        !self.is_stale && self.packing.is_none()
    }

    pub fn reloaded(&mut self, resource: &UntypedResource) {
        self.is_stale |= self.sprites.values().flat_map(|s| s.textures()).any(|t| t == resource);
    }

    /// Installs a finished atlas, or starts packing one in the background.
    pub fn poll(&mut self, problems: &mut Problems) {
        match self.packing.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(packed)) => self.install(packed, problems),
            Some(Err(TryRecvError::Disconnected)) | None => {}
        }
        self.packing = None;
        let is_loading = |sprite: &Arc<Sprite>| sprite.textures().any(UntypedResource::is_loading);
        if !self.is_stale || self.sprites.values().any(is_loading) {
            return;
        }
        self.is_stale = false;
        let is_held = |sprite: &Arc<Sprite>| Arc::strong_count(sprite) > 1;
        if self.sprites.values().filter(|sprite| !is_held(sprite)).count() > MOST_UNUSED {
            self.sprites.retain(|_, sprite| is_held(sprite));
        }
        let sprites: Vec<_> = self.sprites.values().cloned().collect();
        let (sender, receiver) = channel();
        self.packing = Some(receiver);
        self.tasks.spawn_task(async move {
            let (cells, sheets) = pack(&sprites);
            // Nobody waits for it if the system has been dropped.
            let _ = sender.send(Packed { sprites, cells, sheets });
        });
    }

    fn install(&mut self, packed: Packed, problems: &mut Problems) {
        for (sprite, cell) in packed.sprites.iter().zip(packed.cells) {
            *sprite.cell.lock() = cell.ok_or(Skip::MissingAsset);
            if let Some(first) = sprite.textures().next().filter(|t| cell.is_none() && t.is_ok()) {
                let why = || flaw(first).unwrap_or_else(|| "has no pixels that can be read".into());
                let message = || format!("the decal texture {first} {}", why());
                problems.report(first.key(), message);
            }
        }
        self.sheets = packed.sheets.map(Arc::new);
    }
}
