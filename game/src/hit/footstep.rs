use super::{Hit, Target};
use crate::class;
use fyrox::{
    core::{
        algebra::Vector3,
        pool::{Handle, ObjectOrVariant},
    },
    scene::node::Node,
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const DEFAULT_REACH: f32 = 0.5;
/// Blended clips send the same step twice within this many seconds.
const REPEAT_SECONDS: f64 = 0.1;
/// Steps that name no walker are one walker's if they are this close.
const REPEAT_METRES: f32 = 0.3;

/// Which foot came down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foot {
    /// The left foot.
    Left,
    /// The right foot.
    #[default]
    Right,
}

/// A foot came down. It gets only what the surface's `footstep` row gives.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Footstep<'a>(pub(crate) Hit<'a>);

impl<'a> Footstep<'a> {
    /// A step on the ground within half a metre below `ankle`.
    pub fn below(ankle: Vector3<f32>) -> Self {
        let target = Target::Below { point: ankle, reach: DEFAULT_REACH };
        Self(Hit::new(target).class(class::FOOTSTEP)).foot(Foot::default())
    }

    /// The way the toes point.
    pub fn facing(self, forward: Vector3<f32>) -> Self {
        Self(self.0.direction(forward))
    }

    /// Which foot it is; the right one unless set.
    pub fn foot(mut self, foot: Foot) -> Self {
        self.0.foot = Some(foot);
        self
    }

    /// The walker. Colliders under this node, and those of the moving body that it belongs to, are
    /// not ground.
    pub fn ignoring(self, walker: Handle<impl ObjectOrVariant<Node>>) -> Self {
        Self(self.0.ignoring(walker))
    }

    /// How many metres below the ankle the ground may be.
    pub fn reach(mut self, metres: f32) -> Self {
        if let Target::Below { reach, .. } = &mut self.0.target {
            *reach = metres;
        }
        self
    }

    /// Names the surface, in place of markers, tags and materials.
    pub fn surface(self, surface: &'a str) -> Self {
        Self(self.0.surface(surface))
    }

    /// Multiplies the print's size.
    pub fn size_factor(self, factor: f32) -> Self {
        Self(self.0.size_factor(factor))
    }

    /// Gives the same variant, size and tint on every machine that replays this step.
    pub fn seed(self, seed: u64) -> Self {
        Self(self.0.seed(seed))
    }
}

struct Step {
    time: f64,
    walker: Handle<Node>,
    foot: Foot,
    point: Vector3<f32>,
}

/// The steps of the last moment.
#[derive(Default)]
pub(crate) struct RecentSteps(VecDeque<Step>);

impl RecentSteps {
    /// Whether the hit is a step that has just been taken. If it is a new step, it is remembered.
    pub fn is_repeat(&mut self, hit: &Hit, now: f64) -> bool {
        let (Some(foot), Target::Below { point, .. }) = (hit.foot, hit.target) else {
            return false;
        };
        while self.0.front().is_some_and(|step| now - step.time >= REPEAT_SECONDS) {
            self.0.pop_front();
        }
        let walker = hit.ignoring;
        let is_repeat = self.0.iter().any(|step| {
            let is_close = step.point.metric_distance(&point) < REPEAT_METRES;
            step.foot == foot && step.walker == walker && (walker.is_some() || is_close)
        });
        if !is_repeat {
            self.0.push_back(Step { time: now, walker, foot, point });
        }
        is_repeat
    }
}
