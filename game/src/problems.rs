use fyrox::{
    core::log::Log,
    fxhash::{hash64, FxHashSet},
};
use std::hash::Hash;

const MOST_KEPT: usize = 256;

/// Warnings, each logged once however often its cause recurs.
#[derive(Default)]
pub(crate) struct Problems {
    causes: FxHashSet<u64>,
    messages: Vec<String>,
}

impl Problems {
    pub fn report(&mut self, cause: impl Hash, message: impl FnOnce() -> String) {
        if self.causes.len() < MOST_KEPT && self.causes.insert(hash64(&cause)) {
            let message = message();
            Log::warn(format!("Impacts: {message}"));
            self.messages.push(message);
        }
    }

    pub fn messages(&self) -> &[String] {
        &self.messages
    }
}
