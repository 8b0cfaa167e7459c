//! The commands that use a finished `wsd` run.

mod predict;
mod select;

use std::process::ExitCode;

use crate::engine::Engine;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tag new text with a run's ensemble
    Predict(predict::Args),
    /// Write a table of the rows of new text that are most worth labelling
    Select(select::Args),
}

impl Command {
    pub fn run(self, engine: Engine) -> anyhow::Result<ExitCode> {
        match self {
            Self::Predict(args) => predict::run(args, engine),
            Self::Select(args) => select::run(args, engine),
        }
    }
}
