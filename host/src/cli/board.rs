//! `sensemble board`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::evaluation::{Board, Order};
use crate::report::board::Summary;
use crate::report::table::Table;
use crate::runs;
use crate::store::csv::for_excel;
use crate::text::plain_text;

#[derive(clap::Args)]
pub struct Args {
    /// Run folders, and other programs' answer files or classes
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// What to rank by
    #[arg(long, value_enum, default_value_t)]
    by: Order,
    /// One table of systems by data sets, and not a board for each
    #[arg(long)]
    summary: bool,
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
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
}

pub fn run(args: Args) -> Result<()> {
    let boards = runs::boards(&args.runs, args.by, args.summary)?;
    let extension = args.out.as_deref().and_then(Path::extension);
    let implied = extension.and_then(|extension| Format::from_str(extension.to_str()?, true).ok());
    let format =
        args.format.or(args.json.then_some(Format::Json)).or(implied).unwrap_or(Format::Text);
    let summary = args.summary.then(|| Summary::new(&boards));
    let tables = |write: fn(&Table, &str) -> String| match &summary {
        Some(summary) => write(&summary.table(), &summary.caption()),
        None => Vec::from_iter(
            boards.iter().map(Board::for_paper).map(|(caption, table)| write(&table, &caption)),
        )
        .join("\n"),
    };
    let text = match (format, &summary) {
        (Format::Markdown, _) => tables(Table::to_markdown),
        (Format::Latex, _) => tables(Table::to_latex),
        (Format::Csv, _) => {
            let csv =
                summary.map_or_else(|| Board::all_to_csv(&boards), |summary| summary.to_csv());
            String::from_utf8(if args.out.is_some() { for_excel(csv) } else { csv })?
        }
        (Format::Text, Some(_)) => {
            tables(|table, caption| format!("{}\n{}\n", table.to_terminal(), plain_text(caption)))
        }
        (Format::Text, None) => Board::all_to_terminal(&boards),
        (Format::Html, None) => Board::all_to_html(&boards)?,
        (Format::Json, None) => serde_json::to_string_pretty(&boards)? + "\n",
        (Format::Html | Format::Json, Some(_)) => {
            bail!("--summary is written as text, csv, markdown or latex")
        }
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
