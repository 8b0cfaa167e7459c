//! Model averaging: each classifier's share of the average that the regression starts from.
//!
//! Ten labels cannot tell a good classifier from a lucky one, so a share also rests on three things
//! that need no label: the classifier's prior, its agreement with the others, and its redundancy.

use super::features::{Features, centred};
use super::regression::{DesignMatrix, products, total};

/// Two classifiers count as one by their correlation to this power: 0.98 gives 0.85, and 0.7 gives 0.06.
const REDUNDANCY_POWER: i32 = 8;
/// A family of near copies gets as much as this many classifiers would.
const FAMILY: f64 = 2.0;
/// Agreement is a sum of correlations to this power, in which those that arise by chance vanish.
const AGREEMENT_POWER: i32 = 4;
/// A classifier's closest fellow counts this many times more, so a few good ones can face a crowd.
const CLOSEST: f64 = 3.0;
/// So little agreement could be chance, even if none has more.
const BY_CHANCE: f64 = 0.01;
/// A share goes with this power of agreement, so one with 70% of the highest keeps a quarter.
const AGREEMENT_WEIGHT: i32 = 4;
/// A share grows by e to this power with each unit of z.
const EVIDENCE_WEIGHT: f64 = 1.5;
/// What is left to a classifier that agrees with nobody. It may be the only one that is right.
const OUTSIDER: f64 = 0.002;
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

    /// For each classifier, `prior × agreement / redundancy × exp(1.5 z)`, scaled to sum to 1.
    pub fn shares(&self, priors: &[f64]) -> Vec<f64> {
        let all = || 0..priors.len();
        let likeness = |a: usize, b: usize, power| self.between[a][b].max(0.0).powi(power);
        // A copy with a lower prior takes only that much from the original.
        let redundancy = |a| {
            let copy = |b| likeness(a, b, REDUNDANCY_POWER) * (priors[b] / priors[a]).min(1.0);
            (all().map(copy).sum::<f64>() / FAMILY).max(1.0)
        };
        let redundancies = Vec::from_iter(all().map(redundancy));
        // The larger a family, the smaller its voice, so it cannot win by agreeing with itself.
        let voice = |at: usize| redundancies[at].powi(-2);
        let agreement = |a| {
            let others = || all().filter(|&b| b != a).map(|b| (likeness(a, b, AGREEMENT_POWER), b));
            let closest = others().fold(0.0, |most, (likeness, _)| likeness.max(most));
            others().map(|(likeness, b)| likeness * voice(b)).sum::<f64>()
                + CLOSEST * closest * voice(a)
        };
        let agreements = Vec::from_iter(all().map(agreement));
        let (most, best) = (highest(&agreements).max(BY_CHANCE), highest(&self.z_scores));
        let share = |at: usize| {
            let agreement = (agreements[at] / most).powi(AGREEMENT_WEIGHT) + OUTSIDER;
            let evidence = (EVIDENCE_WEIGHT * (self.z_scores[at] - best)).exp();
            priors[at] * agreement / redundancies[at] * evidence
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The first group's share before any label is seen. Each group has a size and a correlation.
    fn share_of_first(groups: [(usize, f64); 2], across: f64) -> f64 {
        let (first, count) = (groups[0].0, groups[0].0 + groups[1].0);
        let correlation = |a: usize, b: usize| match (a >= first, b >= first) {
            _ if a == b => 1.0,
            (one, other) if one == other => groups[usize::from(one)].1,
            _ => across,
        };
        let between = (0..count).map(|a| (0..count).map(|b| correlation(a, b)).collect()).collect();
        let correlations = Correlations { between, z_scores: vec![0.0; count] };
        correlations.shares(&vec![1.0; count])[..first].iter().sum()
    }

    #[test]
    fn a_family_of_near_copies_cannot_outvote_two_that_agree() {
        for size in [12, 50, 200] {
            assert!(share_of_first([(2, 0.8), (size, 0.9)], 0.5) > 0.5, "{size}");
        }
    }

    #[test]
    fn guessers_get_nothing_even_if_all_the_others_are_one_family() {
        assert_eq!(share_of_first([(10, 0.1), (5, 0.9)], 0.1), 0.0);
    }
}
