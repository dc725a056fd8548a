//! A thread for work of which only the newest request matters.

use super::system;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};

/// Tells a job whether it is still the newest.
pub type Wanted<'a> = &'a dyn Fn() -> bool;
type Job<State> = Box<dyn FnOnce(&mut State, Wanted<'_>) + Send>;

/// The thread keeps a `State` from one job to the next.
pub struct Latest<State = ()> {
    jobs: Sender<(u64, Job<State>)>,
    newest: Arc<AtomicU64>,
}

impl<State: Default + 'static> Latest<State> {
    pub fn new(name: &str) -> Self {
        let (jobs, inbox) = mpsc::channel::<(u64, Job<State>)>();
        let newest = Arc::new(AtomicU64::new(0));
        let seen = newest.clone();
        system::spawn(name, move || {
            let mut state = State::default();
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                job(&mut state, &|| seen.load(Relaxed) == number);
            }
        });
        Self { jobs, newest }
    }

    pub fn submit(&self, job: impl FnOnce(&mut State, Wanted<'_>) + Send + 'static) {
        // The thread lives as long as this sender does.
        let _ = self.jobs.send((self.newest.fetch_add(1, Relaxed) + 1, Box::new(job)));
    }
}

impl<State> Drop for Latest<State> {
    fn drop(&mut self) {
        self.newest.fetch_add(1, Relaxed);
    }
}
