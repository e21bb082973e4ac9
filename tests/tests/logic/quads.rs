//! When one quad stands for the triangles under a decal.

use crate::for_all;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::TriangleDefinition,
    },
    scene::mesh::vertex::StaticVertex,
};
use fyrox_impacts::Hit;
use fyrox_impacts_tests::{assert_near, grid, sphere, v, World};
use proptest::prelude::*;

const SIZE: f32 = 0.1;
const CELLS: u32 = 20;
const CELL: f32 = 0.015;

#[test]
fn a_gentle_curve_gets_a_quad_within_two_millimetres_and_a_tight_one_is_followed() {
    for (radius, is_quad) in [(6.0, true), (0.3, false)] {
        let mut world = World::plain(&format!("size: {SIZE}"));
        world.trimesh(Vector3::z() * radius, sphere(radius, 200_000));
        world.settle();
        // Clear of the pole and the seam, where rounding leaves cracks.
        for step in 0..20 {
            let decal = world.mark(-0.15 - step as f32 * 0.002, 0.05);
            let triangles = world.triangles(decal.id);
            assert_eq!(triangles.len() == 2, is_quad);
            let heights = triangles
                .iter()
                .flatten()
                .map(|p| p.metric_distance(&(Vector3::z() * radius)) - radius);
            heights.for_each(|height| assert!((-0.0003..=0.002).contains(&height), "{height}"));
        }
    }
}

#[test]
fn a_quad_bridges_no_hole_and_hides_no_bump_or_crease() {
    // In the middle four cells, which the decal covers however it is turned.
    let places = (9u32..11, 9u32..11, 0..4, -0.01f32..0.01, -0.01f32..0.01, any::<u64>());
    for_all(48, places, |(column, row, flaw, x, y, seed)| {
        let mut data = grid(Vector3::zeros(), CELLS as f32 * CELL, CELLS);
        let (mut vertices, mut triangles) =
            (data.vertex_buffer.modify(), data.geometry_buffer.modify());
        let vertex = &mut vertices.cast_data_mut::<StaticVertex>().unwrap()
            [(row * (CELLS + 1) + column) as usize];
        match flaw {
            0 => triangles[2 * (row * CELLS + column) as usize].0 = [0; 3],
            1 => vertex.position.z = -0.003,
            2 => vertex.normal = v(0.6, 0.0, -0.8),
            _ => {}
        }
        drop((vertices, triangles));
        let mut world = World::plain(&format!("size: {SIZE}"));
        let wall = world.trimesh(Vector3::zeros(), data);
        let decal = world
            .hit(Hit::at(wall.collider, v(x, y, 0.0), -Vector3::z()).seed(seed))
            .decal
            .unwrap();
        assert_eq!(world.triangles(decal.id).len() == 2, flaw == 3);
        if flaw != 1 {
            let hole = if flaw == 0 { CELL * CELL / 2.0 } else { 0.0 };
            assert_near!(world.area(decal.id), SIZE * SIZE - hole, 1e-5);
        }
        Ok(())
    });
}

#[test]
fn a_wrapping_decal_climbs_a_wall_that_its_floor_runs_on_under() {
    for lean in [-0.2, -1e-6, 0.0, 1e-6, 0.2] {
        let mut data = grid(Vector3::zeros(), 8.0, 1);
        for (y, z) in [(-5.0, 2.0), (5.0, 2.0), (0.0, -5.0)] {
            let (position, normal) = (v(0.3 + lean * z, y, z), v(-1.0, 0.0, lean).normalize());
            let vertex = StaticVertex::from_pos_uv_normal(position, Vector2::zeros(), normal);
            data.vertex_buffer.modify().push_vertex(&vertex).unwrap();
        }
        data.geometry_buffer.modify().push(TriangleDefinition([4, 5, 6]));
        let mut world = World::plain("size: 1, spin: Fixed, wrap: Always");
        world.trimesh(Vector3::zeros(), data);
        let hit = Hit::from(&world.ray(v(0.0, 0.0, -0.1), Vector3::z()));
        let decal = world.hit(hit).decal.unwrap();
        let height = world.triangles(decal.id).iter().flatten().map(|p| -p.z).fold(0.0, f32::max);
        assert_near!(height, 0.2 / lean.hypot(1.0), 0.002);
    }
}
