//! Works out which systems the arguments of `compare` name, and compares them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::boards::run_folder;
use super::results::{Results, TaskResults};
use crate::evaluation::{Comparison, Measure, Row};
use crate::experiment::suggestion;
use crate::store::RESULTS_FILE;
use crate::tasks::classes::{self, ClassResults};
use crate::tasks::wsd::scoring::{AnswerFile, WsdResults};
use crate::tasks::wsd::{self, Examples, StoredRun};

/// Compares what two arguments name. Names and answer files refer to `run`, if it is given.
pub fn compare(arguments: [&str; 2], run: Option<&Path>, wanted: Examples) -> Result<Comparison> {
    let [first, second] = Side::resolve(arguments, run)?;
    let labels = [first.label.clone(), second.label.clone()];
    match (Results::read(&first.run)?.task, Results::read(&second.run)?.task) {
        (TaskResults::Wsd(a), TaskResults::Wsd(b)) => {
            let ((a, a_column), (b, b_column)) = (first.column(*a)?, second.column(*b)?);
            wsd::compare_in_runs(labels, [(&a, a_column), (&b, b_column)], wanted)
        }
        (TaskResults::Classes(a), TaskResults::Classes(b)) => {
            let measure = if a.measure == b.measure { a.measure } else { Measure::Ari };
            let rows = [first.row(&a, measure)?, second.row(&b, measure)?];
            classes::compare(labels, measure, [(&a, &rows[0]), (&b, &rows[1])])
        }
        (TaskResults::Sweep(_), _) | (_, TaskResults::Sweep(_)) => {
            bail!("a sweep keeps no answers to compare; run the two points that matter, with --set")
        }
        _ => bail!(
            "{} and {} are runs of different tasks",
            first.run.display(),
            second.run.display()
        ),
    }
}

struct Side {
    /// What the output calls it.
    label: String,
    run: PathBuf,
    system: System,
}

enum System {
    Named(String),
    Answers(PathBuf),
}

fn is_run(folder: &Path) -> bool {
    folder.join(RESULTS_FILE).is_file()
}

/// An argument's system, and its run if it names one.
fn parse(argument: &str) -> Result<(Option<&Path>, System)> {
    let path = Path::new(argument);
    let named = |name: &str| System::Named(name.to_owned());
    if let Some(run) = run_folder(path).filter(|run| is_run(run)) {
        return Ok((Some(run), named("ensemble")));
    }
    if path.is_file() {
        // A run's own answer file stands for its system, which has held-out answers too.
        let answers = path.parent().filter(|folder| folder.ends_with("answers"));
        let run = answers.and_then(Path::parent).filter(|run| is_run(run));
        return Ok(match run.zip(path.file_stem()) {
            Some((run, name)) => (Some(run), named(&name.to_string_lossy())),
            None => (None, System::Answers(path.to_owned())),
        });
    }
    match argument.rsplit_once([':', '/', '\\']) {
        Some((run, name)) if is_run(Path::new(run)) => Ok((Some(Path::new(run)), named(name))),
        None if !argument.contains('.') => Ok((None, named(argument))),
        _ => bail!("{argument} is neither a run folder, RUN:NAME nor an answer file"),
    }
}

fn newest_run() -> Result<PathBuf> {
    let written =
        |run: PathBuf| Some((fs::metadata(run.join(RESULTS_FILE)).ok()?.modified().ok()?, run));
    let runs = fs::read_dir("runs").into_iter().flatten().flatten();
    let (_, run) = runs.filter_map(|entry| written(entry.path())).max().context(
        "there is no run under runs/; name one, as in `sensemble compare RUN A B`, or give --key for two answer files",
    )?;
    tracing::info!("Using the newest run, {run:?}.");
    Ok(run)
}

impl Side {
    /// A side that names no run takes the given one, or the other side's, or else the newest.
    fn resolve(arguments: [&str; 2], run: Option<&Path>) -> Result<[Side; 2]> {
        let [first, second] = [parse(arguments[0])?, parse(arguments[1])?];
        let run = run.map(|run| run_folder(run).unwrap_or(run));
        let shared = match run.or(first.0).or(second.0) {
            Some(run) => run.to_owned(),
            None => newest_run()?,
        };
        let is_one_run = first.0.unwrap_or(&shared) == second.0.unwrap_or(&shared);
        Ok([first, second].map(|(run, system)| {
            let run = run.unwrap_or(&shared).to_owned();
            let label = match &system {
                System::Answers(file) => file.display().to_string(),
                System::Named(name) if is_one_run => name.clone(),
                System::Named(name) => format!("{}:{name}", run.display()),
            };
            Side { label, run, system }
        }))
    }

    /// Its run, and its system's column there.
    fn column(&self, results: WsdResults) -> Result<(StoredRun, usize)> {
        let mut run = StoredRun::read(&self.run, results)?;
        let column = match &self.system {
            System::Answers(file) => run.join(&self.label, &AnswerFile::read(file)?)?,
            System::Named(name) => {
                self.find(name, run.results.systems.iter().map(|one| one.name.as_str()))?
            }
        };
        Ok((run, column))
    }

    fn row(&self, results: &ClassResults, measure: Measure) -> Result<Row> {
        let System::Named(name) = &self.system else {
            bail!("{} is an answer file, which only `task: wsd` has", self.label);
        };
        let mut rows = classes::board_by(results, measure).rows;
        Ok(rows.swap_remove(self.find(name, rows.iter().map(|row| row.name.as_str()))?))
    }

    /// Where `name` is among the names of the run's systems.
    fn find<'a>(&self, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
        known.clone().position(|other| other == name).with_context(|| {
            format!("{} has no system `{name}`; {}", self.run.display(), suggestion(name, known))
        })
    }
}
