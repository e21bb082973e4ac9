//! Keeps decals on terrain that is drawn coarser than it is, even underfoot.
//!
//! The engine draws each block of a quadtree with the same grid, and keeps its choice of blocks
//! private, so this makes the same choice. A coarse triangle is a whole number of fine ones, so a
//! patch that was cut at full detail lies exactly on it once its heights are set.

use super::chunk::Chunk;
use crate::{
    geometry::{with_plot, Affine, Plot},
    place::Seat,
};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    renderer::bundle::RenderContext,
    scene::{
        node::Node,
        terrain::{self, Terrain},
    },
};

/// A rectangle of cells.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    first: Vector2<u32>,
    cells: Vector2<u32>,
}

struct Block {
    area: Area,
    heights: (f32, f32),
    quarters: Vec<Block>,
}

/// The quadtree of one terrain chunk.
pub(super) struct Relief {
    edition: Edition,
    root: Block,
    depth: usize,
}

/// The height map, its edits, and the quads along each side of the grid.
type Edition = (u64, u64, Vector2<u32>);

/// The areas that are drawn, each with the block whose grid it gets.
#[derive(Clone, PartialEq)]
pub(super) struct Selection {
    edition: Edition,
    areas: Vec<(Area, Area)>,
}

pub(super) struct Ground<'a> {
    chunk: &'a terrain::Chunk,
    selection: Selection,
}

/// The ground under a seat as this camera sees it, if the seat is on terrain.
pub(super) fn select<'a>(
    ctx: &RenderContext,
    receiver: Option<&'a Node>,
    seat: Seat,
    relief: &mut Option<Box<Relief>>,
) -> Option<Ground<'a>> {
    let Seat::Plot(place) = seat else {
        return None;
    };
    let terrain = receiver?.cast::<Terrain>()?;
    let chunk = terrain.find_chunk(place)?;
    let edits = chunk.heightmap().state().data_ref()?.modifications_count();
    let grid = terrain.block_size().map(|vertices| vertices.max(2) - 1);
    let edition = (chunk.heightmap().key(), edits, grid);
    let to_world = Affine::from(terrain.global_transform());
    let areas = with_plot(chunk, |plot| {
        relief.take_if(|relief| relief.edition != edition);
        let relief = relief.get_or_insert_with(|| {
            let root = Block::new(plot, Area { first: Vector2::zeros(), cells: plot.cells }, grid);
            Box::new(Relief { edition, depth: root.depth(), root })
        });
        let is_near = |block: &Block, level: usize| {
            let part = (relief.depth - level) as f32 / relief.depth as f32;
            let (centre, half) = block.extent(plot);
            let eye = ctx.observer_position;
            to_world
                .bounds(centre, half)
                .is_intersects_sphere(eye.translation, eye.z_far * part.powf(3.0))
        };
        let mut areas = Vec::new();
        relief.root.select(0, &is_near, &mut areas);
        areas
    })?;
    Some(Ground { chunk, selection: Selection { edition, areas } })
}

/// Sets the heights and normals of the triangles that are new, or whose ground has changed.
pub(super) fn drape(chunk: &mut Chunk, Ground { chunk: plot, selection }: &Ground) {
    let pieces = chunk.piece_count();
    if chunk.draped.as_ref().is_some_and(|(old, count)| old == selection && *count == pieces) {
        return;
    }
    let before = chunk.draped.replace((selection.clone(), pieces));
    let before = before.filter(|(old, _)| old.edition == selection.edition);
    let (old, draped) = before.map_or((Vec::new(), 0), |(old, count)| (old.areas, count));
    let changed: Vec<_> =
        selection.areas.iter().copied().filter(|area| !old.contains(area)).collect();
    with_plot(plot, |plot| {
        chunk.reshape(|piece, corners| {
            let flat = corners.map(|[x, _, z]| Vector2::new(x, z));
            let cell = plot.cell_at(flat.iter().sum::<Vector2<f32>>() / 3.0);
            let areas = if piece < draped { &changed } else { &selection.areas };
            let (_, block) =
                areas.iter().find(|(a, _)| a.first <= cell && cell < a.first + a.cells)?;
            Some(flat.map(|point| block.ground(plot, selection.edition.2, point)))
        })
    });
}

