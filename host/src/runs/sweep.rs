//! Runs every point of a sweep, and gathers their figures in one table.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::spreadsheet::Sheet;
use super::{Options, Plan, progress};
use crate::experiment::{Axis, Sweep};

/// One figure of one system in a single run.
pub struct Reading {
    pub system: String,
    pub measure: &'static str,
    pub value: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figures {
    /// Without `seed`, over which rows are averaged.
    pub axes: Vec<Axis>,
    pub seeds: Vec<Value>,
    /// The first is the one to rank by.
    pub measures: Vec<String>,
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
    let mut figures =
        Figures { axes, seeds, measures: Vec::new(), rows: Vec::new(), failures: Vec::new() };
    let bar = progress::bar("Sweeping", plans.len());
    let options = Options { is_quiet: true, ..options.clone() };
    for (plan, (values, _)) in plans.into_iter().zip(&sweep.points) {
        let settings = sweep
            .axes
            .iter()
            .zip(values)
            .map(|(axis, value)| format!("{}={}", axis.key, label(value)));
        let settings = settings.collect::<Vec<_>>().join(", ");
        let run = plan.run(&options).with_context(|| format!("with {settings}"))?;
        let failures = run.results.failures().into_iter();
        figures.failures.extend(failures.map(|failure| format!("with {settings}: {failure}")));
        for reading in run.results.readings() {
            figures.add(&values[..figures.axes.len()], reading);
        }
        bar.inc(1);
    }
    Ok(figures)
}

impl Figures {
    fn add(&mut self, point: &[Value], Reading { system, measure, value }: Reading) {
        let measure =
            self.measures.iter().position(|known| known == measure).unwrap_or_else(|| {
                self.measures.push(measure.to_owned());
                self.rows.iter_mut().for_each(|row| row.values.push(Vec::new()));
                self.measures.len() - 1
            });
        let mut at_point = self.rows.iter_mut().rev().take_while(|row| row.point == point);
        if let Some(row) = at_point.find(|row| row.system == system) {
            return row.values[measure].push(value);
        }
        let mut values = vec![Vec::new(); self.measures.len()];
        values[measure].push(value);
        self.rows.push(Row { point: point.to_vec(), system, values });
    }

    /// `sweep.csv`: a row for each system at each point.
    pub fn to_csv(&self) -> Vec<u8> {
        let measures =
            self.measures.iter().flat_map(|measure| [measure.clone(), format!("{measure}_sd")]);
        let keys = self.axes.iter().map(|axis| axis.key.clone());
        let mut sheet = Sheet::new(keys.chain(["system".to_owned()]).chain(measures));
        for row in &self.rows {
            let figures = (0..self.measures.len())
                .flat_map(|measure| [row.mean(measure), row.deviation(measure)]);
            let figures =
                figures.map(|figure| figure.map_or(String::new(), |figure| format!("{figure:.6}")));
            sheet.row(row.point.iter().map(label).chain([row.system.clone()]).chain(figures));
        }
        sheet.into_bytes()
    }
}
