//! `results.json`: every figure of a run, and what it was computed from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plugins::Containment;
use crate::store::RESULTS_FILE;
use crate::sweep::SweepResults;
use crate::tasks::classes::ClassResults;
use crate::tasks::wsd::StoredRun;
use crate::tasks::wsd::scoring::WsdResults;

/// The version of the whole run folder's format.
pub const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// The version of sensemble that wrote it.
    pub program: String,
    /// The experiment file's name.
    pub name: String,
    /// The settings, after overrides and defaults.
    pub experiment: Value,
    pub containment: Containment,
    #[serde(flatten)]
    pub task: TaskResults,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum TaskResults {
    Wsd(Box<WsdResults>),
    Classes(Box<ClassResults>),
    Sweep(SweepResults),
}

impl Results {
    pub fn read(run: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let path = run.join(RESULTS_FILE);
        let json = fs::read(&path).with_context(|| {
            format!("{} is not a run folder: cannot read its {RESULTS_FILE}", run.display())
        })?;
        let damaged = || format!("{} is damaged; run the experiment again", path.display());
        let Header { format } = serde_json::from_slice(&json).with_context(damaged)?;
        ensure!(
            format <= FORMAT,
            "{} has format {format}, which needs a newer sensemble",
            run.display()
        );
        serde_json::from_slice(&json).with_context(damaged)
    }

    /// The settings and the rest of a single `wsd` run.
    pub fn read_wsd(run: &Path) -> Result<(Value, StoredRun)> {
        let Self { experiment, task: TaskResults::Wsd(results), .. } = Self::read(run)? else {
            bail!("{} is not a single run of `task: wsd`", run.display());
        };
        Ok((experiment, StoredRun::read(run, *results)?))
    }
}
