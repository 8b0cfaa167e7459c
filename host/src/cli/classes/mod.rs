//! The commands that use a finished `classes` run.

mod similar;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a word's class and its neighbours, metric by metric
    Similar(similar::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Similar(args) => similar::run(args),
        }
    }
}
