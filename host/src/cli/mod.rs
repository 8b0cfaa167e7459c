//! The command line. Each command has a file, with its `Args` and its `run`.

mod board;
mod cache;
mod check;
mod classes;
mod compare;
mod completions;
mod data;
mod export;
mod grade;
mod init;
mod new;
mod plugins;
mod run;
mod score;
mod split;
mod wsd;

use std::io::{self, ErrorKind, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tracing::Level;

use crate::engine::Engine;
use crate::plugins::{Installation, Sources, this_program};
use crate::progress::Progress;
use crate::runs::Finished;

/// The status of a run that wrote its results although a plugin failed.
const PLUGIN_FAILED: u8 = 3;

/// Word-sense disambiguation and semantic class induction over plugins
#[derive(Parser)]
#[command(name = "sensemble", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many cores to use [default: all]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Log each step and its time
    #[arg(long, short, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run an experiment
    Run(run::Args),
    /// List the plugins that are present, and any file that did not load
    Plugins(plugins::Args),
    /// Write a working plugin to edit
    New(new::Args),
    /// Check a plugin against its contract
    Check(check::Args),
    /// Rank the plugins of one or more runs
    Board(board::Args),
    /// Test whether two systems differ, and show where
    Compare(compare::Args),
    /// Run and rank a class's submissions
    Grade(grade::Args),
    /// Divide labelled data into a kit for students and a private test set
    Split(split::Args),
    #[command(flatten)]
    Wsd(wsd::Command),
    #[command(flatten)]
    Classes(classes::Command),
    /// Write a run's figures as SVG, and its instances, folds and scores as CSV
    Export(export::Args),
    /// Score an answer file against a key, or classes against gold classes
    Score(score::Args),
    /// List or download named data sets
    Data(data::Args),
    /// Show or clear the cache of finished work
    Cache(cache::Args),
    /// Write the shipped experiments and sample data
    Init(init::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

pub fn main(sources: Sources) -> ExitCode {
    Cli::parse().execute(sources).unwrap_or_else(|error| {
        // The reader, such as `head`, has all that it wants.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "error: {}", crate::text::plain_text(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

impl Cli {
    fn execute(self, sources: Sources) -> Result<ExitCode> {
        let log = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
        // Its complaint about a full or closed standard error would be a panic.
        let log = log.log_internal_errors(false);
        match self.verbose {
            true => log
                .with_max_level(Level::DEBUG)
                .with_timer(tracing_subscriber::fmt::time::uptime())
                .init(),
            false => log.with_max_level(Level::INFO).with_level(false).without_time().init(),
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, usize::from))
            .build_global()?;
        let engine =
            Engine::new(Installation::from_environment(this_program()?, sources), Progress::Shown);
        let success = |()| ExitCode::SUCCESS;
        match self.command {
            Command::Run(args) => run::run(args, engine),
            Command::Plugins(args) => plugins::run(args, engine).map(success),
            Command::New(args) => new::run(args, engine).map(success),
            Command::Check(args) => check::run(args, engine),
            Command::Board(args) => board::run(args).map(success),
            Command::Compare(args) => compare::run(args).map(success),
            Command::Grade(args) => grade::run(args, engine),
            Command::Split(args) => split::run(args, engine),
            Command::Wsd(command) => command.run(engine),
            Command::Classes(command) => command.run(),
            Command::Export(args) => export::run(args).map(success),
            Command::Score(args) => score::run(args).map(success),
            Command::Data(args) => data::run(args, engine).map(success),
            Command::Cache(args) => cache::run(args, engine).map(success),
            Command::Init(args) => init::run(args, engine).map(success),
            Command::Completions(args) => completions::run(args).map(success),
        }
    }
}

fn status(run: &Finished) -> ExitCode {
    if run.has_failures() { ExitCode::from(PLUGIN_FAILED) } else { ExitCode::SUCCESS }
}

/// Writes results to standard output. Unlike `print!`, it does not panic on a closed pipe.
fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}
