//! `sensemble compare`.

use std::path::PathBuf;

use anyhow::Result;

use crate::runs;
use crate::tasks::wsd::{Errors, Examples, compare_on_key};

const EXAMPLES: &str = "\
Examples:
  sensemble compare runs/a runs/b          the ensembles of two runs
  sensemble compare runs/a knn svm         two systems of a run
  sensemble compare knn svm                the same, in the newest run under runs/
  sensemble compare runs/a:knn runs/b:knn  a system of each of two runs
  sensemble compare runs/a theirs.txt      a run's ensemble and an answer file
  sensemble compare ours.txt theirs.txt --key test.key";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "sensemble compare [OPTIONS] [RUN] <A> <B>")]
pub struct Args {
    /// Each is a run, a system's name, RUN:NAME or an answer file
    #[arg(required = true, num_args = 2..=3, value_names = ["A", "B"])]
    sides: Vec<String>,
    /// The run that names and answer files refer to
    #[arg(long, value_name = "RUN")]
    run: Option<PathBuf>,
    /// The key to score two answer files with, in place of a run
    #[arg(long, value_name = "FILE", conflicts_with = "run")]
    key: Option<PathBuf>,
    /// Take examples from the test set, and not from held-out training data
    #[arg(long, alias = "test")]
    test_errors: bool,
    /// How many examples to show in each system's favour
    #[arg(long, value_name = "N", default_value_t = 3)]
    examples: usize,
    /// Show examples of this word only
    #[arg(long)]
    word: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (before, sides) = args.sides.split_at(args.sides.len() - 2);
    let run = before.first().map(PathBuf::from).or(args.run);
    let wanted = Examples {
        errors: Errors::asked(args.test_errors),
        count: args.examples,
        word: args.word.as_deref(),
    };
    let sides = [sides[0].as_str(), &sides[1]];
    let comparison = match &args.key {
        Some(key) => compare_on_key(sides, key, wanted)?,
        None => runs::compare(sides, run.as_deref(), wanted)?,
    };
    super::print(&match args.json {
        true => serde_json::to_string_pretty(&comparison)? + "\n",
        false => comparison.to_terminal(),
    })?;
    Ok(())
}
