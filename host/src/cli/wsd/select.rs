//! `sensemble select`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::predict::InputArgs;
use crate::cli::print;
use crate::engine::Engine;
use crate::engine::reload::Lookup;
use crate::runs::Results;
use crate::store::csv::for_excel;
use crate::tasks::wsd::{Predictor, select};
use crate::text::one_line;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a wsd run
    run: PathBuf,
    #[command(flatten)]
    input: InputArgs,
    /// How many rows to choose for each word
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Where to find a plugin that has moved since the run
    #[arg(long, value_name = "PATH")]
    plugins: Vec<PathBuf>,
    /// Go on with plugins that have changed since the run
    #[arg(long)]
    allow_changed: bool,
}

pub fn run(args: Args, engine: Engine) -> Result<ExitCode> {
    let (settings, run) = Results::read_wsd(&args.run)?;
    let (sample, scores) = run.for_predicting()?;
    let lookup = Lookup { plugins: &args.plugins, allow_changed: args.allow_changed };
    let mut predictor =
        Predictor::new(&settings, &run, (sample.clone(), &scores), &lookup, &engine)?;
    let mut reader = predictor.reader(args.input.options(&settings)?, &run.results.data.guesses)?;
    let table = select(&mut predictor, sample, (&mut reader, &args.input.input), args.count)?;
    let table = if io::stdout().is_terminal() { table } else { for_excel(table) };
    print(&String::from_utf8(table)?)?;
    reader.notes().iter().for_each(|note| tracing::info!("{}", one_line(note, 2000)));
    Ok(ExitCode::SUCCESS)
}
