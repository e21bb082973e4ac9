//! What the preview is to show: some shots, then some later hits, then some time.

use super::Wall;
use fyrox::{core::algebra::Vector2, resource::texture::TextureResource};
use fyrox_impacts::{Budget, Skip, StageCounts};
use std::{collections::VecDeque, path::PathBuf};

/// Older shots are forgotten, so that a replay fits in a frame.
const MOST_SHOTS: usize = 2000;
const BURST: usize = 12;
const AUTO_FIRE_SECONDS: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// From -1 to 1 across the wall.
    pub spot: Vector2<f32>,
    /// Seconds since the shot before.
    pub delay: f32,
}

#[derive(Default)]
pub(crate) struct PreviewState {
    /// Seconds since the last shot.
    pub age: f32,
    pub later: u32,
    /// Metres that the camera stands back.
    pub further: f32,
    pub wall: Wall,
    pub is_paused: bool,
    pub plays_sound: bool,
    /// A texture for the wall, until the studio takes it.
    pub backdrop: Option<PathBuf>,
    pub(super) shots: VecDeque<Shot>,
    /// All shots there have been. Each one's number is its seed.
    pub(super) fired: u64,
    /// Seconds until auto-fire shoots again.
    reload: Option<f32>,

    // What the replay has found.
    pub target: Option<TextureResource>,
    pub counts: StageCounts,
    pub budget: Budget,
    pub skip: Option<Skip>,
    /// After this many seconds nothing changes any more.
    pub longest_age: f32,
    /// The longest draw distance of the decals on show.
    pub farthest: Option<f32>,
    pub is_settled: bool,
}

impl PreviewState {
    pub fn shoot(&mut self, spot: Vector2<f32>) {
        if self.shots.len() == MOST_SHOTS {
            self.shots.pop_front();
        }
        self.shots.push_back(Shot { spot, delay: std::mem::take(&mut self.age) });
        self.fired += 1;
        self.later = 0;
    }

    pub fn burst(&mut self) {
        (0..BURST).for_each(|_| self.shoot_anywhere());
    }

    pub fn clear(&mut self) {
        self.shots.clear();
        (self.age, self.later) = (0.0, 0);
    }

    pub fn is_auto_firing(&self) -> bool {
        self.reload.is_some()
    }

    pub fn toggle_auto_fire(&mut self) {
        self.reload = self.reload.is_none().then_some(0.0);
        self.is_paused &= self.reload.is_none();
    }

    pub fn scrub_age(&mut self, seconds: f32) {
        (self.age, self.is_paused) = (seconds.max(0.0), true);
    }

    pub fn scrub_later(&mut self, hits: u32) {
        (self.later, self.is_paused) = (hits, true);
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.is_paused && (self.is_auto_firing() || self.age < self.longest_age)
    }

    pub(super) fn advance(&mut self, dt: f32) {
        if self.is_paused {
            return;
        }
        self.age = (self.age + dt).min(self.longest_age);
        self.reload = self.reload.map(|seconds| seconds - dt);
        if self.reload.is_some_and(|seconds| seconds <= 0.0) {
            self.reload = Some(AUTO_FIRE_SECONDS);
            self.shoot_anywhere();
        }
    }

    /// Steps by the plastic ratio, which spreads any run of shots evenly.
    fn shoot_anywhere(&mut self) {
        let steps = Vector2::new(0.754_877_666, 0.569_840_291) * self.fired as f64;
        self.shoot(steps.map(|step| ((step + 0.5).fract() as f32 * 2.0 - 1.0) * 0.8));
    }
}
