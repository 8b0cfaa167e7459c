//! Model averaging: each classifier's share of the average that the regression starts from.
//!
//! Ten labels cannot tell a good classifier from a lucky one, so a share also rests on three things
//! that need no label: the classifier's prior, its agreement with the others, and its redundancy.

use super::features::{Features, centred};
use super::regression::{DesignMatrix, products, total};

/// Two classifiers count as one by their correlation to this power: 0.98 gives 0.72, and 0.8 gives 0.03.
const REDUNDANCY_POWER: i32 = 16;
/// Agreement is a sum of correlations to this power, in which those that arise by chance vanish.
const AGREEMENT_POWER: i32 = 3;
/// A share goes with this power of agreement, so one with 80% of the highest keeps a quarter.
const AGREEMENT_WEIGHT: i32 = 6;
/// What is left to a classifier that agrees with nobody. It may be the only one that is right.
const OUTSIDER: f64 = 0.003;
/// A share below this part of the largest is not worth running its classifier for.
const NEGLIGIBLE: f64 = 0.01;

/// Pearson's correlations of the held-out margins of some classifiers.
pub struct Correlations {
    between: Vec<Vec<f64>>,
    /// For each, Fisher's z of its correlation with the labels. By chance alone it is about 0 ± 1.
    pub z_scores: Vec<f64>,
}

impl Correlations {
    pub fn new(features: &Features, members: &[usize]) -> Self {
        let (count, batches) = (members.len(), features.batches(members));
        let of_batch = |at: usize| {
            let DesignMatrix { bounds, is_right, columns } = &batches[at];
            let labels = centred(is_right.iter().map(|&mark| f32::from(mark)).collect(), bounds);
            products(&[&columns[..count], &[&labels]].concat())
        };
        let products = total(batches.len(), (count + 1).pow(2), of_batch);
        let product = |a: usize, b: usize| products[a * (count + 1) + b];
        let correlation = |a, b| product(a, b) / (product(a, a) * product(b, b)).sqrt().max(1e-30);
        // Centring takes one degree of freedom from each instance.
        let cells: usize = batches.iter().map(|batch| batch.is_right.len()).sum();
        let freedom = cells - features.instances();
        let z_score =
            |a| correlation(a, count).clamp(-0.99, 0.99).atanh() * (freedom as f64).sqrt();
        Self {
            between: (0..count).map(|a| (0..count).map(|b| correlation(a, b)).collect()).collect(),
            z_scores: (0..count).map(z_score).collect(),
        }
    }

    /// For each classifier, `prior × agreement / redundancy × exp(z)`, scaled to sum to 1.
    pub fn shares(&self, priors: &[f64]) -> Vec<f64> {
        let likeness = |correlation: &f64, power| correlation.max(0.0).powi(power);
        let redundancy = |line: &Vec<f64>| {
            line.iter().map(|cell| likeness(cell, REDUNDANCY_POWER)).sum::<f64>().max(1.0)
        };
        let redundancies = Vec::from_iter(self.between.iter().map(redundancy));
        // A family of near copies has one voice in all, so it cannot win by agreeing with itself.
        let agreement = |line: &Vec<f64>| {
            let voices = line.iter().zip(&redundancies);
            voices.map(|(cell, copies)| likeness(cell, AGREEMENT_POWER) / copies).sum()
        };
        let agreements: Vec<f64> = self.between.iter().map(agreement).collect();
        let (most, best) = (highest(&agreements).max(1.0), highest(&self.z_scores));
        let share = |at: usize| {
            let agreement = (agreements[at] / most).powi(AGREEMENT_WEIGHT) + OUTSIDER;
            priors[at] * agreement / redundancies[at] * (self.z_scores[at] - best).exp()
        };
        let mut shares = Vec::from_iter((0..priors.len()).map(share));
        let least = NEGLIGIBLE * highest(&shares);
        shares.iter_mut().filter(|share| **share < least).for_each(|share| *share = 0.0);
        let total: f64 = shares.iter().sum();
        shares.into_iter().map(|share| share / total).collect()
    }
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}
