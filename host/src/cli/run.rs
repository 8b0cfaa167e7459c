//! `sensemble run`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::engine::Engine;
use crate::experiment::Document;
use crate::report::{html, terminal};
use crate::runs::{self, Finished, REPORT_FILE};
use crate::store::Destination;
use crate::store::cache::{self, Cache};
use crate::tasks::Options;
use crate::tasks::wsd::Errors;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// The run folder [default: runs/NAME-1, then NAME-2 and so on]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run in --out
    #[arg(long, requires = "out")]
    force: bool,
    /// List the test set's errors in the report, and not those on held-out training data
    #[arg(long)]
    test_errors: bool,
}

/// An experiment, and the changes to it.
#[derive(clap::Args)]
pub struct ExperimentArgs {
    /// The experiment's YAML file
    #[arg(value_name = "EXP.yaml")]
    file: PathBuf,
    /// A plugin, or a folder of them, to take part as well
    #[arg(long, value_name = "PATH")]
    plugins: Vec<PathBuf>,
    /// Override a value by its dotted key, as in params.knn.k=9
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    /// Neither use nor keep finished work
    #[arg(long)]
    no_cache: bool,
}

impl ExperimentArgs {
    pub fn read(self, engine: &mut Engine) -> Result<(Document, Options)> {
        let mut document = Document::read(&self.file)?;
        self.set.iter().try_for_each(|(key, value)| document.set(key, value))?;
        if self.no_cache {
            engine.cache = Cache::off();
        }
        Ok((document, Options { plugins: self.plugins, is_grading: false }))
    }
}

pub(super) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, as in seed=1")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub fn run(args: Args, mut engine: Engine) -> Result<ExitCode> {
    let (document, options) = args.experiment.read(&mut engine)?;
    let destination = match &args.out {
        Some(path) => runs::destination(path, args.force)?,
        None => Destination::Numbered(document.name()),
    };
    let cache_limit = cache::limit()?;
    let run = Finished::run(&document, &options, &engine)?;
    engine.cache.trim_to(cache_limit);

    let folder = destination.stage()?;
    let errors = Errors::asked(args.test_errors);
    let (written, reported) = rayon::join(
        || run.write(&folder),
        || folder.write(REPORT_FILE, html::report(&run, errors)?),
    );
    written.and(reported)?;
    tracing::debug!("wrote the results and the report");
    super::print(&terminal::summary(&run, &folder.commit()?))?;
    let status = super::status(&run);
    // The process is about to end, which frees the text and tables far faster than dropping them.
    std::mem::forget(run);
    Ok(status)
}
