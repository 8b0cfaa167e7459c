//! `sensemble export`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::report::figures;
use crate::runs::{Results, TaskResults};
use crate::store::Destination;
use crate::tasks::wsd::{StoredRun, export, export_keys};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a run
    run: PathBuf,
    /// A new or empty folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write only the answers, as the official all-words scorer reads them
    #[arg(long)]
    keys: bool,
}

pub fn run(args: Args) -> Result<()> {
    let results = Results::read(&args.run)?.task;
    let (mut figures, mut written) = (figures::charts(&results)?, Vec::new());
    let destination = Destination::given(&args.out, &[])?;
    let folder = destination.stage()?;
    if let TaskResults::Wsd(results) = results {
        let run = StoredRun::read(&args.run, *results)?;
        if args.keys {
            (figures, written) = (Vec::new(), vec![export_keys(&run, &folder)?]);
        } else {
            written = export(&run, &folder)?;
            figures.extend(figures::error_overlap(&run)?);
        }
    } else {
        ensure!(!args.keys, "{} has classes, and no answers to write as keys", args.run.display());
    }
    ensure!(
        !figures.is_empty() || !written.is_empty(),
        "{} has no score tables or figures",
        args.run.display()
    );
    figures.iter().try_for_each(|(name, svg)| folder.write(&format!("figures/{name}"), svg))?;
    written.extend((!args.keys).then(|| counted(figures.len(), "figure")));
    Ok(super::print(&format!("Wrote {} to {}\n", written.join(", "), folder.commit()?.display()))?)
}
