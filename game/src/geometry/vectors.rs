//! The engine's vectors, and the same in the form that the processor works on whole.

use fyrox::core::algebra::{Matrix3, Vector3};
use parry3d::glamx::{Mat3A, Vec3A};

#[inline]
pub(crate) fn wide(vector: Vector3<f32>) -> Vec3A {
    Vec3A::new(vector.x, vector.y, vector.z)
}

#[inline]
pub(crate) fn wide_matrix(matrix: &Matrix3<f32>) -> Mat3A {
    Mat3A::from_cols_array_2d(matrix.as_ref())
}

#[inline]
pub(crate) fn narrow(vector: Vec3A) -> Vector3<f32> {
    vector.to_array().into()
}

/// The vector's direction, unless it is zero or not a number.
#[inline]
pub(crate) fn unit(vector: Vector3<f32>) -> Option<Vector3<f32>> {
    wide_unit(wide(vector)).map(narrow)
}

/// Scaled first, since the square of a very large or small length is out of a float's range.
#[inline]
pub(crate) fn wide_unit(vector: Vec3A) -> Option<Vec3A> {
    let scaled = vector / vector.abs().max_element();
    scaled.is_finite().then(|| scaled.normalize())
}

pub(crate) fn is_finite(vector: &Vector3<f32>) -> bool {
    vector.iter().all(|part| part.is_finite())
}
