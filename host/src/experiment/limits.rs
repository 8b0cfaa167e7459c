//! What each plugin may use.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Document;

const MOST_SECONDS: f64 = 1e7;

/// The experiment's `limits`. Each task has defaults that grow with its data.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// A plugin's total for the run.
    pub seconds: Option<f64>,
    /// For each of a plugin's workers.
    pub memory_mb: Option<u64>,
}

impl Limits {
    /// Checks the limits that the document has under `key`.
    pub fn check(&self, document: &Document, key: &str) -> Result<()> {
        if self.seconds.is_some_and(|seconds| seconds <= 0.0 || seconds > MOST_SECONDS) {
            let message = format!("`seconds` must be above 0 and at most {MOST_SECONDS}");
            return Err(document.error(&[key, "seconds"], message));
        }
        if self.memory_mb.is_some_and(|memory| !(16..1 << 32).contains(&memory)) {
            let message = "`memory_mb` is in megabytes, and must be at least 16";
            return Err(document.error(&[key, "memory_mb"], message));
        }
        Ok(())
    }

    pub fn time_or(&self, default_seconds: f64) -> Duration {
        Duration::from_secs_f64(self.seconds.unwrap_or(default_seconds))
    }

    pub fn memory_mb_or(&self, default: u64) -> u64 {
        self.memory_mb.unwrap_or(default)
    }
}
