//! `sensemble grade`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::run::ExperimentArgs;
use crate::engine::Engine;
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
    #[command(flatten)]
    request: Request,
}

pub fn run(args: Args, mut engine: Engine) -> Result<ExitCode> {
    let request = &args.request;
    grading::require_containment()?;
    let (document, options) = args.experiment.read(&mut engine)?;
    request.gradescope.iter().try_for_each(|file| check_replaceable(file))?;
    let cache_limit = cache::limit()?;
    let folder = Folder::open(&request.out, &request.submissions, request.retry)?;
    let grading = grading::grade(&document, &options, request, &folder, &engine)?;
    engine.cache.trim_to(cache_limit);

    folder.prepare("", |staging| grading.write(staging))?;
    folder.prepare("run", |staging| {
        grading.run.write(staging)?;
        staging.write(REPORT_FILE, html::report(&grading.run, Errors::HeldOut)?)
    })?;
    folder.commit()?;
    grading.history.save(&folder)?;
    if let Some(file) = &request.gradescope {
        fs::create_dir_all(file.parent().unwrap_or(file))
            .and_then(|()| fs::write(file, grading.gradescope()))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    let out = request.out.display();
    let import =
        grading.gradebook.as_ref().map(|_| format!("To import:        {out}/gradebook.csv\n"));
    let import = import.unwrap_or_default();
    super::print(&plain_text(&format!(
        "{}\nFor you:          {out}/board.html and grades.csv\n{import}For each student: {out}/feedback\nTo publish:       {out}/publish\n",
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
