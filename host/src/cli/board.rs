//! `sensemble board`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::evaluation::{Board, Order};
use crate::runs;
use crate::store::csv::for_excel;

#[derive(clap::Args)]
pub struct Args {
    /// Run folders, and other programs' answer files
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// What to rank by
    #[arg(long, value_enum, default_value_t)]
    by: Order,
    /// [default: that of --out's extension, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file in --out
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Html,
    Csv,
    Json,
}

pub fn run(args: Args) -> Result<()> {
    let boards = runs::boards(&args.runs, args.by)?;
    let extension = args.out.as_deref().and_then(Path::extension);
    let implied = extension.and_then(|extension| Format::from_str(extension.to_str()?, true).ok());
    let text = match args.format.or(args.json.then_some(Format::Json)).or(implied) {
        Some(Format::Html) => Board::all_to_html(&boards)?,
        Some(Format::Csv) if args.out.is_some() => {
            String::from_utf8(for_excel(Board::all_to_csv(&boards)))?
        }
        Some(Format::Csv) => String::from_utf8(Board::all_to_csv(&boards))?,
        Some(Format::Json) => serde_json::to_string_pretty(&boards)? + "\n",
        Some(Format::Text) | None => Board::all_to_terminal(&boards),
    };
    match &args.out {
        Some(path) => {
            let shown = path.display();
            ensure!(
                args.force || !path.exists(),
                "{shown} exists; choose another --out, or add --force to replace it"
            );
            fs::write(path, text).with_context(|| format!("cannot write {shown}"))?;
        }
        None => super::print(&text)?,
    }
    Ok(())
}
