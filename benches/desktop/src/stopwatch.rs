//! Timing work on a machine that other programs share.

use std::time::{Duration, Instant};

const ROUNDS: usize = 150;
const TURN: Duration = Duration::from_millis(2);

/// Work to time.
pub struct Job<'a> {
    work: Box<dyn FnMut() + 'a>,
    /// How many things one call of the work does.
    count: usize,
    /// Nanoseconds for each thing, in the turn that other programs disturbed least.
    pub best: f64,
}

impl<'a> Job<'a> {
    pub fn new(count: usize, work: impl FnMut() + 'a) -> Self {
        Self { work: Box::new(work), count, best: f64::INFINITY }
    }

    fn take_turn(&mut self) {
        let (start, mut done) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            (self.work)();
            done += self.count;
        }
        self.best = self.best.min(start.elapsed().as_secs_f64() * 1e9 / done as f64);
    }
}

/// Times the jobs in short turns, one after another, so that a busy spell slows them all alike.
pub fn race<'a, 'b: 'a>(jobs: impl IntoIterator<Item = &'a mut Job<'b>>) {
    let mut jobs: Vec<_> = jobs.into_iter().collect();
    for _ in 0..ROUNDS {
        jobs.iter_mut().for_each(|job| job.take_turn());
    }
}
