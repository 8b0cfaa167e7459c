//! `sensemble grade`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::run::ExperimentArgs;
use crate::engine::Engine;
use crate::evaluation::Order;
use crate::grading::{self, Folder, Request};
use crate::report::html;
use crate::runs::REPORT_FILE;
use crate::store::cache;
use crate::tasks::wsd::Errors;
use crate::text::plain_text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// A folder with a .rs file, a folder or a zip for each submitter
    submissions: PathBuf,
    /// The folder for the results. Grading into it again does only what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A table with the columns `submission` and `alias`; only aliases are published
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The share of the test set that submitters see their score on
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = share)]
    public_share: f64,
    /// Show submitters their scores on the whole test set
    #[arg(long)]
    release: bool,
    /// What to rank by
    #[arg(long, value_enum, default_value_t)]
    by: Order,
    /// Try again the submissions that failed and have not changed
    #[arg(long)]
    retry: bool,
    /// Take SUBMISSIONS as one submission, and write Gradescope's results.json here
    #[arg(long, value_name = "FILE", conflicts_with = "roster")]
    gradescope: Option<PathBuf>,
}

pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    let share = number.filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1, such as 0.3")
}

pub fn run(args: Args, mut engine: Engine) -> Result<ExitCode> {
    grading::require_containment()?;
    let (document, options) = args.experiment.read(&mut engine)?;
    args.gradescope.iter().try_for_each(|file| check_replaceable(file))?;
    let cache_limit = cache::limit()?;
    let folder = Folder::open(&args.out, &args.submissions, args.retry)?;
    let request = Request {
        submissions: args.submissions,
        is_single: args.gradescope.is_some(),
        roster: args.roster,
        public_share: args.public_share,
        is_released: args.release,
        order: args.by,
    };
    let grading = grading::grade(&document, &options, &request, &folder, &engine)?;
    engine.cache.trim_to(cache_limit);

    folder.prepare("", |staging| grading.write(staging))?;
    folder.prepare("run", |staging| {
        grading.run.write(staging)?;
        staging.write(REPORT_FILE, html::report(&grading.run, Errors::HeldOut)?)
    })?;
    folder.commit()?;
    if let Some(file) = &args.gradescope {
        fs::create_dir_all(file.parent().unwrap_or(file))
            .and_then(|()| fs::write(file, grading.gradescope()))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    let out = args.out.display();
    super::print(&plain_text(&format!(
        "{}\nFor you:          {out}/board.html and grades.csv\nFor each student: {out}/feedback\nTo publish:       {out}/publish\n",
        grading.to_terminal()
    )))?;
    Ok(super::status(&grading.run))
}

fn check_replaceable(file: &Path) -> Result<()> {
    let earlier = fs::read(file).unwrap_or_default();
    let json: serde_json::Value = serde_json::from_slice(&earlier).unwrap_or_default();
    ensure!(
        earlier.is_empty() || json["extra_data"]["sensemble"].is_string(),
        "{} is not an earlier result for Gradescope; choose another file",
        file.display()
    );
    Ok(())
}
