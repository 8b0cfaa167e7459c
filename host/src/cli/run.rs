//! `sensemble run`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Result, ensure};
use clap::error::ErrorKind;

use crate::engine::Engine;
use crate::experiment::{Document, Sweep};
use crate::report::{html, terminal};
use crate::runs::{self, Content, Finished, REPORT_FILE};
use crate::store::Destination;
use crate::store::cache::{self, Cache};
use crate::sweep::{Points, Shard, slurm};
use crate::tasks::wsd::Errors;
use crate::tasks::{Options, Plan};
use crate::text::{counted, plain_text};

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
    /// Run only the Ith of N parts of a sweep; the same command without --shard merges them
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Submit a sweep to Slurm, as N jobs and a merge [default: a job for each point, up to 100]
    #[arg(long, value_name = "N", requires = "out", conflicts_with = "shard")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "100")]
    slurm: Option<NonZeroUsize>,
    /// After `--`, options for sbatch, such as --time=1:00:00
    sbatch: Vec<OsString>,
}

impl Args {
    /// `--` may also stand before the experiment, so clap takes any second file for sbatch's.
    fn misuse(&self) -> Option<String> {
        let first = self.sbatch.first()?.to_string_lossy();
        if !first.starts_with('-') {
            return Some(format!(
                "`run` takes one experiment; run {first:?} with a command of its own"
            ));
        }
        self.slurm.is_none().then(|| {
            format!(
                "{first:?} is after `--`, where options are for sbatch; add --slurm, or move it"
            )
        })
    }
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
    if let Some(message) = args.misuse() {
        clap::Error::raw(ErrorKind::UnknownArgument, message + "\n").exit();
    }
    let (document, options) = args.experiment.read(&mut engine)?;
    let destination = match &args.out {
        Some(path) => runs::destination(path, args.force)?,
        None => Destination::Numbered(document.name()),
    };
    let (cache_limit, saved) = (cache::limit()?, destination.unfinished());
    let run = match Sweep::of(&document)? {
        Some(sweep) => {
            let (points, count) =
                (Points::new(&sweep, &options, &saved, &engine)?, sweep.points.len());
            if let Some(jobs) = args.slurm {
                return submit(jobs.get().min(count), &args.sbatch, &args.out.unwrap_or_default());
            }
            if let Some(shard) = args.shard {
                // The cache is not trimmed, since other jobs may be about to read it.
                return report_shard(points.run_shard(shard, &engine)?, count);
            }
            Finished::sweep(&document, points.run(&engine)?)
        }
        None => {
            let is_whole = args.shard.is_none() && args.slurm.is_none();
            ensure!(
                is_whole,
                "only a sweep can be shared out; add `sweep`, or a list as the `seed`"
            );
            Finished::single(&document, Plan::new(&document, &options, &engine)?.run(&engine)?)?
        }
    };
    engine.cache.trim_to(cache_limit);

    let folder = destination.stage()?;
    let errors = Errors::asked(args.test_errors);
    let (written, reported) = rayon::join(
        || run.write(&folder),
        || folder.write(REPORT_FILE, html::report(&run, errors)?),
    );
    written.and(reported)?;
    tracing::debug!("wrote the results and the report");
    let path = folder.commit()?;
    if matches!(run.content, Content::Sweep(_)) {
        fs::remove_dir_all(saved).ok();
    }
    super::print(&terminal::summary(&run, &path))?;
    let status = super::status(&run);
    // The process is about to end, which frees the text and tables far faster than dropping them.
    std::mem::forget(run);
    Ok(status)
}

fn report_shard((failures, saved): (Vec<String>, usize), count: usize) -> Result<ExitCode> {
    let text = String::from_iter(failures.iter().map(|failure| format!("{failure}\n")));
    super::print(&plain_text(&format!(
        "{text}Points saved: {saved} of {count}. The same command without --shard runs any others, and merges them.\n"
    )))?;
    Ok(ExitCode::from(if failures.is_empty() { 0 } else { super::PLUGIN_FAILED }))
}

/// Each job repeats this very command, without what is meant for Slurm.
fn submit(jobs: usize, options: &[OsString], out: &Path) -> Result<ExitCode> {
    let given = env::args_os().take(env::args_os().len() - options.len()).skip(1);
    let given = given.filter(|it| it != "--" && !it.to_string_lossy().starts_with("--slurm"));
    let command = Vec::from_iter([env::current_exe()?.into()].into_iter().chain(given));
    let [array, merge] = slurm::submit(&command, jobs, options)?;
    super::print(&plain_text(&format!(
        "Submitted {} as the array {array}. When they end, job {merge} writes {}.\nTo watch: squeue --me\n",
        counted(jobs, "job"),
        out.display()
    )))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use crate::cli::{Cli, Command};

    fn misuse(arguments: &str) -> Option<String> {
        let line = format!("sensemble run {arguments}");
        match Cli::try_parse_from(line.split(' ')).unwrap().command {
            Command::Run(args) => args.misuse(),
            _ => unreachable!(),
        }
    }

    #[test]
    fn a_second_experiment_is_not_taken_for_an_option_of_sbatch() {
        for arguments in ["a.yaml b.yaml", "a.yaml b.yaml --out run --slurm"] {
            assert!(misuse(arguments).unwrap().contains("takes one experiment"));
        }
        assert!(misuse("a.yaml -- --time=1").unwrap().contains("add --slurm"));
        assert_eq!(misuse("a.yaml --out run --slurm -- --time 1"), None);
        assert_eq!(misuse("-- a.yaml"), None);
    }
}
