//! The triangle that a point most likely means.

use super::{Affine, Tree, Triangles};
use crate::hit::unit;
use fyrox::core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox};
use parry3d::{partitioning::BvhLeafCost, query::PointQuery, shape::Triangle};

/// Added to every distance, so that the way they face still parts triangles that touch the point.
const TIE_METRES: f32 = 0.0005;

/// A point on one triangle, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub point: Vector3<f32>,
    /// The triangle's normal, on the side that was hit.
    pub normal: Vector3<f32>,
    /// 1 if the triangle winds counter-clockwise seen from that side, else -1.
    pub winding: f32,
    pub distance: f32,
    cost: f32,
}

impl BvhLeafCost for Facet {
    fn cost(&self) -> f32 {
        self.cost
    }
}

/// A point in the world, with what is known of the way its surface faces.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub point: Vector3<f32>,
    pub facing: Facing,
}

#[derive(Clone, Copy)]
pub(super) enum Facing {
    /// The normal of the hit, which decides the side too.
    Known(Vector3<f32>),
    /// Only a preference, or none if it is zero. The side is the triangle's front.
    Likely(Vector3<f32>),
}

impl Probe {
    pub fn distance_to(&self, bounds: &AxisAlignedBoundingBox) -> f32 {
        (self.point.sup(&bounds.min).inf(&bounds.max) - self.point).norm()
    }

    pub fn facet(&self, triangles: &Triangles, index: u32, world: &Affine) -> Option<Facet> {
        let [a, b, c] = triangles.corners(index)?.map(|corner| world.point(corner));
        let wound = unit((b - a).cross(&(c - a)))?;
        let triangle = Triangle::new(a.into(), b.into(), c.into());
        let on_edges: Vector3<f32> =
            triangle.project_local_point(self.point.into(), true).point.into();
        // The projection loses precision on huge triangles, which must not lift it off the plane.
        let point = on_edges - wound * (on_edges - a).dot(&wound);
        let distance = point.metric_distance(&self.point);

        let front = wound * world.linear.determinant().signum();
        let (normal, hint) = match self.facing {
            Facing::Known(hint) => (wound * wound.dot(&hint).signum(), hint),
            Facing::Likely(hint) => (front, hint),
        };
        let facet = Facet {
            point,
            normal,
            winding: normal.dot(&wound).signum(),
            distance,
            cost: (distance + TIE_METRES) * (2.0 - front.dot(&hint)),
        };
        facet.cost.is_finite().then_some(facet)
    }

    /// Stands in for the triangles of a mesh that is scaled to nothing.
    pub fn in_place(&self) -> Option<Facet> {
        let Facing::Known(normal) = self.facing else {
            return None;
        };
        Some(Facet { point: self.point, normal, winding: 1.0, distance: 0.0, cost: f32::MAX })
    }

    /// The best facet that costs less than `limit`. With no tree, it tries every triangle.
    pub fn search(
        &self,
        triangles: &Triangles,
        tree: Option<&Tree>,
        world: &Affine,
        limit: f32,
    ) -> Option<Facet> {
        let facet = |index| self.facet(triangles, index, world);
        let Some(tree) = tree else {
            let all = (0..triangles.count()).filter_map(facet).filter(|facet| facet.cost < limit);
            return all.min_by(|a, b| a.cost.total_cmp(&b.cost));
        };
        tree.cheapest(limit, |centre, half| self.distance_to(&world.bounds(centre, half)), facet)
    }
}
