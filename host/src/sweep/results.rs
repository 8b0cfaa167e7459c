//! The figures of all a sweep's points, in one table.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::points::PointFigures;
use crate::experiment::Axis;
use crate::store::csv::Csv;
use crate::text::one_line;

pub const HELD_OUT: &str = "held_out";

#[derive(Clone, Default, Serialize, Deserialize)]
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
#[derive(Clone, Serialize, Deserialize)]
pub struct SweepRow {
    /// A value for each axis.
    pub point: Vec<Value>,
    pub system: String,
    /// Whether it is the user's plugin.
    #[serde(default)]
    pub is_own: bool,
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

/// The values of some axes, as in `params.knn.k=3, seed=1`.
pub fn settings<'a>(values: impl Iterator<Item = (&'a Axis, &'a Value)>) -> String {
    Vec::from_iter(values.map(|(axis, value)| format!("{}={}", axis.key, label(value)))).join(", ")
}

impl SweepResults {
    /// Each point has a value for each of the `axes`, and its figures or the error that it ended in.
    pub(super) fn new(
        axes: &[Axis],
        points: impl Iterator<Item = (Vec<Value>, Result<PointFigures, String>)>,
    ) -> Self {
        let mut figures = Self { axes: axes.to_vec(), ..Self::default() };
        let seeds = figures.axes.pop_if(|axis| axis.key == "seed");
        figures.seeds = seeds.map_or(Vec::new(), |axis| axis.values);
        let mut failed_points = Vec::new();
        for (values, outcome) in points {
            figures.failures.extend(failures(axes, &values, &outcome));
            let point = values[..figures.axes.len()].to_vec();
            match outcome {
                Ok(own) => figures.add(&point, own),
                Err(cause) => {
                    figures.row(&point, "ensemble");
                    failed_points.push((point, cause));
                }
            }
        }
        for row in &mut figures.rows {
            let of_point = failed_points.iter().find(|(point, _)| row.point == *point);
            row.failure = row.failure.take().or(of_point.map(|(_, cause)| cause.clone()));
            // A mean over the seeds that worked would not be comparable with the others.
            if row.failure.is_some() {
                row.values.iter_mut().for_each(Vec::clear);
            }
        }
        figures
    }

    /// The place among the measures of the one that points are chosen by.
    pub fn chosen_by(&self) -> Option<usize> {
        let held_out = self.measures.iter().position(|measure| measure == HELD_OUT);
        if self.has_test_set { held_out } else { (!self.measures.is_empty()).then_some(0) }
    }

    fn add(&mut self, point: &[Value], PointFigures { has_test_set, systems }: PointFigures) {
        self.has_test_set |= has_test_set;
        for system in systems {
            let at = self.row(point, &system.name);
            for (name, value) in system.figures {
                let measure = self.measures.iter().position(|known| *known == name);
                let measure = measure.unwrap_or_else(|| {
                    self.measures.push(name);
                    self.rows.iter_mut().for_each(|row| row.values.push(Vec::new()));
                    self.measures.len() - 1
                });
                self.rows[at].values[measure].push(value);
            }
            let (row, is_empty) = (&mut self.rows[at], system.lacks_answers);
            let failure = system.failure.or(is_empty.then(|| "it has no answers".to_owned()));
            (row.is_own, row.failure) = (system.is_own, row.failure.take().or(failure));
        }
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
                is_own: false,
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

/// A sentence for each thing that failed at a point.
pub(super) fn failures(
    axes: &[Axis],
    values: &[Value],
    outcome: &Result<PointFigures, String>,
) -> Vec<String> {
    let settings = settings(axes.iter().zip(values));
    let causes = outcome.as_ref().map_or_else(|cause| vec![cause.clone()], PointFigures::failures);
    causes.iter().map(|cause| format!("with {settings}: {cause}")).collect()
}
