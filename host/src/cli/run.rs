//! `sensemble run`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::experiment::Document;
use crate::report::{Errors, html, terminal};
use crate::runs::cache::{self, Cache};
use crate::runs::{Destination, Options, Run};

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
    pub fn read(self) -> Result<(Document, Options)> {
        let mut document = Document::read(&self.file)?;
        self.set.iter().try_for_each(|(key, value)| document.set(key, value))?;
        Ok((
            document,
            Options {
                plugins: self.plugins,
                cache: Cache::new(!self.no_cache),
                is_quiet: false,
                is_grading: false,
            },
        ))
    }
}

pub(super) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, as in seed=1")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (document, options) = args.experiment.read()?;
    let destination = match &args.out {
        Some(path) => Destination::given(path, args.force)?,
        None => Destination::Numbered(document.name()),
    };
    let cache_limit = cache::limit()?;
    let run = Run::of(&document, &options)?;
    options.cache.trim_to(cache_limit);

    let folder = destination.stage()?;
    let errors = Errors::asked(args.test_errors);
    let (written, reported) = rayon::join(
        || run.write(&folder),
        || folder.write(html::FILE, html::report(&run, errors)?),
    );
    written.and(reported)?;
    tracing::debug!("wrote the results and the report");
    super::print(&terminal::summary(&run, &folder.commit()?))?;
    let failures = run.results.failures();
    // The process is about to end, which frees the text and tables far faster than dropping them.
    std::mem::forget(run);
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(super::PLUGIN_FAILED) })
}
