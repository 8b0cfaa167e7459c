//! `sensemble split`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::datasets::named;
use crate::engine::Engine;
use crate::experiment::Document;
use crate::grading::{kit::Kit, share};
use crate::store::Destination;
use crate::text::plain_text;

#[derive(clap::Args)]
pub struct Args {
    /// A named set, labelled instances, or an experiment of either task
    #[arg(value_name = "SET|DATA|EXP.yaml")]
    file: PathBuf,
    /// A new folder, for `kit` and `private`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The share of each word's instances, or of each gold class, to keep private [default: 0.4,
    /// or a named set's own test set]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    test_share: Option<f64>,
    /// Another number gives another division
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args, engine: Engine) -> Result<ExitCode> {
    let extension = args.file.extension().unwrap_or_default().to_ascii_lowercase();
    let mut document = match extension == "yaml" || extension == "yml" {
        true => Document::read(&args.file)?,
        false => Document::for_instances(&args.file)?,
    };
    if let Ok(set) = named::find(&args.file.to_string_lossy())
        && !args.file.is_file()
    {
        document.set("task", set.task())?;
        document.set("data", set.name)?;
    }
    if let Some(seed) = args.seed {
        document.set("seed", &seed.to_string())?;
    }
    let destination = Destination::given(&args.out, &[])?;
    let folder = destination.stage()?;
    let notes = Kit { document: &document, folder: &folder, sources: &engine.installation.sources }
        .split(args.test_share)?;
    let path = folder.commit()?;
    super::print(&plain_text(&format!(
        "{}\nGive students {}, and grade with {}.\n",
        notes.join("\n"),
        path.join("kit").display(),
        path.join("private/experiment.yaml").display()
    )))?;
    Ok(ExitCode::SUCCESS)
}
