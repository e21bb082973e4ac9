//! Turns a distance function into triangles.

use fyrox::core::algebra::Vector3;
use std::collections::HashMap;

/// A position and its normal.
type Corner = (Vector3<f32>, Vector3<f32>);

/// The outside of the cubes whose centres are inside, with each corner drawn on to the surface.
pub fn surface(
    distance: impl Fn(Vector3<f32>) -> f32,
    [least, most]: [Vector3<f32>; 2],
    grain: f32,
) -> (Vec<Corner>, Vec<[u32; 3]>) {
    let [first, last] = [least, most].map(|end| end.map(|along| (along / grain) as i32));
    let cubes = (first.x..=last.x).flat_map(|x| {
        (first.y..=last.y).flat_map(move |y| (first.z..=last.z).map(move |z| Vector3::new(x, y, z)))
    });
    let is_inside = |cube: Vector3<i32>| distance(cube.cast::<f32>().add_scalar(0.5) * grain) < 0.0;
    let outward = |point: Vector3<f32>| {
        Vector3::from_fn(|axis, _| {
            distance(point + Vector3::ith(axis, 0.004))
                - distance(point - Vector3::ith(axis, 0.004))
        })
        .normalize()
    };
    let (mut corners, mut places, mut triangles) = (Vec::new(), HashMap::new(), Vec::new());
    let mut place = |corner: Vector3<i32>| {
        *places.entry(corner).or_insert_with(|| {
            let point = (0..3)
                .fold(corner.cast() * grain, |point, _| point - outward(point) * distance(point));
            corners.push((point, outward(point)));
            corners.len() as u32 - 1
        })
    };
    for (cube, axis) in cubes.flat_map(|cube| (0..3).map(move |axis| (cube, axis))) {
        let [next, across, up] = [0, 1, 2].map(|turn| Vector3::ith((axis + turn) % 3, 1));
        if is_inside(cube) != is_inside(cube + next) {
            let [a, b, c, d] =
                [next, next + across, next + across + up, next + up].map(|way| place(cube + way));
            triangles.extend(if is_inside(cube) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, c, b], [a, d, c]]
            });
        }
    }
    (corners, triangles)
}