impl Block {
    fn new(plot: &Plot, area: Area, grid: Vector2<u32>) -> Self {
        let (half, rest) = (area.cells / 2, area.cells - area.cells / 2);
        let quarter = |(x, z): (u32, u32)| Area {
            first: area.first + half.component_mul(&Vector2::new(x, z)),
            cells: Vector2::new([half, rest][x as usize].x, [half, rest][z as usize].y),
        };
        let is_leaf = area.cells.min() < 2 || area.cells <= grid;
        let places = [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().filter(|_| !is_leaf);
        let quarters: Vec<_> = places.map(|place| Self::new(plot, quarter(place), grid)).collect();
        let corners = (0..=area.cells.y)
            .filter(|_| is_leaf)
            .flat_map(|z| (0..=area.cells.x).map(move |x| Vector2::new(x, z)));
        let own = corners.map(|corner| plot.corner_height(area.first + corner)).map(|y| (y, y));
        let spans = own.chain(quarters.iter().map(|quarter| quarter.heights));
        let heights = spans.fold((f32::MAX, f32::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        Self { area, heights, quarters }
    }

    fn depth(&self) -> usize {
        self.quarters.iter().map(|quarter| quarter.depth() + 1).max().unwrap_or(0)
    }

    /// Its centre and half its size.
    fn extent(&self, plot: &Plot) -> (Vector3<f32>, Vector3<f32>) {
        let half = self.area.cells.cast().component_mul(&plot.cell) / 2.0;
        let centre = plot.origin + self.area.first.cast().component_mul(&plot.cell) + half;
        let (lowest, highest) = self.heights;
        (
            Vector3::new(centre.x, (highest + lowest) / 2.0, centre.y),
            Vector3::new(half.x, (highest - lowest) / 2.0, half.y),
        )
    }

    fn select(
        &self,
        level: usize,
        is_near: &impl Fn(&Self, usize) -> bool,
        areas: &mut Vec<(Area, Area)>,
    ) {
        areas.extend(self.quarters.is_empty().then_some((self.area, self.area)));
        for quarter in &self.quarters {
            match is_near(quarter, level + 1) {
                true => quarter.select(level + 1, is_near, areas),
                false => areas.push((quarter.area, self.area)),
            }
        }
    }
}

impl Area {
    /// The position and the normal that the terrain's shader gives a point of this block.
    fn ground(&self, plot: &Plot, grid: Vector2<u32>, point: Vector2<f32>) -> [[f32; 3]; 2] {
        let step = self.cells.cast::<f32>().component_div(&grid.cast());
        let in_quads = (plot.in_cells(point) - self.first.cast()).component_div(&step);
        let quad = in_quads.zip_map(&grid, |along, quads| (along as u32).min(quads - 1) as f32);
        let part = in_quads - quad;
        let elbow = if part.x > part.y { Vector2::x() } else { Vector2::y() };
        let corners = [
            (Vector2::zeros(), 1.0 - part.max()),
            (elbow, part.max() - part.min()),
            (Vector2::repeat(1.0), part.min()),
        ];
        // The shader scales its slopes by the size of the block, and decals are lit as it is.
        let metres = self.cells.cast().component_mul(&plot.cell);
        let (mut height, mut normal) = (0.0, Vector3::zeros());
        for (corner, weight) in corners {
            let at = self.first.cast() + (quad + corner).component_mul(&step);
            let fall = |way: Vector2<f32>| (plot.height(at - way) - plot.height(at + way)) / 2.0;
            height += weight * plot.height(at);
            normal += weight
                * Vector3::new(fall(Vector2::x()) * metres.x, 1.0, fall(Vector2::y()) * metres.y)
                    .normalize();
        }
        [[point.x, height, point.y], normal.into()]
    }
}
