//! Where colliders are, and whose they are.

use super::{ancestors, unit, Affine};
use fyrox::{
    core::{
        algebra::{Isometry3, Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::Aabb,
    shape::{Ball, Capsule, Cone, Cuboid, Cylinder, Shape, Triangle},
};

/// The colliders of a shooter, walker or victim.
#[derive(Clone, Copy)]
pub(crate) struct Owner(pub Handle<Node>);

impl Owner {
    /// The moving body that `node` belongs to, or else `node` itself.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let body = ancestors(graph, node).find_map(|(h, n)| Some((h, n.cast::<RigidBody>()?)));
        let moving = body.filter(|(_, body)| body.body_type() != RigidBodyType::Static);
        Self(moving.map_or(node, |(handle, _)| handle))
    }

    pub fn owns(self, graph: &Graph, collider: Handle<Node>) -> bool {
        self.0.is_some() && ancestors(graph, collider).any(|(handle, _)| handle == self.0)
    }
}

fn body_of<'a>(graph: &'a Graph, collider: &Node) -> Option<&'a RigidBody> {
    graph.try_get_node(collider.parent()).ok()?.cast()
}

/// Physics writes local transforms, which reach the global ones a tick later. So a body that it
/// moves is hit one step ahead of where it is drawn.
fn ahead_of_drawing(graph: &Graph, body: &RigidBody) -> Option<Affine> {
    use RigidBodyType::{Dynamic, KinematicVelocityBased};
    matches!(body.body_type(), Dynamic | KinematicVelocityBased).then_some(())?;
    let parent = graph.try_get_node(body.parent()).ok()?;
    Some((parent.global_transform() * body.local_transform().matrix()).into())
}

/// Takes a point from where physics has the collider to where it is drawn, if those can differ.
pub(crate) fn to_drawn(graph: &Graph, collider: Handle<Node>) -> Option<Affine> {
    let body = body_of(graph, graph.try_get_node(collider).ok()?)?;
    let from_simulated = ahead_of_drawing(graph, body)?.inverse()?;
    Some(Affine::from(body.global_transform()).after(&from_simulated))
}

/// Where physics has a collider. It ignores scale.
pub(crate) fn collider_pose(graph: &Graph, collider: Handle<Node>) -> Option<Isometry3<f32>> {
    let collider = graph.try_get_node(collider).ok()?;
    let Some(body) = body_of(graph, collider) else {
        return without_scale(collider.global_transform().into());
    };
    let body = ahead_of_drawing(graph, body).unwrap_or_else(|| body.global_transform().into());
    let local = collider.local_transform();
    let local = Isometry3::from_parts((**local.position()).into(), **local.rotation());
    Some(without_scale(body)? * local)
}

fn without_scale(transform: Affine) -> Option<Isometry3<f32>> {
    let axis = |index| unit(transform.linear.column(index).into());
    let (up, forward) = (axis(1)?, axis(2)?);
    unit(up.cross(&forward))?;
    let rotation = UnitQuaternion::face_towards(&forward, &up);
    Some(Isometry3::from_parts(transform.offset.into(), rotation))
}

/// The engine keeps its own copy of the shape private. `None` for shapes baked from nodes.
fn with_primitive<R>(collider: &Collider, read: impl FnOnce(&dyn Shape) -> R) -> Option<R> {
    Some(match collider.shape() {
        ColliderShape::Ball(s) => read(&Ball::new(s.radius)),
        ColliderShape::Cuboid(s) => read(&Cuboid::new(s.half_extents.into())),
        ColliderShape::Cone(s) => read(&Cone::new(s.half_height, s.radius)),
        ColliderShape::Cylinder(s) => read(&Cylinder::new(s.half_height.abs(), s.radius.abs())),
        ColliderShape::Capsule(s) => read(&Capsule::new(s.begin.into(), s.end.into(), s.radius)),
        ColliderShape::Triangle(s) => read(&Triangle::new(s.a.into(), s.b.into(), s.c.into())),
        _ => return None,
    })
}

/// The point of a primitive collider's skin that is nearest to `point`, and its outward normal.
pub(super) fn project_on_primitive(
    graph: &Graph,
    collider: Handle<Node>,
    point: Vector3<f32>,
) -> Option<(Vector3<f32>, Vector3<f32>)> {
    /// A point on the skin gives no direction, so it is first pushed off by this many metres.
    const NUDGE: f32 = 0.002;

    let pose = collider_pose(graph, collider)?;
    let local = pose.inverse_transform_point(&point.into()).coords;
    let project = |shape: &dyn Shape| {
        let outward_from = |probe: Vector3<f32>| {
            let projection = shape.project_local_point(probe.into(), false);
            let on_skin: Vector3<f32> = projection.point.into();
            let sign = if projection.is_inside { -1.0 } else { 1.0 };
            Some((on_skin, ((probe - on_skin) * sign).try_normalize(NUDGE / 100.0)?))
        };
        let nudges = [Vector3::zeros(), local, Vector3::x(), Vector3::y(), Vector3::z()];
        let nudges = nudges.into_iter().map(|way| unit(way).unwrap_or_default() * NUDGE);
        nudges.filter_map(|nudge| outward_from(local + nudge)).find(|(_, n)| unit(*n).is_some())
    };
    let (point, normal) = with_primitive(graph.try_get_node(collider).ok()?.cast()?, project)??;
    Some(((pose * Point3::from(point)).coords, pose * normal))
}

pub(super) fn primitive_bounds(graph: &Graph, collider: &Collider) -> Option<Aabb> {
    let pose = collider_pose(graph, collider.handle())?;
    with_primitive(collider, |shape| shape.compute_aabb(&pose.into()))
}

/// The height of the bottom of the solid primitive colliders under `node`.
pub(crate) fn lowest_point(graph: &Graph, node: Handle<Node>) -> Option<f32> {
    let bottoms = graph.traverse_iter(node).filter_map(|(_, node)| {
        let collider = node.cast::<Collider>().filter(|c| !c.is_sensor())?;
        Some(primitive_bounds(graph, collider)?.mins.y)
    });
    bottoms.reduce(f32::min)
}
