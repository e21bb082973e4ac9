//! Random points spread over a scene's colliders.

use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    rand::{distributions::WeightedIndex, Rng},
    scene::{
        collider::{Collider, ColliderShape},
        graph::{physics::Intersection, Graph},
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        node::Node,
    },
};
use fyrox_impacts::first_solid_hit;
use parry3d::shape::{Ball, Capsule, Cone, Cuboid, Cylinder};

/// Rays start this many metres off the surface, so that they can reach into corners.
const STAND_OFF: f32 = 0.1;
/// How far rays stray from head-on.
const SLANT: f32 = 0.4;
const ROUNDNESS: u32 = 16;

type Triangle = [Point3<f32>; 3];

/// Triangles that move with a node.
struct Target {
    node: Handle<Node>,
    is_scaled: bool,
    reach: f32,
    triangles: Vec<Triangle>,
    by_area: WeightedIndex<f32>,
    area: f32,
}

pub(super) struct Targets {
    all: Vec<Target>,
    weights: WeightedIndex<f32>,
}

impl Targets {
    /// `None` if the scene has nothing solid.
    pub fn new(graph: &Graph) -> Option<Self> {
        let colliders = graph.linear_iter().filter_map(|node| node.cast::<Collider>());
        let solid =
            colliders.filter(|collider| !collider.is_sensor() && collider.is_globally_enabled());
        let all: Vec<_> = solid.flat_map(|collider| Target::all_of(graph, collider)).collect();
        // By area alone, a floor would take nearly every hit from the props that stand on it.
        let weights = WeightedIndex::new(all.iter().map(|target| target.area.sqrt())).ok()?;
        Some(Self { all, weights })
    }

    /// Casts one ray at a random point. Gives what it hit, and the way it went.
    pub fn shoot(&self, graph: &Graph, rng: &mut impl Rng) -> Option<(Intersection, Vector3<f32>)> {
        let target = self.all.get(rng.sample(&self.weights))?;
        let to_world = placement(graph.try_get_node(target.node).ok()?, target.is_scaled);
        let [a, b, c] = target
            .triangles
            .get(rng.sample(&target.by_area))?
            .map(|p| to_world.transform_point(&p));
        let (along, across) = (rng.gen::<f32>().sqrt(), rng.gen::<f32>());
        let point = a + (b - a) * along + (c - b) * along * across;
        let outward = (b - a).cross(&(c - a)).try_normalize(0.0)? * to_world.determinant().signum();

        let stray = Vector3::from_fn(|_, _| rng.gen_range(-SLANT..SLANT));
        let direction = (stray - outward).normalize();
        let origin = point.coords - direction * STAND_OFF;
        let hit = first_solid_hit(graph, origin, direction, target.reach, Handle::<Node>::NONE)?;
        // A ray that starts inside something is a shot that no gun could fire.
        (hit.toi > 0.0).then_some((hit, direction))
    }
}

impl Target {
    fn all_of(graph: &Graph, collider: &Collider) -> Vec<Self> {
        let of_mesh = |handle| {
            Self::new(graph, handle, true, mesh_triangles(graph.try_get_node(handle).ok()?.cast()?))
        };
        let (points, indices) = match collider.shape() {
            ColliderShape::Trimesh(s) => {
                return s.sources.iter().filter_map(|s| of_mesh(s.0)).collect()
            }
            ColliderShape::Polyhedron(s) => {
                return of_mesh(s.geometry_source.0).into_iter().collect()
            }
            ColliderShape::Heightfield(s) => {
                return Self::over(graph, s.geometry_source.0).into_iter().collect()
            }
            ColliderShape::Segment(_) => return Vec::new(),
            ColliderShape::Triangle(s) => {
                (vec![s.a.into(), s.b.into(), s.c.into()], vec![[0, 1, 2]])
            }
            ColliderShape::Cuboid(s) => Cuboid::new(s.half_extents.into()).to_trimesh(),
            ColliderShape::Ball(s) => Ball::new(s.radius).to_trimesh(ROUNDNESS, ROUNDNESS),
            ColliderShape::Cone(s) => Cone::new(s.half_height, s.radius).to_trimesh(ROUNDNESS),
            ColliderShape::Cylinder(s) => {
                Cylinder::new(s.half_height.abs(), s.radius.abs()).to_trimesh(ROUNDNESS)
            }
            ColliderShape::Capsule(s) => Capsule::new(s.begin.into(), s.end.into(), s.radius)
                .to_trimesh(ROUNDNESS, ROUNDNESS),
        };
        let triangles = indices.iter().map(|corners| corners.map(|i| points[i as usize].into()));
        Self::new(graph, collider.handle(), false, triangles.collect()).into_iter().collect()
    }

    /// The lid of a terrain's bounds, from which rays go all the way down.
    fn over(graph: &Graph, terrain: Handle<Node>) -> Option<Self> {
        let bounds = graph.try_get_node(terrain).ok()?.local_bounding_box();
        let corner = |x: f32, z: f32| Point3::new(x, bounds.max.y, z);
        let (near, far) = (corner(bounds.min.x, bounds.min.z), corner(bounds.max.x, bounds.max.z));
        let lid = vec![[near, corner(near.x, far.z), far], [near, far, corner(far.x, near.z)]];
        Self::new(graph, terrain, true, lid).map(|target| Self { reach: f32::MAX, ..target })
    }

    fn new(
        graph: &Graph,
        node: Handle<Node>,
        is_scaled: bool,
        triangles: Vec<Triangle>,
    ) -> Option<Self> {
        let to_world = placement(graph.try_get_node(node).ok()?, is_scaled);
        let areas = triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|corner| to_world.transform_point(&corner));
            Some((b - a).cross(&(c - a)).norm() / 2.0)
                .filter(|area| area.is_finite())
                .unwrap_or(0.0)
        });
        let (area, by_area) = (areas.clone().sum(), WeightedIndex::new(areas).ok()?);
        Some(Self { node, is_scaled, reach: 3.0 * STAND_OFF, triangles, by_area, area })
    }
}

fn placement(node: &Node, is_scaled: bool) -> Matrix4<f32> {
    match is_scaled {
        true => node.global_transform(),
        false => node.global_transform_without_scaling(),
    }
}

fn mesh_triangles(mesh: &Mesh) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for surface in mesh.surfaces() {
        if let Some(data) = surface.data_ref().state().data_ref() {
            let position = |i: u32| {
                data.vertex_buffer.get(i as usize)?.read_3_f32(VertexAttributeUsage::Position).ok()
            };
            triangles.extend(data.geometry_buffer.iter().filter_map(|triangle| {
                let [a, b, c] = triangle.0.map(position);
                Some([a?, b?, c?].map(Point3::from))
            }));
        }
    }
    triangles
}
