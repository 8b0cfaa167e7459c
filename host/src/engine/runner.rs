//! Does a job's work unless the cache has its outcome.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::Job;
use super::member::Standing;
use super::outcome::{Outcome, blame};
use crate::plugins::Installation;
use crate::progress::Progress;
use crate::store::cache::{Cache, Key};

/// All that running plugins takes from its surroundings.
#[derive(Clone)]
pub struct Engine {
    pub installation: Arc<Installation>,
    pub cache: Cache,
    pub progress: Progress,
}

impl Engine {
    pub fn new(installation: Installation, progress: Progress) -> Self {
        Self {
            cache: Cache::in_folder(&installation.cache),
            installation: Arc::new(installation),
            progress,
        }
    }

    /// The outcome of `work`. `sent` is a hash of everything that it sends to the plugin.
    pub fn run<T: Serialize + DeserializeOwned>(
        &self,
        job: &Job,
        sent: &Key,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Result<Outcome<T>> {
        let known = self.cache.get::<Outcome<T>>(&job.key(sent));
        if let Some(mut outcome) = known.or_else(|| self.known_failure(job, sent)) {
            outcome.cost.cached = true;
            return Ok(outcome);
        }
        let outcome = work();
        self.record_failure(job, sent, &outcome)?;
        if outcome.faults.is_empty() {
            self.cache.put(&job.key(sent), &outcome);
        }
        Ok(outcome)
    }

    /// How a submission failed at the same work in an earlier grading.
    pub fn known_failure<T: DeserializeOwned>(&self, job: &Job, sent: &Key) -> Option<Outcome<T>> {
        self.cache.failures().get(&job.key(sent))
    }

    /// Remembers a submission's own failure. The machine's is an error, and is held against nobody.
    pub fn record_failure<T: Serialize>(
        &self,
        job: &Job,
        sent: &Key,
        outcome: &Outcome<T>,
    ) -> Result<()> {
        outcome.faults.iter().try_for_each(|fault| blame(&job.member.name, &fault.failure))?;
        if !outcome.faults.is_empty() && job.member.standing == Standing::Submission {
            self.cache.failures().put(&job.key(sent), outcome);
        }
        Ok(())
    }
}
