//! `sensemble score`: scores an answer file against a key, by SENSEVAL's rules.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::datasets::{Key, SenseMap};
use crate::evaluation::scorer::{Grain, Score, parse_answers, score};
use crate::input::Decoder;
use crate::tasks::classes::{Scores, is_file_of_classes, score_file};

#[derive(clap::Args)]
pub struct Args {
    /// Lines of `word id sense[/weight]...`, such as a run's answers/ensemble.txt; or of a class and a word, as in classes.tsv
    answers: PathBuf,
    /// Lines of `word id sense...`, or a labelled table or XML file; or gold classes
    key: PathBuf,
    /// Lines of `sense [n parent]...`, for the coarse and mixed grains
    #[arg(long, value_name = "FILE", required_if_eq_any = [("grain", "coarse"), ("grain", "mixed")])]
    sensemap: Option<PathBuf>,
    /// How finely senses are told apart
    #[arg(long, value_enum, default_value_t)]
    grain: Grain,
    /// Score classes of words [default: if the answers have two columns]
    #[arg(long, conflicts_with_all = ["sensemap", "grain"])]
    classes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    grain: Grain,
    #[serde(flatten)]
    score: Score,
    precision: f64,
    recall: f64,
    f1: f64,
}

pub fn run(args: Args) -> Result<()> {
    if args.classes || is_file_of_classes(&args.answers) {
        return score_classes(&args);
    }
    let file = args.answers.display().to_string();
    let decoder = Decoder::default();
    let answers = parse_answers(&decoder.read(&args.answers)?, &file)?;
    let key = Key::read_with(&args.key, &decoder)?;
    let map = args.sensemap.as_deref().map(|path| SenseMap::read(path, &decoder)).transpose()?;
    decoder.notes().iter().for_each(|note| tracing::info!("{note}"));
    let score = score(&answers, &key, args.grain, &map.unwrap_or_default())
        .with_context(|| format!("cannot score {file} against {}", args.key.display()))?;

    let Score { correct, attempted, total, unknown, repeated } = score;
    let (precision, recall) = (score.precision(), score.recall());
    if args.json {
        let json = Json { grain: args.grain, score, precision, recall, f1: score.f1() };
        writeln!(stdout(), "{}", serde_json::to_string_pretty(&json)?)?;
        return Ok(());
    }
    writeln!(stdout(), "{:?} grain", args.grain)?;
    writeln!(
        stdout(),
        "precision {:6.2}%  {correct:.2} correct of {attempted:.2} attempted",
        100.0 * precision
    )?;
    writeln!(
        stdout(),
        "recall    {:6.2}%  {correct:.2} correct of {total} in the key",
        100.0 * recall
    )?;
    writeln!(stdout(), "F1        {:6.2}%", 100.0 * score.f1())?;
    if unknown + repeated > 0 {
        tracing::info!(
            "Lines ignored: {unknown} for instances that the key lacks, {repeated} that repeat an instance."
        );
    }
    Ok(())
}

fn score_classes(args: &Args) -> Result<()> {
    let scores = score_file(&args.answers, &args.key)?;
    if args.json {
        return Ok(writeln!(stdout(), "{}", serde_json::to_string_pretty(&scores)?)?);
    }
    let Scores { class_f1, ari, precision, recall } = scores;
    let figures = [
        ("class F1", class_f1.unwrap_or(0.0)),
        ("ARI", ari),
        ("precision", precision),
        ("recall", recall),
    ];
    Ok(figures.iter().try_for_each(|(name, figure)| writeln!(stdout(), "{name:10}{figure:6.3}"))?)
}
