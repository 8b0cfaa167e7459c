//! `sensemble predict`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, from_value};

use crate::cli::print;
use crate::cli::run::key_and_value;
use crate::datasets::Unclear;
use crate::datasets::unlabelled::Options;
use crate::engine::Engine;
use crate::engine::reload::Lookup;
use crate::report::predictions::{Layout, Writer};
use crate::runs::Results;
use crate::tasks::wsd::Predictor;
use crate::text::one_line;
use crate::text::paragraphs::Unit;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a wsd run
    run: PathBuf,
    #[command(flatten)]
    input: InputArgs,
    /// Write JSON Lines, not tab-separated values
    #[arg(long)]
    json: bool,
    /// Answer each line of plain text with one line: a JSON array of its targets, which may be empty
    #[arg(long, conflicts_with = "columns")]
    per_line: bool,
    /// Where to find a plugin that has moved since the run
    #[arg(long, value_name = "PATH")]
    plugins: Vec<PathBuf>,
    /// Go on with plugins that have changed since the run
    #[arg(long)]
    allow_changed: bool,
}

/// New text, and how to read it.
#[derive(clap::Args)]
pub struct InputArgs {
    /// Plain text, a table, a SENSEVAL file or a folder of them; - for standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// A table's own headings, as in text=body,word=lemma [default: the run's, or the usual ones]
    #[arg(long, value_name = "KEY=HEADING", value_delimiter = ',', value_parser = key_and_value)]
    columns: Vec<(String, String)>,
    /// What one context is in plain text [default: line]
    #[arg(long, value_name = "UNIT")]
    context: Option<Unit>,
    /// What to do with rows whose target cannot be told [default: as in the run]
    #[arg(long, value_name = "ACTION")]
    unclear: Option<Unclear>,
    /// The input's encoding, such as windows-1250, if it is not UTF-8 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl InputArgs {
    /// `settings` are those of the run, as its `results.json` has them.
    pub fn options(&self, settings: &Value) -> Result<Options> {
        let trained: Option<Unclear> = from_value(settings["data"]["unclear"].clone())?;
        Ok(Options {
            columns: self.columns.iter().cloned().collect(),
            trained_columns: from_value(settings["data"]["columns"].clone())?,
            unclear: self.unclear.or(trained).unwrap_or_default(),
            context: self.context,
            encoding: self.encoding.clone(),
            is_plain: false,
        })
    }
}

pub fn run(args: Args, engine: Engine) -> Result<ExitCode> {
    let (settings, run) = Results::read_wsd(&args.run)?;
    let options = Options { is_plain: args.per_line, ..args.input.options(&settings)? };
    let (sample, scores) = run.for_predicting()?;
    let lookup = Lookup { plugins: &args.plugins, allow_changed: args.allow_changed };
    let mut predictor = Predictor::new(&settings, &run, (sample, &scores), &lookup, &engine)?;
    let layout = match (args.per_line, args.json, io::stdout().is_terminal()) {
        (true, _, _) => Layout::JsonPerLine,
        (_, true, _) => Layout::Json,
        (_, _, true) => Layout::Readable,
        _ => Layout::Table,
    };
    let mut writer = Writer::new(layout, &predictor);
    let guesses = &run.results.data.guesses;
    let notes =
        predictor.tag(&args.input.input, options, guesses, |header, batch, predictions| {
            Ok(print(&writer.lines(header, batch, &predictions))?)
        })?;
    // A note quotes the input, which may hold anything.
    notes.iter().for_each(|note| tracing::info!("{}", one_line(note, 2000)));
    // Freeing a large run string by string would take a third of a second.
    std::mem::forget((predictor.close(), scores, run));
    Ok(ExitCode::SUCCESS)
}
