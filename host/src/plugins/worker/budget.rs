//! One plugin's time, shared by all of its workers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Wall time that is spent only while a worker owes an answer. Two busy workers spend it twice as
/// fast, so the limit means the same for any number of jobs.
#[derive(Debug)]
pub struct Budget {
    limit: Duration,
    meter: Mutex<Meter>,
}

#[derive(Debug)]
struct Meter {
    spent: Duration,
    busy_workers: u32,
    last_read: Instant,
}

impl Budget {
    pub fn new(limit: Duration) -> Arc<Self> {
        let meter = Meter { spent: Duration::ZERO, busy_workers: 0, last_read: Instant::now() };
        Arc::new(Self { limit, meter: Mutex::new(meter) })
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    pub fn spent(&self) -> Duration {
        self.meter().spent
    }

    /// Makes the whole limit available again.
    pub fn renew(&self) {
        self.meter().spent = Duration::ZERO;
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent() >= self.limit
    }

    /// Runs `wait` with the clock on.
    pub(super) fn charge<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.meter().busy_workers += 1;
        let outcome = wait();
        self.meter().busy_workers -= 1;
        outcome
    }

    fn meter(&self) -> MutexGuard<'_, Meter> {
        let mut meter = self.meter.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let since = (now - meter.last_read) * meter.busy_workers;
        meter.spent += since;
        meter.last_read = now;
        meter
    }
}
