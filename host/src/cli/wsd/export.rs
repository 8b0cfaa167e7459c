//! `sensemble export`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::runs::Results;
use crate::store::Destination;
use crate::tasks::wsd::export;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a wsd run
    run: PathBuf,
    /// A new or empty folder for the CSV files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (_, run) = Results::read_wsd(&args.run)?;
    let destination = Destination::given(&args.out, &[])?;
    let folder = destination.stage()?;
    export(&run, &folder)?;
    let (path, count) = (folder.commit()?, run.results.members().count());
    crate::cli::print(&format!(
        "Wrote instances.csv and {count} score tables to {}\n",
        path.display()
    ))?;
    Ok(ExitCode::SUCCESS)
}
