use super::{narrow, wide, wide_matrix};
use fyrox::core::{
    algebra::{Matrix3, Matrix4, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
use parry3d::glamx::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

/// A node's transform without the projective row, which makes it cheaper to apply and invert.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Affine {
    pub linear: Matrix3<f32>,
    pub offset: Vector3<f32>,
}

impl Affine {
    pub fn identity() -> Self {
        Matrix4::identity().into()
    }

    pub fn point(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.linear * point + self.offset
    }

    /// The same, for work on many points.
    #[inline]
    pub fn wide(&self) -> Affine3A {
        Affine3A { matrix3: wide_matrix(&self.linear), translation: wide(self.offset) }
    }

    /// `None` for a transform that flattens space.
    #[inline]
    pub fn inverse(&self) -> Option<Self> {
        let inverse = self.wide().inverse();
        // What is not finite in the matrix spreads to the translation.
        inverse.translation.is_finite().then(|| inverse.into())
    }

    /// -1 for a transform that mirrors, else 1.
    #[inline]
    pub fn handedness(&self) -> f32 {
        wide_matrix(&self.linear).determinant().signum()
    }

    /// `inner` first, then this.
    #[inline]
    pub fn after(&self, inner: &Self) -> Self {
        (self.wide() * inner.wide()).into()
    }

    /// The bounds of a transformed box.
    pub fn bounds(&self, centre: Vector3<f32>, half: Vector3<f32>) -> AxisAlignedBoundingBox {
        let [least, most] = bounds(&self.wide(), wide(centre), wide(half));
        AxisAlignedBoundingBox::from_min_max(narrow(least), narrow(most))
    }
}

/// The least and greatest corners of the bounds of a transformed box.
#[inline]
pub(super) fn bounds(transform: &Affine3A, centre: Vec3A, half: Vec3A) -> [Vec3A; 2] {
    let (centre, half) = (transform.transform_point3a(centre), transform.matrix3.abs() * half);
    [centre - half, centre + half]
}

impl From<Affine3A> for Affine {
    #[inline]
    fn from(Affine3A { matrix3, translation }: Affine3A) -> Self {
        Self { linear: matrix3.to_cols_array_2d().into(), offset: narrow(translation) }
    }
}

impl From<Matrix4<f32>> for Affine {
    #[inline]
    fn from(matrix: Matrix4<f32>) -> Self {
        Self {
            linear: matrix.fixed_view::<3, 3>(0, 0).into(),
            offset: matrix.fixed_view::<3, 1>(0, 3).into(),
        }
    }
}
