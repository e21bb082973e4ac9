use super::{upright, Frame};
use crate::{
    fold::DecalSettings,
    hit::Target,
    lifecycle::Admission,
    tables::{Dice, Variant},
    DecalId, DecalKind, Foot, Hit, Name, Setting, Skip, Spin, Wrap,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::node::Node,
};
use std::f32::consts::TAU;

const LARGEST_SIZE: f32 = 1000.0;
const SMALLEST_SIZE: f32 = 0.0001;

/// What a neighbour needs for a decal to run on to it.
#[derive(Clone, Default)]
pub(crate) enum Gate {
    /// No marker that forbids it.
    #[default]
    Markers,
    /// Also a surface that has decals for this impact class, or for hits with no row.
    Surface(Option<Name>),
}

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
    pub gate: Gate,
    /// The shooter or walker, which it never runs on to.
    pub ignoring: Handle<Node>,
    /// The newest decal, if this is a further part of it.
    pub joins: Option<DecalId>,
    pub wraps: bool,
    angle: f32,
    random_factor: f32,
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
        let tint_mix = dice.between((0.0, 1.0));
        let random_factor = dice.between(settings.scale);
        Self {
            variant,
            variant_index,
            settings,
            kind: if is_step { DecalKind::Footprint } else { DecalKind::Impact },
            mirrored: hit.foot.is_some() && hit.foot == mirrored_foot,
            tint_mix,
            heading: hit.direction.filter(|_| spin == Spin::AlongDirection),
            angle: if spin == Spin::Random { any_angle } else { 0.0 },
            random_factor,
            size_factor: random_factor * settings.size_multiplier * hit.size_factor,
            dice: dice.fork(),
            gate: Gate::default(),
            ignoring: hit.ignoring,
            joins: None,
            wraps: match settings.wrap {
                Wrap::Blasts => matches!(hit.target, Target::Around { .. }),
                always_or_never => always_or_never == Wrap::Always,
            },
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

    /// Its size before the random factor, which is the same for all decals of its kind.
    pub fn nominal_size(&self, frame: &Frame) -> f32 {
        frame.size / self.random_factor * self.settings.scale.1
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
