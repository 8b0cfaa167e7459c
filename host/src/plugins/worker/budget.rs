//! One plugin's time, shared by all of its workers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Processor time, summed over workers and their threads. So the limit means the same for any
/// number of jobs, and whatever else the machine is doing.
///
/// A plugin that sleeps uses none, so it may also keep the host waiting for only as long again.
#[derive(Debug)]
pub struct Budget {
    limit: Duration,
    meter: Mutex<Meter>,
}

#[derive(Debug, Default)]
struct Meter {
    spent: Duration,
    asleep: Duration,
}

impl Budget {
    pub fn new(limit: Duration) -> Arc<Self> {
        Arc::new(Self { limit, meter: Mutex::default() })
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    /// Makes the whole limit available again.
    pub fn renew(&self) {
        *self.meter() = Meter::default();
    }

    pub fn is_exhausted(&self) -> bool {
        let meter = self.meter();
        meter.spent.max(meter.asleep) >= self.limit
    }

    pub(super) fn charge(&self, processor_time: Duration) {
        self.meter().spent += processor_time;
    }

    pub(super) fn charge_sleep(&self, time: Duration) {
        self.meter().asleep += time;
    }

    fn meter(&self) -> MutexGuard<'_, Meter> {
        self.meter.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
