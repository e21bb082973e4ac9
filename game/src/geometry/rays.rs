use super::{is_finite, unit, Owner};
use fyrox::{
    core::{
        algebra::Vector3,
        pool::{Handle, ObjectOrVariant},
    },
    graph::SceneGraph,
    scene::{
        graph::{
            physics::{Intersection, QueryResultsStorage, RayCastOptions},
            Graph,
        },
        node::Node,
    },
};
use std::cmp::Ordering;

/// The first thing that a shot meets within `reach` metres.
///
/// It passes through sensors, the colliders under `shooter`, and those of the moving body that
/// `shooter` belongs to. Give `Handle::<Node>::NONE` for no shooter.
pub fn first_solid_hit(
    graph: &Graph,
    origin: Vector3<f32>,
    direction: Vector3<f32>,
    reach: f32,
    shooter: Handle<impl ObjectOrVariant<Node>>,
) -> Option<Intersection> {
    let shooter = Owner::of(graph, shooter.to_base());
    let is_other = |hit: &Intersection| !shooter.owns(graph, hit.collider.to_base());
    nearest_solid(graph, origin, direction, reach, is_other)
}

pub(crate) fn is_solid(graph: &Graph, hit: &Intersection) -> bool {
    graph.try_get(hit.collider).is_ok_and(|collider| !collider.is_sensor())
}

pub(crate) fn nearest_solid(
    graph: &Graph,
    origin: Vector3<f32>,
    direction: Vector3<f32>,
    reach: f32,
    accept: impl Fn(&Intersection) -> bool,
) -> Option<Intersection> {
    nearest_accepted(graph, origin, direction, reach, |hit| is_solid(graph, hit) && accept(hit))
}

pub(crate) fn nearest_accepted(
    graph: &Graph,
    origin: Vector3<f32>,
    direction: Vector3<f32>,
    reach: f32,
    accept: impl Fn(&Intersection) -> bool,
) -> Option<Intersection> {
    let options = RayCastOptions {
        ray_origin: Some(origin).filter(is_finite)?.into(),
        ray_direction: unit(direction)?,
        max_len: Some(reach).filter(|reach| *reach >= 0.0)?.min(f32::MAX),
        groups: Default::default(),
        sort_results: false,
    };
    let mut nearest = Nearest { accept, found: None };
    graph.physics.cast_ray(options, &mut nearest);
    nearest.found
}

/// Unlike a fixed buffer, which drops its overflow before sorting, this never loses the nearest.
struct Nearest<F> {
    accept: F,
    found: Option<Intersection>,
}

impl<F: Fn(&Intersection) -> bool> QueryResultsStorage for Nearest<F> {
    fn push(&mut self, hit: Intersection) -> bool {
        if self.found.as_ref().is_none_or(|found| hit.toi < found.toi) && (self.accept)(&hit) {
            self.found = Some(hit);
        }
        true
    }

    fn clear(&mut self) {
        self.found = None;
    }

    fn sort_intersections_by<C: FnMut(&Intersection, &Intersection) -> Ordering>(&mut self, _: C) {}
}
