use crate::{assert_near, prefabs::part, v, World};
use fyrox::{
    core::algebra::{Point3, Vector3},
    scene::{decal::Decal, mesh::Mesh},
};
use fyrox_impacts::PlacedDecal;

/// A whole, flat decal where it would be drawn: read from its triangles or nodes, not its report.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    pub centre: Vector3<f32>,
    /// The longer edge, then the shorter. For a prefab they point right and up in its picture.
    pub edges: [Vector3<f32>; 2],
    pub normal: Vector3<f32>,
}

impl Drawn {
    /// Asserts that it is a rectangle with these sides.
    #[track_caller]
    pub fn assert_sides(&self, longer: f32, shorter: f32) {
        let [a, b] = self.edges;
        assert_near!(a.norm(), longer);
        assert_near!(b.norm(), shorter);
        assert_near!(a.normalize().dot(&b.normalize()), 0.0, 0.01);
    }
}

impl World {
    /// `decal` is batched, or one of the prefabs of [`crate::prefabs`].
    pub fn drawn(&mut self, decal: &PlacedDecal) -> Drawn {
        let Some(root) = decal.node else {
            return of_triangles(&self.triangles(decal.id));
        };
        let graph = self.graph();
        let node = &graph[part(graph, root, "Mark")];
        let axes = match (node.cast::<Decal>(), node.cast::<Mesh>()) {
            (Some(_), _) => [Vector3::x(), -Vector3::z(), Vector3::y()],
            (_, Some(_)) => [v(-0.4, 0.0, 0.0), v(0.0, 0.2, 0.0), -Vector3::z()],
            _ => panic!("the instance shows nothing"),
        };
        let [right, up, normal] = axes.map(|axis| node.global_transform().transform_vector(&axis));
        let centre = node.global_transform().transform_point(&Point3::origin()).coords;
        Drawn { centre, edges: [right, up], normal: normal.normalize() }
    }
}

/// The two farthest points are opposite corners, and the one farthest from their line is a third.
fn of_triangles(triangles: &[[Vector3<f32>; 3]]) -> Drawn {
    let farthest = |measure: &dyn Fn(&Vector3<f32>) -> f32| {
        *triangles
            .iter()
            .flatten()
            .max_by(|a, b| measure(a).total_cmp(&measure(b)))
            .expect("it has triangles")
    };
    let first = farthest(&|point| point.metric_distance(&triangles[0][0]));
    let opposite = farthest(&|point| point.metric_distance(&first));
    let third = farthest(&|point| (point - first).cross(&(opposite - first)).norm());
    let mut edges = [third - first, opposite - third];
    edges.sort_by(|a, b| b.norm().total_cmp(&a.norm()));
    let normal: Vector3<f32> = triangles.iter().map(|[a, b, c]| (b - a).cross(&(c - a))).sum();
    Drawn { centre: (first + opposite) / 2.0, edges, normal: normal.normalize() }
}
