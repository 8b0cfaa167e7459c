//! `sensemble export`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::report::figures;
use crate::runs::{Results, TaskResults};
use crate::store::Destination;
use crate::tasks::wsd::{StoredRun, export};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a run
    run: PathBuf,
    /// A new or empty folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let results = Results::read(&args.run)?.task;
    let (mut figures, mut written) = (figures::charts(&results)?, Vec::new());
    let destination = Destination::given(&args.out, &[])?;
    let folder = destination.stage()?;
    if let TaskResults::Wsd(results) = results {
        let run = StoredRun::read(&args.run, *results)?;
        written = export(&run, &folder)?;
        figures.extend(figures::error_overlap(&run)?);
    }
    ensure!(
        !figures.is_empty() || !written.is_empty(),
        "{} has no score tables or figures",
        args.run.display()
    );
    figures.iter().try_for_each(|(name, svg)| folder.write(&format!("figures/{name}"), svg))?;
    written.push(counted(figures.len(), "figure"));
    Ok(super::print(&format!("Wrote {} to {}\n", written.join(", "), folder.commit()?.display()))?)
}
