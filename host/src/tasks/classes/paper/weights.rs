//! The adaptive weights of section 3.1.

use super::generate::generate;
use super::ranking::{Ranking, Term};
use super::{Failed, Scale, Similarities};
use crate::experiment::classes::Paper;

/// Keeps equation 9 from dividing by zero.
const FLOOR: f64 = 1e-9;

/// Equations 7 and 8: the mean similarity between the classes that a metric's own top pairs form.
/// There is none where they form fewer than two.
pub fn inter_class_similarity(
    metric: &mut impl Similarities,
    scale: &Scale,
    candidates: usize,
    settings: &Paper,
) -> Result<Option<f64>, Failed> {
    let ranking = Ranking::new(vec![Term { metric: &mut *metric, scale, weight: 1.0 }], candidates);
    let classes = generate(ranking.take(settings.pairs), candidates, settings.margin, usize::MAX)?;
    if classes.len() < 2 {
        return Ok(None);
    }
    let rows: Vec<usize> = classes.iter().flat_map(|class| class.members.iter().copied()).collect();
    let homes = classes.iter().enumerate().flat_map(|(home, class)| {
        let size = class.members.len();
        std::iter::repeat_n((home, size as f64), size)
    });
    let homes: Vec<(usize, f64)> = homes.collect();
    let mut sum = 0.0;
    for (values, (home, size)) in metric.among(&rows)?.chunks(rows.len()).zip(&homes) {
        let others = values.iter().zip(&homes).filter(|(_, (other, _))| other != home);
        sum += others
            .map(|(&value, (_, other_size))| scale.apply(value) / (size * other_size))
            .sum::<f64>();
    }
    Ok(Some((sum / (classes.len() * (classes.len() - 1)) as f64).max(FLOOR)))
}

/// One metric's weight over the iterations.
#[derive(Clone, Debug)]
pub struct Weight {
    pub value: f64,
    past: Vec<f64>,
}

impl Weight {
    pub fn new(value: f64) -> Self {
        Self { value, past: Vec::new() }
    }

    /// Equation 9, where μ is the mean of the past inter-class similarities, and 1 at first.
    pub fn adapt(&mut self, inter_class: f64) {
        let smoothing = match self.past.len() {
            0 => 1.0,
            count => self.past.iter().sum::<f64>() / count as f64,
        };
        self.value = (smoothing * inter_class).recip();
        self.past.push(inter_class);
    }
}
