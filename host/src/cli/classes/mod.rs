//! The commands that use a finished `classes` run.

mod grow;
mod similar;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::runs::{Results, TaskResults};
use crate::tasks::classes::ClassResults;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a word's class and its neighbours, metric by metric
    Similar(similar::Args),
    /// List more words like some seed words, best first
    Grow(grow::Args),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Similar(args) => similar::run(args),
            Self::Grow(args) => grow::run(args),
        }
    }
}

/// A run's results, and the language that its experiment named.
fn read(run: &Path) -> Result<(Box<ClassResults>, Option<String>)> {
    let Results { task: TaskResults::Classes(results), experiment, .. } = Results::read(run)?
    else {
        bail!("{} is not a run of `task: classes`, so it has no similarities", run.display());
    };
    Ok((results, experiment["language"].as_str().map(str::to_owned)))
}
