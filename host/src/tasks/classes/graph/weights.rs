//! Weighs metrics without labels: by the corpus's evidence for them, and by what they add.
//!
//! The paper rewards low similarity between classes, which a metric that is zero nearly everywhere
//! wins. Rewarding agreement would hand the vote to whichever metric has most copies. So the corpus
//! decides whether a metric is heard at all, and metrics that say the same share one voice.

use rayon::prelude::*;
use sensemble_api::Word;
use sensemble_api::metric::{Products, Sparse, unit};

use super::Neighbours;
use crate::tasks::classes::lookup::rows_by_word;

/// How many of each word's neighbours a metric is tested on.
const TESTED_NEIGHBOURS: usize = 10;
/// Evidence of this many standard errors or fewer may be luck.
const CHANCE_EVIDENCE: f64 = 4.0;
/// A metric whose gain is under the first of these shares of the best metric's has no weight, and one
/// over the second has it all. The length of words stays under the first, and spelling between the two.
const SLIGHT_GAIN: f64 = 0.06;
const AMPLE_GAIN: f64 = 0.3;
/// The metrics that read only the corpus share its gaps, which a pretrained model does not.
/// It counts this many times the text's novelty, since formulaic text has few gaps.
const PRETRAINED: f64 = 2.5;
/// With more candidates than this, an evenly spread sample of them is enough to judge a metric.
const SAMPLE: usize = 2000;

/// Tests whether a metric's neighbours can stand in each other's places.
pub struct ContextTest {
    /// For each candidate, which words have stood directly before it and after it.
    contexts: Vec<Sparse>,
    /// For each candidate, another that is about as common. Common words share more contexts with
    /// everything, so a neighbour is only credited with what it shares beyond its control.
    controls: Vec<usize>,
    features: usize,
}

/// A metric's neighbours, with the corpus's evidence for them.
#[derive(Clone, Copy)]
pub struct Tested<'a> {
    pub neighbours: &'a Neighbours,
    /// How much more context a word shares with its neighbours than with their controls.
    gain: f64,
    /// The same in standard errors.
    evidence: f64,
    is_pretrained: bool,
}

/// What the weighing found out about one metric.
#[derive(Clone, Copy)]
pub struct MetricWeight {
    pub weight: f64,
    /// By how many standard errors its neighbours beat their controls.
    pub evidence: f64,
    /// How many metrics' worth of the same neighbours there are. It is 1 for a unique metric.
    pub copies: f64,
}

impl ContextTest {
    /// `tokens` holds word numbers below `vocabulary`, and begins and ends with a line end.
    pub fn new(tokens: &[Word], vocabulary: usize, candidates: &[Word], seed: u64) -> Self {
        let row_of = rows_by_word(candidates, vocabulary);
        let mut seen = vec![Vec::new(); candidates.len()];
        for around in tokens.windows(3) {
            if let Some(row) = row_of[around[1].index()] {
                seen[row].extend([2 * around[0].index() as u32, 2 * around[2].index() as u32 + 1]);
            }
        }
        // Shuffled first, since lexical order would pair words that are spelt alike.
        let mut by_count: Vec<usize> = (0..candidates.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut by_count);
        by_count.sort_by_key(|&row| seen[row].len());
        let mut controls = vec![0; candidates.len()];
        for pair in by_count.chunks(2) {
            (controls[pair[0]], controls[pair[pair.len() - 1]]) = (pair[pair.len() - 1], pair[0]);
        }
        let as_set = |mut features: Vec<u32>| {
            features.sort_unstable();
            features.dedup();
            // Features below 2 are line ends.
            features.retain(|&feature| feature >= 2);
            unit(features.into_iter().map(|feature| (feature, 1.0)).collect())
        };
        Self {
            contexts: seen.into_par_iter().map(as_set).collect(),
            controls,
            features: 2 * vocabulary,
        }
    }

