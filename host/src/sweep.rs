//! Runs every point of a sweep, and gathers their figures in one table.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::Engine;
use crate::evaluation::{self, Board, Kind, Measure};
use crate::experiment::{Axis, Sweep};
use crate::progress::Progress;
use crate::store::csv::Csv;
use crate::tasks::{Options, Plan};
use crate::text::one_line;

pub const HELD_OUT: &str = "held_out";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SweepResults {
    /// Without `seed`, over which rows are averaged.
    pub axes: Vec<Axis>,
    pub seeds: Vec<Value>,
    /// The first is the score.
    pub measures: Vec<String>,
    /// If so, a point is chosen by `held_out`, and never by its score.
    #[serde(default)]
    pub has_test_set: bool,
    pub rows: Vec<SweepRow>,
    pub failures: Vec<String>,
}

/// One system at one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepRow {
    /// A value for each axis.
    pub point: Vec<Value>,
    pub system: String,
    /// For each measure, its value with each seed. A measure that the system lacks has none.
    pub values: Vec<Vec<f64>>,
    /// If it failed with any seed, it has no values.
    pub failure: Option<String>,
}

impl SweepRow {
    pub fn mean(&self, measure: usize) -> Option<f64> {
        let values = &self.values[measure];
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }

    /// The sample standard deviation over seeds.
    pub fn deviation(&self, measure: usize) -> Option<f64> {
        let (values, mean) = (&self.values[measure], self.mean(measure)?);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt())
    }
}

/// A system's highest figure, unless it is the same at every point.
pub fn best(rows: &[&SweepRow], measure: usize) -> Option<f64> {
    let means = || rows.iter().filter_map(|row| row.mean(measure));
    means().reduce(f64::max).filter(|&highest| means().any(|mean| mean < highest))
}

/// An axis's value as a label.
pub fn label(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn run(sweep: &Sweep, options: &Options, engine: &Engine) -> Result<SweepResults> {
    // A fault at the last point should show before the first is run.
    let plans = sweep.points.iter().map(|(_, document)| Plan::new(document, options, engine));
    let plans = plans.collect::<Result<Vec<_>>>()?;
    let mut axes = sweep.axes.clone();
    let seeds = axes.pop_if(|axis| axis.key == "seed").map_or(Vec::new(), |axis| axis.values);
    let mut figures = SweepResults { axes, seeds, ..SweepResults::default() };
    let bar = engine.progress.bar("Sweeping", plans.len());
    let engine = Engine { progress: Progress::Hidden, ..engine.clone() };
    let mut failed_points = Vec::new();
    for (plan, (values, _)) in plans.into_iter().zip(&sweep.points) {
        let settings = sweep
            .axes
            .iter()
            .zip(values)
            .map(|(axis, value)| format!("{}={}", axis.key, label(value)));
        let settings = settings.collect::<Vec<_>>().join(", ");
        let point = &values[..figures.axes.len()];
        let failures = match plan.run(&engine) {
            Ok(run) => figures.add_board(point, run.scored().board()),
            Err(error) => {
                let cause = format!("{error:#}");
                figures.row(point, "ensemble");
                failed_points.push((point, cause.clone()));
                vec![cause]
            }
        };
        figures
            .failures
            .extend(failures.iter().map(|failure| format!("with {settings}: {failure}")));
        bar.inc(1);
    }
    ensure!(failed_points.len() < sweep.points.len(), "{}", figures.failures[0]);
    for row in &mut figures.rows {
        let of_point = failed_points.iter().find(|(point, _)| row.point == *point);
        row.failure = row.failure.take().or(of_point.map(|(_, cause)| cause.clone()));
        // A mean over the seeds that worked would not be comparable with the others.
        if row.failure.is_some() {
            row.values.iter_mut().for_each(Vec::clear);
        }
    }
    Ok(figures)
}

impl SweepResults {
    /// The place among the measures of the one that points are chosen by.
    pub fn chosen_by(&self) -> Option<usize> {
        let held_out = self.measures.iter().position(|measure| measure == HELD_OUT);
        if self.has_test_set { held_out } else { (!self.measures.is_empty()).then_some(0) }
    }

    /// Adds one run's figures, and gives a sentence for each system that failed in it.
    fn add_board(
        &mut self,
        point: &[Value],
        Board { measure, mut rows, .. }: Board,
    ) -> Vec<String> {
        self.has_test_set |= measure == Measure::TestAccuracy;
        // These are the same at every point.
        rows.retain(|row| {
            row.kind != Kind::Published && !(row.kind == Kind::Baseline && measure.is_of_classes())
        });
        for row in &rows {
            let at = self.row(point, &row.name);
            for (name, value) in measures_of(row, measure) {
                let measure =
                    self.measures.iter().position(|known| known == name).unwrap_or_else(|| {
                        self.measures.push(name.to_owned());
                        self.rows.iter_mut().for_each(|row| row.values.push(Vec::new()));
                        self.measures.len() - 1
                    });
                self.rows[at].values[measure].push(value);
            }
            let is_scored = !measure.is_of_classes() && measure != Measure::HeldOutAccuracy;
            let is_empty =
                (is_scored && row.score.is_none()).then(|| "it has no answers".to_owned());
            self.rows[at].failure =
                self.rows[at].failure.take().or(row.failure.clone()).or(is_empty);
        }
        rows.iter()
            .filter_map(|row| Some(format!("{} failed: {}", row.name, row.failure.as_ref()?)))
            .collect()
    }

    /// The place of a system's row at the latest point. It is added if it is new.
    fn row(&mut self, point: &[Value], system: &str) -> usize {
        let mut at_point =
            (0..self.rows.len()).rev().take_while(|&at| self.rows[at].point == point);
        at_point.find(|&at| self.rows[at].system == system).unwrap_or_else(|| {
            let values = vec![Vec::new(); self.measures.len()];
            self.rows.push(SweepRow {
                point: point.to_vec(),
                system: system.to_owned(),
                values,
                failure: None,
            });
            self.rows.len() - 1
        })
    }

    /// `sweep.csv`: a row for each system at each point.
    pub fn to_csv(&self) -> Vec<u8> {
        let measures =
            self.measures.iter().flat_map(|measure| [measure.clone(), format!("{measure}_sd")]);
        let keys = self.axes.iter().map(|axis| axis.key.clone());
        let mut csv = Csv::new(
            keys.chain(["system".to_owned()]).chain(measures).chain(["failure".to_owned()]),
        );
        for row in &self.rows {
            let figures = (0..self.measures.len())
                .flat_map(|measure| [row.mean(measure), row.deviation(measure)]);
            let figures =
                figures.map(|figure| figure.map_or(String::new(), |figure| format!("{figure:.6}")));
            let failure = one_line(row.failure.as_deref().unwrap_or_default(), 300);
            csv.row(
                row.point
                    .iter()
                    .map(label)
                    .chain([row.system.clone()])
                    .chain(figures)
                    .chain([failure]),
            );
        }
        csv.into_bytes()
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
