//! A terrain's ground and layers, one chunk at a time.
//!
//! The engine's own look-ups misplace every chunk but the first, and read zero past an edge.

use fyrox::{
    core::algebra::{Vector2, Vector3},
    resource::texture::{Texture, TextureResource},
    scene::terrain::{Chunk, Terrain},
};

/// One chunk. Points are in the terrain's own space, and cells count from the chunk's corner.
pub(crate) struct Plot<'a> {
    pub origin: Vector2<f32>,
    pub cell: Vector2<f32>,
    pub cells: Vector2<u32>,
    /// One for each corner of a cell, and a margin of one all round.
    heights: Samples<'a, f32>,
    holes: Option<Samples<'a, u8>>,
}

/// `None` if the chunk's height map is not in order.
pub(crate) fn with_plot<R>(chunk: &Chunk, read: impl FnOnce(&Plot) -> R) -> Option<R> {
    let (heights, holes) = (chunk.heightmap().state(), chunk.hole_mask().map(|mask| mask.state()));
    let heights = Samples::of(heights.data_ref()?).filter(|map| map.size.min() > 3)?;
    let cells = heights.size.map(|side| side - 3);
    Some(read(&Plot {
        origin: chunk.local_position(),
        cell: chunk.physical_size().component_div(&cells.cast()),
        cells,
        heights,
        holes: holes.as_ref().and_then(|mask| Samples::of(mask.data_ref()?)),
    }))
}

/// The chunks that meet a rectangle.
pub(crate) fn chunks_within(
    terrain: &Terrain,
    least: Vector2<f32>,
    most: Vector2<f32>,
) -> impl Iterator<Item = &Chunk> {
    terrain.chunks_ref().iter().filter(move |chunk| {
        chunk.local_position() <= most && least <= chunk.local_position() + chunk.physical_size()
    })
}

/// Each layer is blended over those before it, so the largest mask is not always what shows.
pub(super) fn most_visible_layer(chunk: &Chunk, point: Vector2<f32>) -> usize {
    let across = (point - chunk.local_position()).component_div(&chunk.physical_size());
    let cover = |mask: &TextureResource| {
        let mask = mask.state();
        let mask = Samples::<u8>::of(mask.data_ref()?)?;
        Some(mask.between(across.component_mul(&mask.size.cast()).add_scalar(-0.5)) / 255.0)
    };
    let (mut uncovered, mut best) = (1.0, (0.0, 0));
    for (layer, mask) in chunk.layer_masks.iter().enumerate().rev() {
        let shown = uncovered * cover(mask).unwrap_or(0.0);
        uncovered -= shown;
        if shown > best.0 {
            best = (shown, layer);
        }
    }
    best.1
}

impl Plot<'_> {
    /// The cell at a point, or the nearest one.
    pub fn cell_at(&self, point: Vector2<f32>) -> Vector2<u32> {
        self.in_cells(point).zip_map(&self.cells, |along, cells| (along as u32).min(cells - 1))
    }

    pub fn in_cells(&self, point: Vector2<f32>) -> Vector2<f32> {
        (point - self.origin).component_div(&self.cell)
    }

    pub fn corner_height(&self, corner: Vector2<u32>) -> f32 {
        self.heights.at(corner.add_scalar(1))
    }

    pub fn height(&self, in_cells: Vector2<f32>) -> f32 {
        self.heights.between(in_cells.add_scalar(1.0))
    }

    /// A cell's two triangles at full detail, unless it is a hole.
    pub fn triangles(&self, cell: Vector2<u32>) -> Option<[[Vector3<f32>; 3]; 2]> {
        let corner = |x: u32, z: u32| {
            let at = cell + Vector2::new(x, z);
            let flat = self.origin + at.cast().component_mul(&self.cell);
            Vector3::new(flat.x, self.corner_height(at), flat.y)
        };
        let [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
        let is_ground = self.holes.as_ref().is_none_or(|holes| holes.at(cell) >= 128.0);
        is_ground.then_some([[a, b, c], [c, d, a]])
    }
}

/// The texels of a map with one channel. Places past its edge read the edge.
struct Samples<'a, T> {
    size: Vector2<u32>,
    texels: &'a [T],
}

impl<'a, T: Copy + Into<f32>> Samples<'a, T> {
    fn of(texture: &'a Texture) -> Option<Self> {
        let size = texture.kind().rectangle_size().filter(|size| size.min() > 0)?;
        Some(Self { size, texels: texture.data_of_type()? })
    }

    fn at(&self, place: Vector2<u32>) -> f32 {
        let index = place.y.min(self.size.y - 1) * self.size.x + place.x.min(self.size.x - 1);
        self.texels.get(index as usize).map_or(0.0, |&texel| texel.into())
    }

    fn between(&self, place: Vector2<f32>) -> f32 {
        let place = place.zip_map(&self.size, |along, side| along.clamp(0.0, side as f32));
        let (first, part) = (place.map(|along| along as u32), place.map(f32::fract));
        let row = |z| {
            let [near, far] = [0, 1].map(|x| self.at(first + Vector2::new(x, z)));
            near + (far - near) * part.x
        };
        row(0) + (row(1) - row(0)) * part.y
    }
}
