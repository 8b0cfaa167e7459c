//! Runs experiments: sends data to workers, hands their tables to the algorithms, and keeps the results.

pub mod cache;
pub mod classes;
mod folder;
pub mod grade;
pub mod members;
pub mod progress;
pub mod record;
pub mod results;
pub mod spreadsheet;
pub mod sweep;
pub mod wsd;

use std::path::PathBuf;

use anyhow::Result;

pub use folder::{Destination, Staging};
pub use results::{Figures, Results};

use crate::experiment::{Document, Sweep, Task};
use crate::plugins::{Catalog, Search};

/// What the command line says about how to run.
#[derive(Clone, Debug)]
pub struct Options {
    pub plugins: Vec<PathBuf>,
    pub cache: cache::Cache,
    /// Say nothing on standard error, as a point of a sweep.
    pub is_quiet: bool,
    /// A class's submissions will join the plugins, and the working folder's `plugins` will not.
    pub is_grading: bool,
}

impl Options {
    /// The plugins that are present, with those of the experiment's `plugins`.
    /// No build can read the `secrets`.
    pub fn catalog(
        &self,
        document: &Document,
        listed: &[PathBuf],
        secrets: &[PathBuf],
    ) -> Result<Catalog> {
        let mut extra = self.plugins.clone();
        for (index, path) in listed.iter().enumerate() {
            extra.push(document.existing(&["plugins", &index.to_string()], path)?);
        }
        Search { extra: &extra, local: !self.is_grading, secrets }.run()
    }
}

/// An experiment that has been checked, and needs only to be run.
pub enum Plan {
    Wsd(Box<wsd::Plan>),
    Classes(Box<classes::Plan>),
}

impl Plan {
    pub fn new(document: &Document, options: &Options) -> Result<Self> {
        match document.task()? {
            Task::Wsd => Ok(Self::Wsd(Box::new(wsd::Plan::new(document, options)?))),
            Task::Classes => Ok(Self::Classes(Box::new(classes::Plan::new(document, options)?))),
        }
    }

    pub fn run(self, options: &Options) -> Result<Run> {
        match self {
            Self::Wsd(plan) => plan.run(options),
            Self::Classes(plan) => plan.run(options),
        }
    }
}

/// A finished run, not yet written.
pub struct Run {
    pub results: Results,
    pub details: Details,
}

/// What a run's folder and report need beyond `results.json`.
pub enum Details {
    Wsd(Box<wsd::Record>),
    Classes(Box<classes::Record>),
    None,
}

impl Run {
    /// Runs an experiment, or each point of its sweep.
    pub fn of(document: &Document, options: &Options) -> Result<Self> {
        let Some(sweep) = Sweep::of(document)? else {
            return Plan::new(document, options)?.run(options);
        };
        let figures = Figures::Sweep(sweep::run(&sweep, options)?);
        Ok(Self {
            results: Results::new(document.name(), document.value(), figures)?,
            details: Details::None,
        })
    }

    /// Writes everything but the report.
    pub fn write(&self, folder: &Staging) -> Result<()> {
        match (&self.results.figures, &self.details) {
            (Figures::Wsd(figures), Details::Wsd(record)) => record.write(figures, folder)?,
            (Figures::Classes(figures), Details::Classes(record)) => {
                record.write(figures, folder)?
            }
            (Figures::Sweep(figures), _) => folder.write("sweep.csv", figures.to_csv())?,
            _ => {}
        }
        folder.write(results::FILE, serde_json::to_vec_pretty(&self.results)?)
    }
}
