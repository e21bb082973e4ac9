use fyrox::core::log::{Log, LogMessage};
use std::sync::mpsc::{channel, Receiver};

/// Reads the engine's log. All tests write to it, so look for text that only one can cause.
pub struct Logs(Receiver<LogMessage>);

impl Logs {
    pub fn listen() -> Self {
        let (sender, receiver) = channel();
        Log::add_listener(sender);
        Self(receiver)
    }

    /// How many messages since the last call hold `text`.
    pub fn count(&self, text: &str) -> usize {
        self.0.try_iter().filter(|message| message.content.contains(text)).count()
    }
}
