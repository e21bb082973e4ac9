//! The triangle that a point or a shot most likely means.

use super::{
    affine::bounds,
    narrow,
    terrain::{chunks_within, most_visible_layer, with_plot},
    wide, wide_unit, Affine, Pose, SkinTree, Tree, Triangles, Vertices,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, terrain::Terrain},
};
use parry3d::{
    bounding_volume::Aabb,
    glamx::{Mat3A, Vec3A},
    partitioning::BvhLeafCost,
    query::{PointQuery, Ray, RayCast},
    shape::Triangle,
};
use std::convert::Infallible;

/// Added to every distance, so that the way they face still parts triangles that touch the point.
const TIE_METRES: f32 = 0.0005;
/// A point that is on a triangle has a cost under this.
const TOUCHING: f32 = 0.002;
/// How many metres a shot is followed.
const SHOT_REACH: f32 = 1.25;
/// Most shots meet a skin within this many, so the rest is looked at only if they do not.
const LIKELY_REACH: f32 = 0.35;
/// A point this many metres past a terrain's edge is still on it.
const TERRAIN_SLACK: f32 = 0.001;

/// A point on one triangle, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub point: Vector3<f32>,
    /// The triangle's normal, on the side that was hit.
    pub normal: Vector3<f32>,
    /// 1 if the triangle winds counter-clockwise seen from that side, else -1.
    pub winding: f32,
    /// From the probe's point, or from its shot.
    pub distance: f32,
    /// The bone that moves it most, or `NONE`.
    pub bone: Handle<Node>,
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
    /// The first front that a shot from the point meets, going this way.
    Met(Vector3<f32>),
}

impl Probe {
    /// No facet between these corners costs less.
    pub fn least_cost(&self, [least, most]: [Vec3A; 2]) -> f32 {
        let point = wide(self.point);
        match self.facing {
            Facing::Met(way) => {
                self.shot_into(&Aabb::new(least.into(), most.into()), way).unwrap_or(f32::MAX)
            }
            _ => point.max(least).min(most).distance(point),
        }
    }

    pub fn facet(
        &self,
        triangles: &Triangles,
        vertices: Vertices,
        world: &Affine,
    ) -> Option<Facet> {
        self.rate_placed(triangles.corners(vertices)?, world)
    }

    /// The bounds of what is within some metres, in the space that `world` places.
    pub fn surroundings(&self, world: &Affine, metres: f32) -> Option<[Vec3A; 2]> {
        Some(bounds(&world.inverse()?.wide(), wide(self.point), Vec3A::splat(metres)))
    }

    /// Stands in for the triangles of a mesh that is scaled to nothing.
    pub fn in_place(&self) -> Option<Facet> {
        let Facing::Known(normal) = self.facing else {
            return None;
        };
        let (point, bone) = (self.point, Handle::NONE);
        Some(Facet { point, normal, winding: 1.0, distance: 0.0, bone, cost: f32::MAX })
    }

    /// The best facet that costs less than `limit`. With no tree, it tries every triangle.
    pub fn search(
        &self,
        triangles: &Triangles,
        tree: Option<&Tree>,
        world: &Affine,
        limit: f32,
    ) -> Option<Facet> {
        let facet = |vertices| self.facet(triangles, vertices, world);
        let Some(tree) = tree else {
            let all = triangles.all().filter_map(facet).filter(|facet| facet.cost < limit);
            return all.min_by(|a, b| a.cost.total_cmp(&b.cost));
        };
        // Most points are on their mesh, and then what is farther need not be measured.
        let mut best = None::<Facet>;
        if let Some(near) =
            self.surroundings(world, TOUCHING).filter(|_| !matches!(self.facing, Facing::Met(_)))
        {
            tree.overlapping(near, |vertices| {
                let under = best.map_or(limit.min(TOUCHING), |best| best.cost);
                best = facet(vertices).filter(|facet| facet.cost < under).or(best);
                Some(())
            });
        }
        let least_cost = |centre, half| self.least_cost(bounds(&world.wide(), centre, half));
        best.or_else(|| tree.cheapest(limit, least_cost, facet))
    }

    pub fn search_skin(
        &self,
        tree: &SkinTree,
        pose: &mut Pose,
        bones: &[Handle<Node>],
        limit: f32,
    ) -> Option<Facet> {
        let handedness = pose.handedness();
        let rate = |corners| self.rate(corners, handedness);
        let (facet, vertex) = match self.facing {
            Facing::Met(way) => {
                self.shoot_skin(tree, pose, way, rate).filter(|(f, _)| f.cost < limit)
            }
            _ => tree.cheapest(pose, limit, &|bounds| self.least_cost(bounds), &rate),
        }?;
        let bone = tree.vertices.get(vertex as usize)?.binding.strongest();
        Some(Facet { bone: *bones.get(usize::from(bone))?, ..facet })
    }

