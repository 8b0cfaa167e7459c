//! A finished experiment, and its folder.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::results::{FORMAT, Results, TaskResults};
use crate::experiment::Document;
use crate::plugins::enforced;
use crate::store::{self, Destination, RESULTS_FILE, Staging};
use crate::sweep::SweepResults;
use crate::tasks::Run;

pub const REPORT_FILE: &str = "report.html";

/// A run that is not written yet.
pub struct Finished {
    /// The experiment file's name.
    pub name: String,
    /// The settings, after overrides and defaults.
    pub experiment: Value,
    pub content: Content,
}

pub enum Content {
    Single(Run),
    Sweep(SweepResults),
}

impl Finished {
    pub fn sweep(document: &Document, results: SweepResults) -> Self {
        let content = Content::Sweep(results);
        Self { name: document.name(), experiment: document.value().clone(), content }
    }

    pub fn single(document: &Document, run: Run) -> Result<Self> {
        Ok(Self {
            name: document.name(),
            experiment: run.scored().settings()?,
            content: Content::Single(run),
        })
    }

    /// Whether a plugin or a sweep's point failed.
    pub fn has_failures(&self) -> bool {
        match &self.content {
            Content::Single(run) => {
                run.scored().board().rows.iter().any(|row| row.failure.is_some())
            }
            Content::Sweep(sweep) => !sweep.failures.is_empty(),
        }
    }

    /// Writes everything but the report.
    pub fn write(&self, folder: &Staging) -> Result<()> {
        match &self.content {
            Content::Single(run) => run.scored().write(folder)?,
            Content::Sweep(sweep) => folder.write("sweep.csv", sweep.to_csv())?,
        }
        let results = Results {
            format: FORMAT,
            program: env!("CARGO_PKG_VERSION").to_owned(),
            name: self.name.clone(),
            experiment: self.experiment.clone(),
            containment: enforced(),
            task: match &self.content {
                Content::Single(Run::Wsd(run)) => TaskResults::Wsd(Box::new(run.results.clone())),
                Content::Single(Run::Classes(run)) => {
                    TaskResults::Classes(Box::new(run.results.clone()))
                }
                Content::Sweep(sweep) => TaskResults::Sweep(sweep.clone()),
            },
        };
        folder.write(RESULTS_FILE, serde_json::to_vec_pretty(&results)?)
    }
}

/// A folder that is new or empty or, with `replace`, holds an earlier run and nothing else.
pub fn destination(path: &Path, replace: bool) -> Result<Destination> {
    if store::is_empty(path) {
        return Destination::given(path, &[]);
    }
    let shown = path.display();
    let earlier = Results::read(path)
        .ok()
        .with_context(|| format!("{shown} is not empty and is not a run; choose another --out"))?;
    ensure!(
        replace,
        "{shown} already holds a run; choose another --out, or add --force to replace it"
    );
    let mut files = match earlier.task {
        TaskResults::Wsd(results) => results.files(),
        TaskResults::Classes(results) => results.files(),
        TaskResults::Sweep(_) => vec!["sweep.csv".to_owned()],
    };
    files.extend([RESULTS_FILE, REPORT_FILE].map(str::to_owned));
    Destination::given(path, &files)
}
