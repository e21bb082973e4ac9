//! What a game reports.

mod direct;
mod footstep;
mod landing;

pub use direct::DirectDecal;
pub use footstep::{Foot, Footstep};

pub(crate) use footstep::RecentSteps;
pub(crate) use landing::Landing;

use crate::{
    class,
    geometry::{collider_pose, unit},
};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::{Handle, ObjectOrVariant},
    },
    scene::{
        graph::{
            physics::{ContactPair, FeatureId, Intersection},
            Graph,
        },
        node::Node,
    },
};

/// Something struck something. Points and directions are in the world, and need no normalising.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Hit<'a> {
    pub(crate) target: Target,
    pub(crate) class: Option<&'a str>,
    pub(crate) surface: Option<&'a str>,
    pub(crate) direction: Option<Vector3<f32>>,
    pub(crate) size_factor: f32,
    pub(crate) seed: Option<u64>,
    pub(crate) ignoring: Handle<Node>,
    pub(crate) foot: Option<Foot>,
}

/// A place on or near a collider, as the game gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub collider: Handle<Node>,
    pub point: Vector3<f32>,
    pub normal: Option<Vector3<f32>>,
    pub face: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    On(Spot),
    Around { centre: Vector3<f32>, radius: f32 },
    Behind { body: Spot, reach: f32 },
    Below { point: Vector3<f32>, reach: f32 },
}

impl<'a> Hit<'a> {
    fn new(target: Target) -> Self {
        Self {
            target,
            class: None,
            surface: None,
            direction: None,
            size_factor: 1.0,
            seed: None,
            ignoring: Handle::NONE,
            foot: None,
        }
    }

    /// A hit at a known point and normal on a collider.
    pub fn at(
        collider: Handle<impl ObjectOrVariant<Node>>,
        point: Vector3<f32>,
        normal: Vector3<f32>,
    ) -> Self {
        Self::new(Target::On(Spot {
            collider: collider.to_base(),
            point,
            normal: unit(normal),
            face: None,
        }))
    }

    /// A hit on the part of a collider nearest to a point: for melee and hit boxes.
    pub fn near(collider: Handle<impl ObjectOrVariant<Node>>, point: Vector3<f32>) -> Self {
        Self::at(collider, point, Vector3::zeros())
    }

    /// A blast. The nearest face within `radius` gets the effect, the cue and a decal that wraps on
    /// to all that it reaches. Up to three more faces are marked as parts of the same decal.
    pub fn around(centre: Vector3<f32>, radius: f32) -> Self {
        Self::new(Target::Around { centre, radius })
    }

    /// Splatter on what stands within `reach` behind a body that a ray hit. It has the body's
    /// surface and the class [`SPLATTER`](class::SPLATTER), so a surface with no such row leaves
    /// nothing.
    pub fn behind(body: &Intersection, direction: Vector3<f32>, reach: f32) -> Self {
        let body = body.into();
        let hit = Self::new(Target::Behind { body, reach });
        hit.class(class::SPLATTER).direction(direction)
    }

    /// The hit that the collider `striker` deals to the other collider of a contact, or `None`
    /// while they do not touch.
    pub fn from_contact(
        graph: &Graph,
        contact: &ContactPair,
        striker: Handle<impl ObjectOrVariant<Node>>,
    ) -> Option<Self> {
        let manifolds = contact.manifolds.iter();
        let points = manifolds.flat_map(|m| m.points.iter().map(move |point| (m, point)));
        let deepest = points.min_by(|(_, a), (_, b)| a.dist.total_cmp(&b.dist));
        let (manifold, point) = deepest.filter(|_| contact.has_any_active_contact)?;
        let (receiver, local, normal) = if contact.collider1.to_base() == striker.to_base() {
            (contact.collider2, point.local_p2, -manifold.normal)
        } else {
            (contact.collider1, point.local_p1, manifold.normal)
        };
        let point = collider_pose(graph, receiver.to_base())? * Point3::from(local);
        Some(Self::at(receiver, point.coords, normal))
    }

    /// The impact class, which picks the surface's override row. See [`class`].
    pub fn class(mut self, class: &'a str) -> Self {
        self.class = Some(class).filter(|class| !class.is_empty());
        self
    }

    /// Names the surface, in place of markers, tags and materials.
    pub fn surface(mut self, surface: &'a str) -> Self {
        self.surface = Some(surface).filter(|surface| !surface.is_empty());
        self
    }

    /// The way the projectile or blade was moving.
    pub fn direction(mut self, direction: Vector3<f32>) -> Self {
        self.direction = unit(direction);
        self
    }

    /// Multiplies the decal's size.
    pub fn size_factor(mut self, factor: f32) -> Self {
        self.size_factor = factor;
        self
    }

    /// Gives the same variant, size, spin and tint on every machine that replays this hit.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Lets the rays of [`around`](Self::around) and [`behind`](Self::behind) pass through the
    /// colliders under this node, and those of the moving body that it belongs to.
    pub fn ignoring(mut self, node: Handle<impl ObjectOrVariant<Node>>) -> Self {
        self.ignoring = node.to_base();
        self
    }
}

impl From<&Intersection> for Hit<'_> {
    fn from(intersection: &Intersection) -> Self {
        Self::new(Target::On(intersection.into()))
    }
}

impl From<&Intersection> for Spot {
    fn from(intersection: &Intersection) -> Self {
        Self {
            collider: intersection.collider.to_base(),
            point: intersection.position.coords,
            normal: unit(intersection.normal),
            face: match intersection.feature {
                FeatureId::Face(index) => Some(index),
                _ => None,
            },
        }
    }
}