    /// A paired test over words: do a word's neighbours share more of its contexts than their controls?
    pub fn test<'a>(&self, metric: &'a Neighbours, is_pretrained: bool) -> Tested<'a> {
        let mut own = vec![0.0; self.features];
        let gain = |row: usize| {
            self.contexts[row].iter().for_each(|&(feature, weight)| own[feature as usize] = weight);
            let shared = |other: usize| -> f64 {
                self.contexts[other]
                    .iter()
                    .map(|&(feature, weight)| weight * own[feature as usize])
                    .sum()
            };
            let neighbours =
                metric[row].iter().take(TESTED_NEIGHBOURS).map(|near| near.row as usize);
            let fair = neighbours.filter(|&near| self.controls[near] != row);
            let gain: f64 = fair.map(|near| shared(near) - shared(self.controls[near])).sum();
            self.contexts[row].iter().for_each(|&(feature, _)| own[feature as usize] = 0.0);
            gain
        };
        let gains: Vec<f64> =
            (0..metric.len()).step_by(metric.len().div_ceil(SAMPLE)).map(gain).collect();
        let count = gains.len() as f64;
        let mean = gains.iter().sum::<f64>() / count;
        let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / count;
        let evidence = mean / ((variance / count).sqrt() + 1e-9);
        Tested { neighbours: metric, gain: mean, evidence, is_pretrained }
    }
}

/// The weights sum to 1.
pub fn weigh(metrics: &[Tested], novelty: f64) -> Vec<MetricWeight> {
    let pretrained = PRETRAINED * novelty.clamp(0.2, 2.0);
    let best = metrics.iter().map(|metric| metric.gain).fold(f64::MIN_POSITIVE, f64::max);
    let trust = |metric: &Tested| {
        // James-Stein shrinkage: 0 up to the level of luck, and soon close to 1 above it.
        let is_real = 1.0 - (CHANCE_EVIDENCE / metric.evidence.max(CHANCE_EVIDENCE)).powi(2);
        // A large corpus makes even a tiny gain significant.
        let matters = (metric.gain / best - SLIGHT_GAIN) / (AMPLE_GAIN - SLIGHT_GAIN);
        is_real
            * matters.clamp(0.0, 1.0).sqrt()
            * if metric.is_pretrained { pretrained } else { 1.0 }
    };
    let mut trust = Vec::from_iter(metrics.iter().map(trust));
    if trust.iter().all(|&trust| trust == 0.0) {
        // The corpus is too small to vouch for any metric, so the least hint has to do.
        trust = metrics.iter().map(|metric| metric.evidence.max(0.0).powi(2) + 1e-9).collect();
    }
    let copies = copies(metrics, &trust);
    let share = |at: usize| trust[at] / copies[at];
    // Having no copies must not lift a metric such as spelling above those that see use.
    let is_ample = |&at: &usize| metrics[at].gain >= AMPLE_GAIN * best && trust[at] > 0.0;
    let cap = (0..metrics.len()).filter(is_ample).map(share).fold(f64::MAX, f64::min);
    let capped = |at: usize| match is_ample(&at) || metrics[at].is_pretrained {
        true => share(at),
        false => share(at).min(cap),
    };
    let total: f64 = (0..metrics.len()).map(capped).sum();
    let weight = |at: usize| MetricWeight {
        weight: capped(at) / total,
        evidence: metrics[at].evidence,
        copies: copies[at],
    };
    (0..metrics.len()).map(weight).collect()
}

/// For each metric, 1 plus the squared share of its neighbours that each other trusted metric has.
fn copies(metrics: &[Tested], trust: &[f64]) -> Vec<f64> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let mut pairs_of = |metric: &Neighbours| {
        let mut pairs = Sparse::new();
        for (row, list) in metric.iter().enumerate().step_by(metric.len().div_ceil(SAMPLE)) {
            for near in list.iter().take(TESTED_NEIGHBOURS) {
                let next = numbers.len() as u32;
                pairs.push((*numbers.entry((row, near.row)).or_insert(next), 1.0));
            }
        }
        unit(pairs)
    };
    let pairs: Vec<Sparse> = metrics.iter().map(|metric| pairs_of(metric.neighbours)).collect();
    let products = Products::new(&pairs);
    let count = |metric: usize| {
        let mut shares = vec![0.0; metrics.len()];
        products.add_to(&pairs[metric], &mut shares);
        let others = (0..metrics.len()).filter(|&other| other != metric && trust[other] > 0.0);
        1.0 + others.map(|other| shares[other].powi(2)).sum::<f64>()
    };
    (0..metrics.len()).map(count).collect()
}
