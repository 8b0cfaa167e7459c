//! Runs every point of a sweep, and gathers their figures in one table.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::spreadsheet::Sheet;
use super::{Options, Plan, Run, progress};
use crate::experiment::{Axis, Sweep};
use crate::plugins::one_line;

pub const HELD_OUT: &str = "held_out";

/// One system's figures in a single run.
pub struct Reading {
    pub system: String,
    pub figures: Vec<(&'static str, f64)>,
    pub failure: Option<String>,
}

impl Reading {
    fn failed(system: &str, cause: &str) -> Self {
        Self { system: system.to_owned(), figures: Vec::new(), failure: Some(cause.to_owned()) }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    /// Without `seed`, over which rows are averaged.
    pub axes: Vec<Axis>,
    pub seeds: Vec<Value>,
    /// The first is the score.
    pub measures: Vec<String>,
    /// If so, a point is chosen by `held_out`, and never by its score.
    #[serde(default)]
    pub has_test_set: bool,
    pub rows: Vec<Row>,
    pub failures: Vec<String>,
}

/// One system at one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// A value for each axis.
    pub point: Vec<Value>,
    pub system: String,
    /// For each measure, its value with each seed. A measure that the system lacks has none.
    pub values: Vec<Vec<f64>>,
    /// If it failed with any seed, it has no values.
    pub failure: Option<String>,
}

impl Row {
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

/// An axis's value as a label.
pub fn label(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn run(sweep: &Sweep, options: &Options) -> Result<Figures> {
    // A fault at the last point should show before the first is run.
    let plans = sweep.points.iter().map(|(_, document)| Plan::new(document, options));
    let plans = plans.collect::<Result<Vec<_>>>()?;
    let mut axes = sweep.axes.clone();
    let seeds = axes.pop_if(|axis| axis.key == "seed").map_or(Vec::new(), |axis| axis.values);
    let mut figures = Figures { axes, seeds, ..Figures::default() };
    let bar = progress::bar("Sweeping", plans.len());
    let options = Options { is_quiet: true, ..options.clone() };
    let mut failed_points = Vec::new();
    for (plan, (values, _)) in plans.into_iter().zip(&sweep.points) {
        let settings = sweep
            .axes
            .iter()
            .zip(values)
            .map(|(axis, value)| format!("{}={}", axis.key, label(value)));
        let settings = settings.collect::<Vec<_>>().join(", ");
        let point = &values[..figures.axes.len()];
        let failures = match plan.run(&options) {
            Ok(Run { results, .. }) => {
                figures.has_test_set |= results.has_test_set();
                results.readings().into_iter().for_each(|reading| figures.add(point, reading));
                results.failures()
            }
            Err(error) => {
                let cause = format!("{error:#}");
                figures.add(point, Reading::failed("ensemble", &cause));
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

impl Figures {
    /// The place among the measures of the one that points are chosen by.
    pub fn chosen_by(&self) -> Option<usize> {
        let held_out = self.measures.iter().position(|measure| measure == HELD_OUT);
        if self.has_test_set { held_out } else { (!self.measures.is_empty()).then_some(0) }
    }

    fn add(&mut self, point: &[Value], Reading { system, figures, failure }: Reading) {
        let mut at_point =
            (0..self.rows.len()).rev().take_while(|&at| self.rows[at].point == point);
        let at = at_point.find(|&at| self.rows[at].system == system).unwrap_or_else(|| {
            let values = vec![Vec::new(); self.measures.len()];
            self.rows.push(Row { point: point.to_vec(), system, values, failure: None });
            self.rows.len() - 1
        });
        for (name, value) in figures {
            let measure =
                self.measures.iter().position(|known| known == name).unwrap_or_else(|| {
                    self.measures.push(name.to_owned());
                    self.rows.iter_mut().for_each(|row| row.values.push(Vec::new()));
                    self.measures.len() - 1
                });
            self.rows[at].values[measure].push(value);
        }
        self.rows[at].failure = self.rows[at].failure.take().or(failure);
    }

    /// `sweep.csv`: a row for each system at each point.
    pub fn to_csv(&self) -> Vec<u8> {
        let measures =
            self.measures.iter().flat_map(|measure| [measure.clone(), format!("{measure}_sd")]);
        let keys = self.axes.iter().map(|axis| axis.key.clone());
        let mut sheet = Sheet::new(
            keys.chain(["system".to_owned()]).chain(measures).chain(["failure".to_owned()]),
        );
        for row in &self.rows {
            let figures = (0..self.measures.len())
                .flat_map(|measure| [row.mean(measure), row.deviation(measure)]);
            let figures =
                figures.map(|figure| figure.map_or(String::new(), |figure| format!("{figure:.6}")));
            let failure = one_line(row.failure.as_deref().unwrap_or_default(), 300);
            sheet.row(
                row.point
                    .iter()
                    .map(label)
                    .chain([row.system.clone()])
                    .chain(figures)
                    .chain([failure]),
            );
        }
        sheet.into_bytes()
    }
}
