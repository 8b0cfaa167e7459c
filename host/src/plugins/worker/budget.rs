//! One plugin's time, shared by all of its workers.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Processor time, summed over workers and their threads. So the limit means the same for any
/// number of jobs, and whatever else the machine is doing.
///
/// A plugin that sleeps uses none, so it may also keep the host waiting for only as long again.
#[derive(Default)]
pub struct Budget {
    pub limit: Duration,
    spent_nanos: AtomicU64,
    asleep_nanos: AtomicU64,
}

impl Budget {
    pub fn new(limit: Duration) -> Arc<Self> {
        Arc::new(Self { limit, ..Self::default() })
    }

    /// Makes the whole limit available again.
    pub fn renew(&self) {
        self.spent_nanos.store(0, Relaxed);
        self.asleep_nanos.store(0, Relaxed);
    }

    pub fn is_exhausted(&self) -> bool {
        let most = self.spent_nanos.load(Relaxed).max(self.asleep_nanos.load(Relaxed));
        Duration::from_nanos(most) >= self.limit
    }

    pub(super) fn charge(&self, spent: Duration, asleep: Duration) {
        self.spent_nanos.fetch_add(spent.as_nanos() as u64, Relaxed);
        self.asleep_nanos.fetch_add(asleep.as_nanos() as u64, Relaxed);
    }
}
