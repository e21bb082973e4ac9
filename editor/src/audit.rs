//! Keeps the list of problems up to date, off the main thread.

use fyrox::asset::manager::ResourceManager;
use fyrox_impacts::{Problem, RegistryData};
use std::{
    sync::{
        mpsc::{channel, Receiver, TryRecvError},
        Arc,
    },
    time::{Duration, Instant},
};

/// Assets go missing and get mended with no edit to the registry.
const RECHECK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Audit {
    pub of_registry: Vec<Problem>,
    pub of_markers: Vec<Problem>,
    started: Option<(Arc<RegistryData>, Instant)>,
    running: Option<Receiver<Vec<Problem>>>,
}

impl Audit {
    /// Errors first.
    pub fn problems(&self) -> Vec<&Problem> {
        self.of_markers.iter().chain(&self.of_registry).collect()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Says whether the problems have changed.
    pub fn update(&mut self, data: &Arc<RegistryData>, resources: &ResourceManager) -> bool {
        let found = match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return false,
            finished => finished.and_then(Result::ok),
        };
        self.running = None;
        let is_fresh =
            |(audited, at): &(_, Instant)| Arc::ptr_eq(audited, data) && at.elapsed() < RECHECK;
        if !self.started.as_ref().is_some_and(is_fresh) {
            let (sender, receiver) = channel();
            (self.started, self.running) = (Some((data.clone(), Instant::now())), Some(receiver));
            let (data, resources) = (data.clone(), resources.clone());
            resources.task_pool().spawn_task(async move {
                // The editor may have closed.
                let _ = sender.send(data.problems(&resources).await);
            });
        }
        found
            .filter(|found| *found != self.of_registry)
            .map(|found| self.of_registry = found)
            .is_some()
    }
}
