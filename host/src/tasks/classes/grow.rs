//! Finds more words like some seeds, in the graph that a run keeps.

use std::path::Path;

use anyhow::{Result, ensure};
use sensemble_api::metric::Sparse;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

use super::graph::pool::Graph;
use crate::datasets::corpus::Corpus;
use crate::store::{Staging, record};

pub(super) const NAME: &str = "graph";
const KEPT_LINKS: usize = 200;
/// Strengths are raised to this power, so that a word's many weak links do not drown its few strong ones.
const SHARPNESS: f64 = 1.5;
/// The weight of each step from the seeds. A later step is spread more thinly, and makes up for it.
const STEPS: [f32; 3] = [1.0, 2.0, 4.0];

/// The candidates, and their strongest links under the combined metrics.
#[derive(Serialize, Deserialize)]
pub struct StoredGraph {
    pub words: Vec<String>,
    links: Vec<(Block<u16>, Block<f32>)>,
}

impl StoredGraph {
    pub(super) fn write(corpus: &Corpus, graph: &Graph, folder: &Staging) -> Result<()> {
        let strongest = |links: &Sparse| {
            let kept = links.iter().take(KEPT_LINKS);
            let (rows, strengths) =
                kept.map(|&(row, it)| (row as u16, it.powf(SHARPNESS) as f32)).unzip();
            (Block(rows), Block(strengths))
        };
        let words = (0..graph.len()).map(|row| corpus.spelling(row).to_owned()).collect();
        record::write(folder, NAME, &Self { words, links: graph.iter().map(strongest).collect() })
    }

    pub fn read(run: &Path) -> Result<Self> {
        ensure!(
            run.join(record::file_name(NAME)).exists(),
            "{} has no {}, which sensemble 1.0 did not write; run the experiment again",
            run.display(),
            record::file_name(NAME)
        );
        record::read(run, NAME)
    }

    /// The other words, best first, by label propagation: in each step a word takes the mean of its
    /// neighbours' values, which start as 1 for a seed. Scores are shares of the best one.
    pub fn grow(&self, seeds: &[usize]) -> Vec<(usize, f32)> {
        let size = self.words.len();
        let totals = Vec::from_iter(self.links.iter().map(|(_, it)| it.0.iter().sum::<f32>()));
        let (mut values, mut scores) = (vec![0.0; size], vec![0.0; size]);
        seeds.iter().for_each(|&seed| values[seed] = 1.0);
        for weight in STEPS {
            let mut next = vec![0.0; size];
            for ((rows, strengths), value) in self.links.iter().zip(values) {
                for (&row, strength) in rows.0.iter().zip(&strengths.0) {
                    next[usize::from(row)] += value * strength / totals[usize::from(row)];
                }
            }
            scores.iter_mut().zip(&next).for_each(|(score, value)| *score += weight * value);
            values = next;
        }
        seeds.iter().for_each(|&seed| scores[seed] = 0.0);
        let best = scores.iter().copied().fold(0.0, f32::max);
        let reached = scores.into_iter().enumerate().filter(|&(_, score)| score > 0.0);
        let mut ranked = Vec::from_iter(reached.map(|(row, score)| (row, score / best)));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}
