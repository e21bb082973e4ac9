//! The terrain round the range: soil by the slab, then grass, and snow on the slopes and in a drift.

use crate::{
    canvas::{ramp, Noise, Point},
    materials::Materials,
    shapes::{add_body, at},
};
use anyhow::{Context, Result};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        graph::Graph,
        rigidbody::RigidBodyType,
        terrain::{Layer, Terrain, TerrainBuilder},
    },
};

/// It is one chunk, since the masks of two show their seam.
const HALF_SIDE: f32 = 14.0;
const MASK: u32 = 192;

pub fn add(graph: &mut Graph, materials: &Materials) -> Result<()> {
    let layers = materials.layers.clone().map(|material| Layer { material, ..Layer::default() });
    let mut node = TerrainBuilder::new(at("Terrain", [-HALF_SIDE, 0.0, -HALF_SIDE]))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_chunk_size(Vector2::repeat(2.0 * HALF_SIDE))
        .with_height_map_size(Vector2::repeat(131))
        .with_block_size(Vector2::repeat(65))
        .with_mask_size(Vector2::repeat(MASK))
        .with_layers(layers.into())
        .build_node();
    let terrain = node.cast_mut::<Terrain>().context("it is a terrain")?;
    let noise = Noise::new(900);
    terrain.for_each_height_map_pixel(|y, point| *y = height(point.add_scalar(-HALF_SIDE), &noise));
    for (x, z) in (0..MASK as i32).flat_map(|x| (0..MASK as i32).map(move |z| (x, z))) {
        let point = (Point::new(x as f32, z as f32).add_scalar(0.5) * 2.0 / MASK as f32)
            .add_scalar(-1.0)
            * HALF_SIDE;
        for (layer, cover) in (1..).zip(covers(point, &noise)) {
            terrain.update_mask_pixel(Vector2::new(x, z), layer, |_| (cover * 255.0) as u8);
        }
    }
    // A software renderer's anisotropic filter tears the ground apart.
    for chunk in terrain.chunks_ref() {
        let maps = chunk.layer_masks.iter().chain([chunk.heightmap()]);
        maps.for_each(|map| map.data_ref().set_anisotropy_level(1.0));
    }
    let terrain = graph.add_node(node);
    let shape = ColliderShape::heightfield(GeometrySource(terrain));
    add_body(graph, at("Ground", [0.0; 3]), RigidBodyType::Static, terrain, shape, [0.0; 3]);
    Ok(())
}

/// Metres from the range's slab.
fn from_slab(point: Point) -> f32 {
    ((point - Point::new(0.0, -0.3)).abs() - Point::new(6.0, 3.5)).sup(&Point::zeros()).norm()
}

fn drift(point: Point) -> f32 {
    ramp(1.0, 0.25, (point - Point::new(-2.6, -5.6)).component_div(&Point::new(4.2, 2.6)).norm())
}

fn height(point: Point, noise: &Noise) -> f32 {
    let out = from_slab(point);
    // The side that the visitor comes from is open.
    let hills = ramp(2.5, 10.0, out)
        * ramp(0.0, 6.0, (point.y + 1.0).max(point.x.abs() - 7.0))
        * (3.4 + 0.13 * point.y + 1.5 * noise.rough(point * 0.13, 0));
    hills + ramp(0.3, 1.5, out) * (0.2 * drift(point) + 0.07 * noise.at(point * 0.6, 1)) - 0.05
}

/// Of grass, and of snow.
fn covers(point: Point, noise: &Noise) -> [f32; 2] {
    let (ragged, fine) = (noise.rough(point * 0.45, 2), noise.rough(point * 1.7, 3));
    let lying = (height(point, noise) / 4.0).max(drift(point)) + 0.2 * ragged + 0.08 * fine;
    [ramp(1.5, 2.6, from_slab(point) + 1.3 * ragged + 0.5 * fine), ramp(0.36, 0.46, lying)]
}