    /// Looks along the shot, where it is a box as thin as a thread.
    fn shoot_skin(
        &self,
        tree: &SkinTree,
        pose: &mut Pose,
        way: Vector3<f32>,
        rate: impl Fn([Vec3A; 3]) -> Option<Facet>,
    ) -> Option<(Facet, u32)> {
        let (x, y) = wide(way).any_orthonormal_pair();
        let (axes, mut first) = ([narrow(x), narrow(y), way], None::<(Facet, u32)>);
        let mut seen_at = 0.0;
        pose.seen_from(self.point, axes);
        for (from, to) in [(0.0, LIKELY_REACH), (LIKELY_REACH, SHOT_REACH)] {
            let (middle, half) =
                ((from + to) / 2.0, Vec3A::new(TIE_METRES, TIE_METRES, (to - from) / 2.0));
            let ahead = Vector3::z() * (middle - std::mem::replace(&mut seen_at, middle));
            let pose = pose.seen_from(ahead, [Vector3::x(), Vector3::y(), Vector3::z()]);
            let in_world =
                |point| wide(self.point + way * middle) + Mat3A::from_cols(x, y, wide(way)) * point;
            let Ok(()) = tree.within::<Infallible>(pose, half, |scrap| {
                for &corners @ [a, ..] in scrap.triangles {
                    let met = rate(corners.map(|corner| in_world(scrap.posed.at(corner))));
                    if let Some(met) =
                        met.filter(|met| first.is_none_or(|(f, _)| met.cost < f.cost))
                    {
                        first = Some((met, scrap.ids[usize::from(a)]));
                    }
                }
                Ok(())
            });
            if first.is_some_and(|(met, _)| met.cost <= to) {
                break;
            }
        }
        first
    }

    /// The ground above or below the point, and the layer that shows there. A hole has none.
    pub fn search_terrain(&self, terrain: &Terrain) -> Option<(Facet, usize)> {
        let world = Affine::from(terrain.global_transform());
        let flat = world.inverse()?.point(self.point).xz();
        let (least, most) = (flat.add_scalar(-TERRAIN_SLACK), flat.add_scalar(TERRAIN_SLACK));
        chunks_within(terrain, least, most).find_map(|chunk| {
            let triangles = with_plot(chunk, |plot| plot.triangles(plot.cell_at(flat)))??;
            let rate = |corners: [_; 3]| self.rate_placed(corners.map(wide), &world);
            let facets = triangles.into_iter().filter_map(rate);
            let nearest = facets.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
            Some((nearest, most_visible_layer(chunk, flat)))
        })
    }

    #[inline]
    fn rate_placed(&self, [a, b, c]: [Vec3A; 3], world: &Affine) -> Option<Facet> {
        let place = |corner| world.wide().transform_point3a(corner);
        self.rate([place(a), place(b), place(c)], world.handedness())
    }

    fn rate(&self, [a, b, c]: [Vec3A; 3], handedness: f32) -> Option<Facet> {
        let (given, wound) = (wide(self.point), wide_unit((b - a).cross(c - a))?);
        let (front, triangle) = (wound * handedness, Triangle::new(a.into(), b.into(), c.into()));
        // Both queries lose precision on huge triangles, which must not lift a point off the plane.
        let flush = |point: Vec3A| point - wound * (point - a).dot(wound);
        let facet = |point, normal: Vec3A, distance, cost: f32| {
            let (winding, bone) = (normal.dot(wound).signum(), Handle::NONE);
            let (point, normal) = (narrow(point), narrow(normal));
            cost.is_finite().then_some(Facet { point, normal, winding, distance, bone, cost })
        };
        let (normal, hint) = match self.facing {
            Facing::Known(hint) => (wound * wound.dot(wide(hint)).signum(), hint),
            Facing::Likely(hint) => (front, hint),
            Facing::Met(way) => {
                let metres =
                    self.shot_into(&triangle, way).filter(|_| front.dot(wide(way)) < 0.0)?;
                return facet(flush(given + wide(way) * metres), front, 0.0, metres);
            }
        };
        let is_left = |from: Vec3A, to: Vec3A| (to - from).cross(given - from).dot(wound) >= 0.0;
        let point = flush(match is_left(a, b) & is_left(b, c) & is_left(c, a) {
            true => given,
            false => triangle.project_local_point(given.into(), true).point.into(),
        });
        let distance = point.distance(given);
        facet(point, normal, distance, (distance + TIE_METRES) * (2.0 - front.dot(wide(hint))))
    }

    fn shot_into(&self, shape: &impl RayCast, way: Vector3<f32>) -> Option<f32> {
        shape.cast_local_ray(&Ray::new(self.point.into(), way.into()), SHOT_REACH, true)
    }
}
