//! The instructor's marking scheme, as it is written.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::experiment::Document;
use crate::grading::class::Due;
use crate::grading::scaffold;

/// The level of the best of the systems that are there for comparison.
pub const BEST: &str = "best";

/// Points, under the name of a system or a figure from 0 to 1.
pub type Levels = BTreeMap<String, f64>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scheme {
    /// Points for building and answering without a failure.
    pub runs: f64,
    /// Points for passing `sensemble check`.
    pub check: f64,
    pub score: Levels,
    pub contribution: Levels,
    pub between: Between,
    pub late: Late,
    #[serde(skip)]
    pub document: Option<Document>,
}

/// What a figure between two levels earns.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Between {
    #[default]
    Linear,
    /// The points of the lower level.
    Steps,
}

/// Penalties are percentages of the points earned.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Late {
    pub due: Option<Due>,
    pub penalty: f64,
    pub per_day: f64,
}

impl Scheme {
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            let score = [(scaffold::NAME.into(), 0.0), (BEST.into(), 80.0)].into();
            return Ok(Self { runs: 20.0, score, ..Self::default() });
        };
        let document = Document::read(path)?;
        let scheme: Self = document.parse()?;
        let mut points = vec![(vec!["runs"], scheme.runs), (vec!["check"], scheme.check)];
        for (key, levels) in [("score", &scheme.score), ("contribution", &scheme.contribution)] {
            for (level, &worth) in levels {
                points.push((vec![key, level], worth));
                ensure!(
                    level.parse::<f64>().ok().is_none_or(|figure| figure.abs() <= 1.0),
                    document.error(&[key, level], "a figure is a share of 1, so write 65% as 0.65")
                );
            }
        }
        for (path, worth) in points {
            ensure!(worth >= 0.0, document.error(&path, "points cannot be below 0"));
        }
        for (key, size) in [("penalty", scheme.late.penalty), ("per_day", scheme.late.per_day)] {
            let message = "a penalty is a percentage from 1 to 100, so write a tenth as 10";
            ensure!(
                size == 0.0 || (1.0..=100.0).contains(&size),
                document.error(&["late", key], message)
            );
        }
        ensure!(
            scheme.total() > 0.0,
            document.error(&[], "it gives no points; add `runs` or `score`")
        );
        Ok(Self { document: Some(document), ..scheme })
    }

    pub fn total(&self) -> f64 {
        self.runs + self.check + most(&self.score) + most(&self.contribution)
    }
}

pub fn most(levels: &Levels) -> f64 {
    levels.values().copied().fold(0.0, f64::max)
}
