use fyrox::core::{
    algebra::{Matrix3, Matrix4, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};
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

    /// `None` for a transform that flattens space.
    pub fn inverse(&self) -> Option<Self> {
        let linear = self.linear.try_inverse()?;
        let offset = -(linear * self.offset);
        let is_finite = linear.iter().chain(&offset).all(|part| part.is_finite());
        is_finite.then_some(Self { linear, offset })
    }

    /// -1 for a transform that mirrors, else 1.
    pub fn handedness(&self) -> f32 {
        self.linear.determinant().signum()
    }

    /// `inner` first, then this.
    pub fn after(&self, inner: &Self) -> Self {
        Self { linear: self.linear * inner.linear, offset: self.point(inner.offset) }
    }

    /// The bounds of a transformed box.
    pub fn bounds(&self, centre: Vector3<f32>, half: Vector3<f32>) -> AxisAlignedBoundingBox {
        let (centre, half) = (self.point(centre), self.linear.abs() * half);
        AxisAlignedBoundingBox::from_min_max(centre - half, centre + half)
    }
}

impl From<Matrix4<f32>> for Affine {
    fn from(matrix: Matrix4<f32>) -> Self {
        Self {
            linear: matrix.fixed_view::<3, 3>(0, 0).into(),
            offset: matrix.fixed_view::<3, 1>(0, 3).into(),
        }
    }
}
