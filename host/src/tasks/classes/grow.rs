//! Finds more words like some seeds, in the graph that a run keeps.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sensemble_api::metric::Sparse;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

use super::graph::pool::Graph;
use super::graph::sparse::strongest;
use crate::datasets::corpus::Corpus;
use crate::store::{Staging, record};

pub(super) const NAME: &str = "graph";
const KEPT_LINKS: usize = 200;
/// A link is divided by this power of each end's total, so that a word near everything counts for less.
const HUB_DISCOUNT: f64 = 0.3;
/// The weight of each step from the seeds. A later step is spread more thinly, and makes up for it.
const STEPS: [f32; 4] = [1.0, 3.0, 6.0, 6.0];
/// Each seed's votes are raised to this power, so a word near all the seeds beats one very near a few.
const AGREEMENT: f32 = 0.3;
/// More seeds than this vote in groups, which bounds the time.
const MOST_VOTES: usize = 16;

/// The candidates, and their strongest links under the combined metrics.
#[derive(Serialize, Deserialize)]
pub struct StoredGraph {
    pub words: Vec<String>,
    links: Vec<(Block<u16>, Block<f32>)>,
}

impl StoredGraph {
    pub(super) fn write(corpus: &Corpus, graph: &Graph, folder: &Staging) -> Result<()> {
        // Strengths are squared, so that a word's many weak links do not drown its few strong ones.
        let total = |links: &Sparse| links.iter().map(|(_, it)| it * it).sum::<f64>();
        let scales = Vec::from_iter(graph.iter().map(|links| total(links).powf(-HUB_DISCOUNT)));
        let kept = |(links, own): (&Sparse, &f64)| {
            let scaled = links.iter().map(|&(row, it)| (row, it * it * own * scales[row as usize]));
            let kept = strongest(scaled.collect(), KEPT_LINKS).into_iter();
            let (rows, strengths) = kept.map(|(row, it)| (row as u16, it as f32)).unzip();
            (Block(rows), Block(strengths))
        };
        let words = (0..graph.len()).map(|row| corpus.spelling(row).to_owned()).collect();
        let links = graph.par_iter().zip(&scales).map(kept).collect();
        record::write(folder, NAME, &Self { words, links })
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

    /// The other words, best first, by a power mean of each seed's votes. Scores are shares of the best one.
    pub fn grow(&self, seeds: &[usize]) -> Vec<(usize, f32)> {
        let seeds = Vec::from_iter(BTreeSet::from_iter(seeds.iter().copied()));
        let totals = Vec::from_iter(self.links.iter().map(|(_, it)| it.0.iter().sum::<f32>()));
        let mut scores = vec![0.0; self.words.len()];
        for group in seeds.chunks(seeds.len().div_ceil(MOST_VOTES).max(1)) {
            let votes = self.propagate(group, &totals);
            scores.iter_mut().zip(votes).for_each(|(score, vote)| *score += vote.powf(AGREEMENT));
        }
        scores.iter_mut().for_each(|score| *score = score.powf(AGREEMENT.recip()));
        seeds.iter().for_each(|&seed| scores[seed] = 0.0);
        let best = scores.iter().copied().fold(0.0, f32::max);
        let reached = scores.into_iter().enumerate().filter(|&(_, score)| score > 0.0);
        let mut ranked = Vec::from_iter(reached.map(|(row, score)| (row, score / best)));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// Label propagation: in each step a word takes the mean of its neighbours' values, which start
    /// as 1 for a seed. `totals` has the sum of each word's strengths.
    fn propagate(&self, seeds: &[usize], totals: &[f32]) -> Vec<f32> {
        let size = self.words.len();
        let (mut values, mut votes) = (vec![0.0; size], vec![0.0; size]);
        seeds.iter().for_each(|&seed| values[seed] = 1.0);
        for weight in STEPS {
            let mut next = vec![0.0; size];
            for ((rows, strengths), value) in self.links.iter().zip(values).filter(|it| it.1 > 0.0)
            {
                for (&row, strength) in rows.0.iter().zip(&strengths.0) {
                    next[usize::from(row)] += value * strength / totals[usize::from(row)];
                }
            }
            votes.iter_mut().zip(&next).for_each(|(vote, value)| *vote += weight * value);
            values = next;
        }
        votes
    }
}

#[test]
fn a_word_near_both_seeds_beats_one_that_is_very_near_one() {
    // Words 0 and 1 are the seeds. Word 2 has a strong link to one, and word 3 a weak one to each.
    let pairs = [(0, 2, 9.0), (0, 3, 1.0), (1, 3, 1.0), (3, 4, 1.0), (1, 5, 9.0)];
    let mut links = vec![(Block(Vec::new()), Block(Vec::new())); 6];
    for (a, b, strength) in pairs.into_iter().flat_map(|(a, b, it)| [(a, b, it), (b, a, it)]) {
        links[usize::from(a)].0.0.push(b);
        links[usize::from(a)].1.0.push(strength);
    }
    let ranked = StoredGraph { words: vec![String::new(); 6], links }.grow(&[0, 1]);
    let place = |word: usize| ranked.iter().position(|it| it.0 == word).unwrap();
    assert!(place(3) < place(2));
}
