use super::{upright, Frame};
use crate::{
    fold::DecalSettings,
    lifecycle::Admission,
    tables::{Dice, Variant},
    DecalKind, Foot, Hit, Setting, Skip, Spin,
};
use fyrox::core::algebra::{Vector2, Vector3};
use std::f32::consts::TAU;

const LARGEST_SIZE: f32 = 1000.0;
const SMALLEST_SIZE: f32 = 0.0001;

/// A decal with all its random choices made, which can wait for its assets.
pub(crate) struct Request {
    pub variant: Variant,
    pub variant_index: usize,
    pub settings: DecalSettings,
    pub kind: DecalKind,
    pub mirrored: bool,
    pub tint_mix: f32,
    pub heading: Option<Vector3<f32>>,
    pub dice: Dice,
    angle: f32,
    size_factor: f32,
}

impl Request {
    pub fn roll(
        (variant_index, variant): (usize, Variant),
        settings: DecalSettings,
        hit: &Hit,
        mirrored_foot: Option<Foot>,
        dice: &mut Dice,
    ) -> Self {
        let is_step = hit.class.is_some_and(|c| c.eq_ignore_ascii_case(crate::class::FOOTSTEP));
        let spin = if is_step { Spin::AlongDirection } else { settings.spin };
        let any_angle = dice.between((0.0, TAU));
        Self {
            variant,
            variant_index,
            settings,
            kind: if is_step { DecalKind::Footprint } else { DecalKind::Impact },
            mirrored: hit.foot.is_some() && hit.foot == mirrored_foot,
            tint_mix: dice.between((0.0, 1.0)),
            heading: hit.direction.filter(|_| spin == Spin::AlongDirection),
            angle: if spin == Spin::Random { any_angle } else { 0.0 },
            size_factor: dice.between(settings.scale) * settings.size_multiplier * hit.size_factor,
            dice: dice.fork(),
        }
    }

    /// `own_size` is the size of the look or prefab, for a surface that sets none.
    pub fn frame(
        &self,
        centre: Vector3<f32>,
        normal: Vector3<f32>,
        own_size: f32,
        proportions: Vector2<f32>,
    ) -> Result<Frame, Skip> {
        let size = self.settings.size.unwrap_or(own_size) * self.size_factor;
        if !(SMALLEST_SIZE..=LARGEST_SIZE).contains(&size) {
            return Err(Skip::BadInput);
        }
        let unturned = upright(normal, self.heading);
        let (sin, cos) = self.angle.sin_cos();
        let up = unturned * cos + normal.cross(&unturned) * sin;
        Ok(Frame::new(centre, normal, up, size, proportions))
    }

    pub fn admission(&self, own_lifetime: Option<f32>) -> Admission {
        let lifetime = match self.settings.lifetime {
            Setting::Inherit => own_lifetime,
            decided => decided.get().copied(),
        };
        Admission {
            kind: self.kind,
            lifetime: lifetime.map(|seconds| seconds * self.settings.lifetime_multiplier),
            weathering: self.settings.weathering,
        }
    }
}
