//! What came of running a plugin, whatever its kind.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::plugins::{Cost, Failure, FailureKind, MachineFault};
use crate::text::one_line;

/// Of each plugin's notes, a run shows this many. Its log has the rest.
const MOST_NOTES: usize = 3;
const LONGEST_LOG: usize = 64 << 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome<T = ()> {
    /// As much as it produced.
    pub output: T,
    /// The first is the one to report.
    pub faults: Vec<Fault>,
    pub cost: Cost,
    /// What it printed.
    pub log: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub failure: Failure,
    /// The part of the work that was lost, such as a lexelt. With none, all of it was.
    pub part: Option<String>,
    /// If so, the message may hold test text.
    pub saw_test: bool,
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self { failure, part: None, saw_test: false }
    }
}

impl<T> Outcome<T> {
    /// Parts the output from the rest.
    pub fn split(self) -> (T, Outcome) {
        let Self { output, faults, cost, log } = self;
        (output, Outcome { output: (), faults, cost, log })
    }

    /// If so, how far it got depends on the machine, and none of its output should be used.
    pub fn ran_out_of_time(&self) -> bool {
        self.faults.iter().any(|fault| fault.failure.kind == FailureKind::Timeout)
    }

    /// What the plugin called `name` said with [`sensemble_api::note`].
    pub fn notes(&self, name: &str) -> Vec<String> {
        let notes =
            BTreeSet::from_iter(self.log.lines().filter_map(|line| line.strip_prefix("note: ")));
        notes
            .iter()
            .take(MOST_NOTES)
            .map(|note| format!("{name}: {}", one_line(note, 300)))
            .collect()
    }
}

impl Outcome {
    pub fn with<T>(self, output: T) -> Outcome<T> {
        Outcome { output, faults: self.faults, cost: self.cost, log: self.log }
    }

    /// Adds the outcome of more work by the same plugin.
    pub fn and(mut self, later: Self) -> Self {
        self.faults.extend(later.faults);
        self.cost.seconds += later.cost.seconds;
        self.cost.memory_mb = self.cost.memory_mb.max(later.cost.memory_mb);
        self.cost.cached &= later.cost.cached;
        // A plugin that crashes on every word would otherwise fill the log once for each.
        if self.log.len() < LONGEST_LOG {
            self.log += &later.log;
        }
        self
    }
}

/// A plugin's failure costs only its own row. The machine's is an error, since no figure would be fair.
pub fn blame(name: &str, failure: &Failure) -> Result<()> {
    ensure!(failure.kind != FailureKind::System, "{MachineFault}: `{name}` {failure}");
    Ok(())
}
