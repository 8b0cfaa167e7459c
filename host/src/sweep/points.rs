//! Runs a sweep's points, and saves each as it finishes.
//!
//! A point's file is named by a hash of all that decides its figures. So a sweep that was stopped
//! resumes, any number of jobs can fill one folder, and no figure outlives a change to its inputs.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::results::{HELD_OUT, SweepResults, failures};
use crate::engine::Engine;
use crate::evaluation::{self, Board, Kind, Measure};
use crate::experiment::Sweep;
use crate::plugins::write_atomically;
use crate::progress::Progress;
use crate::store::cache;
use crate::tasks::{Options, Plan};

/// The `index`th of `count` parts of a sweep, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = parse().filter(|it| (1..=it.count).contains(&it.index));
        shard.ok_or("expected I/N with I from 1 to N, as in 2/8")
    }
}

/// A sweep whose points have all been checked.
pub struct Points<'a> {
    sweep: &'a Sweep,
    /// Each with the file for its figures.
    plans: Vec<(Plan, PathBuf)>,
}

impl<'a> Points<'a> {
    /// They are saved in `folder`. A fault at the last point shows before the first is run.
    pub fn new(
        sweep: &'a Sweep,
        options: &Options,
        folder: &Path,
        engine: &Engine,
    ) -> Result<Self> {
        let plans = sweep.points.iter().map(|(_, document)| {
            let plan = Plan::new(document, options, engine)?;
            let parts = [document.value().to_string(), plan.inputs()?];
            let key = cache::key(&parts.each_ref().map(|part| part.as_bytes()));
            Ok((plan, folder.join(format!("{key}.json"))))
        });
        Ok(Self { sweep, plans: plans.collect::<Result<_>>()? })
    }

    /// Runs those that are not saved yet.
    pub fn run(self, engine: &Engine) -> Result<SweepResults> {
        let (sweep, saved) = (self.sweep, self.plans.iter().filter(|it| it.1.exists()).count());
        if saved > 0 {
            engine.progress.say(&format!("Points already saved: {saved} of {}.", self.plans.len()));
        }
        let outcomes = run_each(self.plans, engine)?;
        let has_any = outcomes.iter().any(Result::is_ok);
        let values = sweep.points.iter().map(|(values, _)| values.clone());
        let results = SweepResults::new(&sweep.axes, values.zip(outcomes));
        ensure!(has_any, "{}", results.failures[0]);
        Ok(results)
    }

    /// Runs one part. It gives a sentence for each failure, and the number of all points that are saved.
    pub fn run_shard(self, shard: Shard, engine: &Engine) -> Result<(Vec<String>, usize)> {
        let files = Vec::from_iter(self.plans.iter().map(|(_, file)| file.clone()));
        let points = self.plans.into_iter().zip(&self.sweep.points);
        let (plans, points): (_, Vec<_>) =
            points.skip(shard.index - 1).step_by(shard.count).unzip();
        let outcomes = points.into_iter().zip(run_each(plans, engine)?);
        let failed = outcomes.flat_map(|((values, _), it)| failures(&self.sweep.axes, values, &it));
        Ok((failed.collect(), files.iter().filter(|file| file.exists()).count()))
    }
}

/// An error at one point costs only that point.
fn run_each(
    plans: Vec<(Plan, PathBuf)>,
    engine: &Engine,
) -> Result<Vec<Result<PointFigures, String>>> {
    let bar = engine.progress.bar("Sweeping", plans.len());
    let engine = Engine { progress: Progress::Hidden, ..engine.clone() };
    let run = |(plan, file): (Plan, PathBuf)| {
        if let Some(saved) = fs::read(&file).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
            return Ok(Ok(saved));
        }
        let figures = match plan.run(&engine) {
            Ok(run) => PointFigures::new(run.scored().board()),
            Err(error) => return Ok(Err(format!("{error:#}"))),
        };
        // A plugin may have failed only because its job was being killed, so it gets another try.
        if figures.failures().is_empty() {
            write_atomically(&file, &serde_json::to_vec(&figures)?)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(Ok(figures))
    };
    plans.into_iter().map(run).inspect(|_| bar.inc(1)).collect()
}

/// What a sweep keeps of one run.
#[derive(Serialize, Deserialize)]
pub struct PointFigures {
    pub has_test_set: bool,
    pub systems: Vec<SystemFigures>,
}

#[derive(Serialize, Deserialize)]
pub struct SystemFigures {
    pub name: String,
    pub is_own: bool,
    /// Each measure that it has.
    pub figures: Vec<(String, f64)>,
    pub failure: Option<String>,
    pub lacks_answers: bool,
}

impl PointFigures {
    fn new(Board { measure, mut rows, .. }: Board) -> Self {
        // These are the same at every point.
        rows.retain(|row| {
            row.kind != Kind::Published && !(row.kind == Kind::Baseline && measure.is_of_classes())
        });
        let is_scored = !measure.is_of_classes() && measure != Measure::HeldOutAccuracy;
        let system = |row: evaluation::Row| SystemFigures {
            figures: measures_of(&row, measure).map(|(name, it)| (name.to_owned(), it)).collect(),
            lacks_answers: is_scored && row.score.is_none(),
            name: row.name,
            is_own: row.is_own,
            failure: row.failure,
        };
        let systems = rows.into_iter().map(system).collect();
        Self { has_test_set: measure == Measure::TestAccuracy, systems }
    }

    pub fn failures(&self) -> Vec<String> {
        let failure =
            |it: &SystemFigures| Some(format!("{} failed: {}", it.name, it.failure.as_ref()?));
        self.systems.iter().filter_map(failure).collect()
    }
}

fn measures_of(
    row: &evaluation::Row,
    measure: Measure,
) -> impl Iterator<Item = (&'static str, f64)> {
    let is_scored = measure != Measure::HeldOutAccuracy;
    let figures = [
        (
            if measure.is_of_classes() { "class_f1" } else { "accuracy" },
            row.score.filter(|_| is_scored).map(|score| score.value),
        ),
        ("ari", row.ari),
        ("macro_f1", row.macro_f1.filter(|_| is_scored)),
        (HELD_OUT, row.held_out.map(|score| score.value)),
        ("precision", row.precision),
        ("recall", row.recall),
        ("classes", row.classes.map(|count| count as f64)),
        ("weight", row.weight),
    ];
    figures.into_iter().filter_map(|(name, value)| Some((name, value?)))
}
