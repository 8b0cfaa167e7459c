//! `sensemble grow`: more words like some seeds, under the combined metrics.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::tasks::classes::{Lookup, StoredGraph};
use crate::text::{one_line, plain_text};

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a `task: classes` run
    run: PathBuf,
    /// Some of its candidates
    #[arg(required = true)]
    words: Vec<String>,
    /// How many words to list
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Words to leave out
    #[arg(long, value_name = "WORD", num_args = 1..)]
    exclude: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (_, language) = super::read(&args.run)?;
    let graph = StoredGraph::read(&args.run)?;
    let lookup = Lookup::new(graph.words.iter().map(String::as_str), language.as_deref())?;
    let rows =
        |words: &[String]| words.iter().map(|word| lookup.find(word)).collect::<Result<Vec<_>>>();
    let (seeds, excluded) = (rows(&args.words)?, rows(&args.exclude)?);
    let mut ranked = graph.grow(&seeds);
    ranked.retain(|(row, _)| !excluded.contains(row));
    ranked.truncate(args.top as usize);
    if ranked.is_empty() {
        tracing::warn!("no metric finds any other word like these");
    }
    let mut out = std::io::stdout().lock();
    for (row, score) in ranked {
        match out.is_terminal() {
            true => writeln!(out, "{score:.3}  {}", one_line(&graph.words[row], 60))?,
            false => writeln!(out, "{}\t{score:.4}", plain_text(&graph.words[row]))?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
