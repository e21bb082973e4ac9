use fyrox::rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The random numbers of one hit. The generator is the same on every platform.
#[derive(Clone)]
pub(crate) struct Dice {
    rng: Pcg32,
    is_seeded: bool,
}

impl Dice {
    pub fn new(seed: Option<u64>, otherwise: &mut Pcg32) -> Self {
        Self {
            rng: Pcg32::seed_from_u64(seed.unwrap_or_else(|| otherwise.gen())),
            is_seeded: seed.is_some(),
        }
    }

    /// Dice of the same kind, whose use does not shift these.
    pub fn fork(&mut self) -> Self {
        Self { rng: Pcg32::new(self.rng.gen(), self.rng.gen()), ..*self }
    }

    pub fn between(&mut self, (least, most): (f32, f32)) -> f32 {
        least + (most - least) * self.rng.gen::<f32>()
    }

    pub fn seed(&mut self) -> u64 {
        self.rng.gen()
    }
}

/// A list to pick from at random, never the same twice running.
pub(crate) struct Choice<T> {
    options: Vec<T>,
    last: AtomicU32,
}

impl<T> Choice<T> {
    pub fn new(options: Vec<T>) -> Self {
        Self { options, last: AtomicU32::new(u32::MAX) }
    }

    pub fn options(&self) -> &[T] {
        &self.options
    }

    /// Seeded dice do not read the history.
    pub fn pick(
        &self,
        dice: &mut Dice,
        mut is_usable: impl FnMut(&T) -> bool,
    ) -> Option<(usize, &T)> {
        let last = (!dice.is_seeded).then(|| self.last.load(Relaxed));
        let roll: u32 = dice.rng.gen();
        let last = last.filter(|&last| (last as usize) < self.options.len());
        // All are usable but for faults, so only the one that is rolled is looked at.
        let rolled = roll.checked_rem(self.options.len() as u32 - u32::from(last.is_some()));
        let rolled = rolled
            .map(|place| (place + u32::from(last.is_some_and(|last| last <= place))) as usize);
        if let Some((index, option)) = rolled.and_then(|i| Some((i, self.options.get(i)?))) {
            if is_usable(option) {
                return Some((index, option));
            }
        }
        let numbered = || (0..).zip(&self.options);
        let mut is_fresh = |&(index, option): &(u32, &T)| Some(index) != last && is_usable(option);
        let picked = match numbered().filter(&mut is_fresh).count() {
            0 => numbered().find(|(_, option)| is_usable(option)),
            fresh => numbered().filter(is_fresh).nth(roll as usize % fresh),
        };
        picked.map(|(index, option)| (index as usize, option))
    }

    /// Notes that a pick was used. One that was rejected or seeded leaves the history alone.
    pub fn remember(&self, index: usize, dice: &Dice) {
        if !dice.is_seeded {
            self.last.store(index as u32, Relaxed);
        }
    }
}
