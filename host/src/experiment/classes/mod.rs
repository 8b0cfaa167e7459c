//! The settings of `task: classes`.

mod data;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, Limits, NameOr, ParamsByName, PluginChoice, Task, suggestion};
pub use data::Data;

/// Memory grows with the square of this: 20,000 candidates need over 3 GB.
const MOST_CANDIDATES: usize = 30_000;
/// A weight is estimated from a square matrix over the words of this many pairs.
const MOST_PAIRS: usize = 1000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub task: Task,
    pub data: NameOr<Data>,
    #[serde(default)]
    pub method: Method,
    pub metrics: Option<Vec<NameOr<PluginChoice>>>,
    #[serde(default)]
    pub params: ParamsByName,
    /// Files and folders of plugins, as for `--plugins`.
    #[serde(default)]
    pub plugins: Vec<PathBuf>,
    /// Files that plugins may read, by the names that they ask for.
    #[serde(default)]
    pub resources: BTreeMap<String, PathBuf>,
    pub language: Option<String>,
    pub encoder: Option<NameOr<PluginChoice>>,
    #[serde(default)]
    pub encoder_limits: Limits,
    /// Classes to start from: lists of words by name, or a file like the gold one.
    pub seed_classes: Option<Value>,
    /// Only `method: paper` reads these.
    #[serde(default)]
    pub paper: Paper,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub seed: u64,
    /// A sweep is expanded before settings are read. It is here so that misspellings suggest it.
    #[serde(default, skip_serializing)]
    pub sweep: serde::de::IgnoredAny,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    #[serde(alias = "default")]
    Graph,
    Paper,
}

/// The paper's parameters. The defaults are those of its ATIS experiment.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paper {
    /// SI.
    pub iterations: usize,
    /// IC.
    pub classes: usize,
    /// SM.
    pub margin: usize,
    /// NP.
    pub pairs: usize,
    /// `adaptive`, `equal`, or a list with a number for each metric.
    pub weights: Value,
    /// Also run each metric alone.
    pub alone: bool,
}

impl Default for Paper {
    fn default() -> Self {
        Self {
            iterations: 20,
            classes: 10,
            margin: 5,
            pairs: 50,
            weights: "adaptive".into(),
            alone: false,
        }
    }
}

impl Settings {
    pub fn read(document: &Document) -> Result<Self> {
        let settings: Self = document.parse()?;
        settings.limits.check(document, "limits")?;
        settings.encoder_limits.check(document, "encoder_limits")?;
        document.check_encoding(&settings.data.0.encoding)?;
        let paper = &settings.paper;
        let ranges = [
            (["data", "max_candidates"], settings.data.0.max_candidates, 2..=MOST_CANDIDATES),
            (["paper", "iterations"], paper.iterations, 1..=MOST_CANDIDATES),
            (["paper", "classes"], paper.classes, 1..=MOST_CANDIDATES),
            (["paper", "margin"], paper.margin, 0..=MOST_CANDIDATES),
            (["paper", "pairs"], paper.pairs, 2..=MOST_PAIRS),
        ];
        for (path, value, range) in ranges {
            if !range.contains(&value) {
                return Err(document.error(
                    &path,
                    format!("`{}` must be from {} to {}", path[1], range.start(), range.end()),
                ));
            }
        }
        Ok(settings)
    }

    /// The fixed weight of each of `metrics` metrics, unless weights are adaptive.
    pub fn fixed_weights(&self, document: &Document, metrics: &[&str]) -> Result<Option<Vec<f64>>> {
        let error = |message: String| Err(document.error(&["paper", "weights"], message));
        match &self.paper.weights {
            Value::String(name) if name == "adaptive" => Ok(None),
            Value::String(name) if name == "equal" => Ok(Some(vec![1.0; metrics.len()])),
            Value::String(name) => error(format!("unknown weights `{name}`; {}", suggestion(name, ["adaptive", "equal"]))),
            other => match Vec::<f64>::deserialize(other) {
                Ok(weights) if weights.len() != metrics.len() => {
                    error(format!("there are {} weights; give one for each of {}", weights.len(), metrics.join(", ")))
                }
                Ok(weights) if weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f64>().is_normal() => Ok(Some(weights)),
                _ => error("`weights` must be adaptive, equal, or a list of numbers that are not negative and not all 0".into()),
            },
        }
    }
}
