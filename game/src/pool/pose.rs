//! Puts an instance at a place in the world, whatever its parent's scale.

use crate::geometry::Affine;
use fyrox::core::algebra::{Matrix3, Rotation3, UnitQuaternion, Vector3};

/// A node turns after it scales, so undoing a parent's uneven scale takes two nodes: the holder's
/// transform, then `inner` on the prefab's root.
pub(super) struct Pose {
    pub position: Vector3<f32>,
    pub rotation: UnitQuaternion<f32>,
    pub scale: Vector3<f32>,
    pub inner: Option<UnitQuaternion<f32>>,
}

impl Pose {
    pub fn of(local: &Affine) -> Option<Self> {
        const SQUARE_ENOUGH: f32 = 1e-4;
        const MOST_ITERATIONS: usize = 64;

        let lengths = Vector3::from_fn(|axis, _| local.linear.column(axis).norm());
        let axes = local.linear * Matrix3::from_diagonal(&lengths.map(f32::recip));
        let (mut outer, mut scale, mut inner) = if axes.tr_mul(&axes).is_identity(SQUARE_ENOUGH) {
            (axes, lengths, None)
        } else {
            let svd = local.linear.try_svd_unordered(true, true, f32::EPSILON, MOST_ITERATIONS)?;
            (svd.u?, svd.singular_values, svd.v_t)
        };
        // Only the scale can hold a reflection.
        if outer.determinant() < 0.0 {
            outer.column_mut(0).neg_mut();
            scale.x = -scale.x;
        }
        if let Some(inner) = inner.as_mut().filter(|inner| inner.determinant() < 0.0) {
            inner.row_mut(0).neg_mut();
            scale.x = -scale.x;
        }
        let turn = |matrix| UnitQuaternion::from(Rotation3::from_matrix_unchecked(matrix));
        Some(Self { position: local.offset, rotation: turn(outer), scale, inner: inner.map(turn) })
    }
}
