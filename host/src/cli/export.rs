//! `sensemble export`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::runs::Destination;
use crate::runs::wsd::{Record, export, read_figures};

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a wsd run
    run: PathBuf,
    /// A new or empty folder for the CSV files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (_, figures) = read_figures(&args.run)?;
    let destination = Destination::empty(&args.out)?;
    let folder = destination.stage()?;
    export(&figures, &Record::read(&args.run)?, &folder)?;
    let (path, count) = (folder.commit()?, figures.members().count());
    super::print(&format!("Wrote instances.csv and {count} score tables to {}\n", path.display()))?;
    Ok(ExitCode::SUCCESS)
}
