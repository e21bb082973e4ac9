//! Finds the mesh and the triangle behind a point on a collider.

mod affine;
mod colliders;
mod contact;
mod coverage;
mod face_table;
mod levels;
mod locator;
mod meshes;
mod nearest;
mod pose;
mod prefetch;
mod rays;
mod skin_tree;
mod skins;
mod swatch;
mod terrain;
mod tree;
mod trees;
mod triangles;
mod vectors;

pub use rays::first_solid_hit;

pub(crate) use affine::Affine;
pub(crate) use colliders::{collider_pose, lowest_point, to_drawn, Owner};
pub(crate) use contact::{Contact, Touch};
pub(crate) use coverage::Coverage;
pub(crate) use levels::Level;
pub(crate) use locator::Locator;
pub(crate) use meshes::{ancestors, is_shown, material, static_batch};
pub(crate) use nearest::Facet;
pub(crate) use pose::{bone_matrix, bones, Binding, Pose};
pub(crate) use prefetch::{prefetch, prefetch_start};
pub(crate) use rays::{is_solid, nearest_accepted, nearest_solid};
pub(crate) use skin_tree::SkinTree;
pub(crate) use skins::{is_skinned, Skins};
pub(crate) use swatch::{Scrap, SkinVertex};
pub(crate) use terrain::{chunks_within, with_plot, Plot};
pub(crate) use tree::Tree;
pub(crate) use trees::Trees;
pub(crate) use triangles::{with_triangles, Triangles, Vertices};
pub(crate) use vectors::{is_finite, narrow, unit, wide, wide_matrix, wide_unit};
