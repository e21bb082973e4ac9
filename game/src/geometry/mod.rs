//! Finds the mesh and the triangle behind a point on a collider.

mod affine;
mod colliders;
mod coverage;
mod face_table;
mod locator;
mod meshes;
mod nearest;
mod rays;
mod tree;
mod trees;
mod triangles;

pub use rays::first_solid_hit;

pub(crate) use affine::Affine;
pub(crate) use colliders::{collider_pose, lowest_point, to_drawn, Owner};
pub(crate) use coverage::Coverage;
pub(crate) use locator::{Contact, Locator, Touch};
pub(crate) use meshes::ancestors;
pub(crate) use nearest::Facet;
pub(crate) use rays::{is_solid, nearest_accepted, nearest_solid};
pub(crate) use tree::Tree;
pub(crate) use trees::Trees;
pub(crate) use triangles::{with_triangles, Triangles};
