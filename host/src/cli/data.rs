//! `sensemble data`: lists and fetches the named benchmark sets.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use comfy_table::{Table, presets};

use crate::datasets::named::{self, SETS, Set};
use crate::engine::Engine;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the sets, and whether you have them
    List,
    /// Download a set, or check the copy that you have
    Get {
        #[arg(value_name = "NAME", required = true)]
        #[arg(value_parser = PossibleValuesParser::new(SETS.iter().map(|set| set.name)))]
        names: Vec<String>,
    },
}

pub fn run(args: Args, engine: Engine) -> Result<()> {
    let root = named::root()?;
    match args.action {
        Action::List => list(&root)?,
        Action::Get { names } => {
            names.iter().try_for_each(|name| get(named::find(name)?, &root, engine.progress))?
        }
    }
    Ok(())
}

fn list(root: &Path) -> Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["name", "task", "status", "content"]);
    for set in &SETS {
        let status = match (set.is_in(root), set.has_source()) {
            (true, _) => "present",
            (false, true) => "missing",
            (false, false) => "no source",
        };
        table.add_row([set.name, set.task(), status, set.summary]);
    }
    writeln!(stdout(), "{}\n", table.trim_fmt())?;
    writeln!(stdout(), "Sets are kept in {} (SENSEMBLE_DATA changes that).", root.display())?;
    Ok(writeln!(stdout(), "Fetch one with `sensemble data get NAME`.")?)
}

fn get(set: &Set, root: &Path, progress: Progress) -> Result<()> {
    let address = set.addresses()?.join("\n          ");
    writeln!(stdout(), "{}: {}", set.name, set.summary)?;
    writeln!(stdout(), "  source  {address}\n  credit  {}\n  terms   {}", set.credit, set.terms)?;
    let state = if set.get(root, progress)? { "Saved" } else { "Already" };
    Ok(writeln!(stdout(), "{state} in {}, with the pinned hashes.", root.join(set.name).display())?)
}
