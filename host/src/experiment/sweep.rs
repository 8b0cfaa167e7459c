//! Expands an experiment's `sweep` into one experiment for each combination of values.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Document;

const MOST_POINTS: usize = 10_000;

/// A dotted key, and the values that it takes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<Value>,
}

pub struct Sweep {
    /// In the file's order, except that `seed` comes last.
    pub axes: Vec<Axis>,
    /// Each combination's values and experiment. The last axis changes fastest.
    pub points: Vec<(Vec<Value>, Document)>,
}

impl Sweep {
    /// The sweep of a document, if it has one. A list as the `seed` is short for sweeping it.
    pub fn of(document: &Document) -> Result<Option<Self>> {
        let mut axes = axes(document)?;
        if axes.is_empty() {
            return Ok(None);
        }
        let repeats = |axis: &&Axis| {
            (1..axis.values.len()).any(|at| axis.values[..at].contains(&axis.values[at]))
        };
        if let Some(Axis { key, .. }) = axes.iter().find(repeats) {
            return Err(
                document.error(&["sweep", key], format!("`{key}` has the same value twice"))
            );
        }
        let line = |key: &str| document.line_of(&["sweep", key]);
        axes.sort_by_key(|axis| (axis.key == "seed", line(&axis.key)));
        let count =
            axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
        if count > MOST_POINTS {
            let message =
                format!("the sweep has {count} combinations, and the limit is {MOST_POINTS}");
            return Err(document.error(&["sweep"], message));
        }
        let mut single = document.clone();
        single.value["sweep"] = Value::Null;
        let mut points = vec![(Vec::new(), single)];
        for axis in &axes {
            let mut longer = Vec::new();
            for (values, point) in &points {
                for value in &axis.values {
                    let values = values.iter().chain([value]).cloned().collect();
                    longer.push((values, point.with(&axis.key, value.clone())?));
                }
            }
            points = longer;
        }
        Ok(Some(Self { axes, points }))
    }
}

fn axes(document: &Document) -> Result<Vec<Axis>> {
    let form = "a sweep gives each dotted key a list of values, as in `params.knn.k: [1, 3, 9]`";
    let mut lists = match &document.value["sweep"] {
        Value::Null => serde_json::Map::new(),
        Value::Object(lists) => lists.clone(),
        _ => return Err(document.error(&["sweep"], form)),
    };
    if document.value["seed"].is_array() {
        lists.insert("seed".to_owned(), document.value["seed"].clone());
    }
    let axis = |(key, values): (String, Value)| match values {
        Value::Array(values) if !values.is_empty() && !key.starts_with("sweep") => {
            Ok(Axis { key, values })
        }
        _ => Err(document.error(&["sweep", &key], form)),
    };
    lists.into_iter().filter(|(_, values)| !values.is_null()).map(axis).collect()
}
