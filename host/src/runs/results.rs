//! `results.json`: every figure of a run, and what it was computed from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{classes, sweep, wsd};
use crate::plugins::{Containment, enforced};

/// The version of the whole run folder's format.
pub const FORMAT: u32 = 1;
pub const FILE: &str = "results.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    pub figures: Figures,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Figures {
    Wsd(Box<wsd::Figures>),
    Classes(Box<classes::Figures>),
    Sweep(sweep::Figures),
}

impl Results {
    pub fn new(name: String, experiment: &impl Serialize, figures: Figures) -> Result<Self> {
        Ok(Self {
            format: FORMAT,
            program: env!("CARGO_PKG_VERSION").to_owned(),
            name,
            experiment: serde_json::to_value(experiment)?,
            containment: enforced(),
            figures,
        })
    }

    pub fn read(run: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let path = run.join(FILE);
        let json = fs::read(&path).with_context(|| {
            format!("{} is not a run folder: cannot read its {FILE}", run.display())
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

    /// Every file that this run may have written.
    pub fn files(&self) -> Vec<String> {
        let (fixed, named): (&[&str], Vec<String>) = match &self.figures {
            Figures::Wsd(figures) => {
                let names = figures.systems.iter().map(|system| &system.name);
                let files = names
                    .flat_map(|name| [format!("answers/{name}.txt"), format!("logs/{name}.txt")]);
                (&["record/corpus.bin", "record/scores.bin", "record/votes.bin"], files.collect())
            }
            Figures::Classes(figures) => {
                let logs = figures.metrics.iter().map(|metric| format!("logs/{}.txt", metric.name));
                (&["classes.tsv", "record/neighbours.bin"], logs.collect())
            }
            Figures::Sweep(_) => (&["sweep.csv"], Vec::new()),
        };
        [FILE, "report.html"]
            .iter()
            .chain(fixed)
            .map(|&name| name.to_owned())
            .chain(named)
            .collect()
    }

    /// A sentence for each plugin that failed. Any makes the exit status 3.
    pub fn failures(&self) -> Vec<String> {
        match &self.figures {
            Figures::Wsd(figures) => figures.failures(),
            Figures::Classes(figures) => figures.failures(),
            Figures::Sweep(figures) => figures.failures.clone(),
        }
    }

    /// Whether it has test instances, whose score no choice should be made by.
    pub fn has_test_set(&self) -> bool {
        matches!(&self.figures, Figures::Wsd(figures) if figures.data.test > 0)
    }

    /// The figures that a sweep's table keeps.
    pub fn readings(&self) -> Vec<sweep::Reading> {
        match &self.figures {
            Figures::Wsd(figures) => figures.readings(),
            Figures::Classes(figures) => figures.readings(),
            Figures::Sweep(_) => Vec::new(),
        }
    }
}
