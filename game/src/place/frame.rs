use crate::geometry::Affine;
use fyrox::core::{
    algebra::{Matrix3, Vector2, Vector3},
    math::aabb::AxisAlignedBoundingBox,
};

/// A decal's box in the world. Its axes are right-handed and of unit length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub centre: Vector3<f32>,
    pub right: Vector3<f32>,
    pub up: Vector3<f32>,
    pub normal: Vector3<f32>,
    /// The longer side.
    pub size: f32,
    /// Half the width, height and depth. The box is as deep as it is long.
    pub half: Vector3<f32>,
    /// Whether it bends round corners.
    pub wraps: bool,
}

/// The unit vector across `normal` that is nearest to `heading`. With no heading, or a head-on one,
/// it is up a wall or along +Z on a floor.
pub(crate) fn upright(normal: Vector3<f32>, heading: Option<Vector3<f32>>) -> Vector3<f32> {
    let across = |way: Vector3<f32>| (way - normal * way.dot(&normal)).try_normalize(0.05);
    let fixed = || across(Vector3::y()).or_else(|| across(Vector3::z()));
    heading.and_then(across).or_else(fixed).unwrap_or_else(Vector3::z)
}

impl Frame {
    /// `proportions` are the picture's width and height, in any unit.
    pub fn new(
        centre: Vector3<f32>,
        normal: Vector3<f32>,
        up: Vector3<f32>,
        size: f32,
        proportions: Vector2<f32>,
    ) -> Self {
        Self {
            centre,
            right: up.cross(&normal),
            up,
            normal,
            size,
            half: (proportions / proportions.max()).push(1.0) * size / 2.0,
            wraps: false,
        }
    }

    pub fn scaled(&self, factor: f32) -> Self {
        Self { size: self.size * factor, half: self.half * factor, ..*self }
    }

    /// Its bounds in another space.
    pub fn bounds(&self, from_world: &Affine) -> AxisAlignedBoundingBox {
        from_world.after(&self.box_to_world()).bounds(Vector3::zeros(), Vector3::repeat(1.0))
    }

    pub fn axes(&self) -> Matrix3<f32> {
        Matrix3::from_columns(&[self.right, self.up, self.normal])
    }

    /// From the box's own coordinates, which run from -1 to 1, to the world.
    pub fn box_to_world(&self) -> Affine {
        Affine { linear: self.axes() * Matrix3::from_diagonal(&self.half), offset: self.centre }
    }
}
