//! The default second tier: a weighted sum of the classifiers' margins.
//!
//! One lexelt has too few examples to choose among classifiers, which is why the paper's selection
//! overfits. So the weights start from an [`average`] that needs few labels, a regression on all
//! lexelts at once moves them as far as the labels justify, and each lexelt only adjusts them.

mod average;
mod bands;
mod confidence;
mod features;
mod regression;
mod scale;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use rayon::prelude::*;

use self::average::Correlations;
pub use self::bands::Bands;
use self::features::{Features, log_counts};
use self::regression::{DesignMatrix, Penalty, softmax};
use self::scale::Scale;
use super::combiner::{Combiner, Evidence, Panel, Rule};
use crate::tasks::wsd::first_tier::ScoreTable;

pub const NAME: &str = "stack";

/// A classifier may lower its prior as far as this. None can raise it above the 1 that all start with.
const LOWEST_PRIOR: f32 = 0.001;
/// Caps the cost of an instance that nobody gets right, so that weights serve those within reach.
const LABEL_NOISE: f32 = 0.1;
/// The z-score that a classifier needs to get more weight than its share. Luck seldom reaches it.
const SIGNIFICANT: f64 = 3.0;
/// The L1 penalty on that weight: a fixed part, and one that grows as luck does, with the square
/// root of the number of instances.
const L1: [f64; 2] = [0.6, 0.05];
/// The L2 penalty on that weight.
const L2: f64 = 1.25;
/// On the weight of the average. A few unlucky labels must not be able to silence it.
const AVERAGE: Penalty = Penalty { centre: 3.2, l2: 0.75, l1: 0.0, lower_bound: 2.0 };
/// On the weight of a sense's log count. Adding up classifiers counts the commonest sense's
/// advantage many times, so it starts below 0.
const COUNTS: Penalty = Penalty::signed(-0.3, 100.0);
/// How firmly a lexelt's weights are held to the pooled ones.
const LEXELT_L2: f64 = 10.0;

pub struct Stack;

impl Combiner for Stack {
    fn fit(&self, lexelts: &[Evidence]) -> Vec<Box<dyn Rule>> {
        let Some(Evidence { priors, .. }) = lexelts.first() else { return Vec::new() };
        let features = Features::new(lexelts, priors.len());
        let priors = bounded(priors);
        let candidates = distinct(lexelts, &priors, &features);
        let pooled = Model::pooled(&features, &candidates, &priors);
        // A lexelt on which one of those classifiers failed gets weights that are fitted without it.
        let mut fallbacks = HashMap::new();
        let model_for = |Evidence { held_out, .. }: &Evidence| {
            let is_present = |member: &usize| held_out[*member].is_some();
            if pooled.members.iter().all(is_present) {
                return pooled.clone();
            }
            let present = Vec::from_iter(candidates.iter().copied().filter(is_present));
            let refit = |present: &Vec<usize>| Model::pooled(&features, present, &priors);
            fallbacks.entry(present).or_insert_with_key(refit).clone()
        };
        let mut models: Vec<Model> = lexelts.iter().map(model_for).collect();
        if lexelts.len() > 1 {
            let own = models.par_iter_mut().zip(&features.lexelts);
            own.filter(|(_, instances)| !instances.is_empty()).for_each(|(model, instances)| {
                *model = model.adjusted(features.matrix(instances.clone(), &model.members));
            });
        }
        let inverse_temperature = confidence::inverse_temperature(&features, &models);
        let rule = |(model, Evidence { lexelt, .. }): (Model, &Evidence)| {
            Box::new(WeightedSum {
                scales: model.members.iter().map(|&member| features.scales[member]).collect(),
                model,
                log_counts: log_counts(lexelt),
                inverse_temperature,
                unseen: confidence::chance_of_unseen_sense(lexelt),
            }) as _
        };
        models.into_iter().zip(lexelts).map(rule).collect()
    }
}

fn bounded(priors: &[f32]) -> Vec<f64> {
    // In this order, NaN becomes the lowest.
    priors.iter().map(|&prior| f64::from(LOWEST_PRIOR.max(prior).min(1.0))).collect()
}

/// The classifiers that answered. Of exact copies only the one with the lowest prior is kept, so
/// that saying a thing ten times, or under a new name, counts for no more than saying it once.
fn distinct(lexelts: &[Evidence], priors: &[f64], features: &Features) -> Vec<usize> {
    let has_answered = |&member: &usize| lexelts.iter().any(|one| one.held_out[member].is_some());
    let mut members = Vec::from_iter((0..priors.len()).filter(has_answered));
    // With nothing to choose between in any fold, all tables are alike.
    if features.instances() > 0 {
        let are_equal = |a, b| lexelts.iter().all(|one| one.held_out[a] == one.held_out[b]);
        let precedes = |a: usize, b: usize| (priors[a], a) < (priors[b], b);
        members.retain(|&b| !(0..priors.len()).any(|a| precedes(a, b) && are_equal(a, b)));
    }
    members
}

#[derive(Clone)]
struct Model {
    members: Vec<usize>,
    /// One for each member, and a last one for the logarithm of a sense's count.
    weights: Vec<f64>,
}

impl Model {
    /// Fits on all lexelts a weight for the average, and one more for each significant classifier.
    fn pooled(features: &Features, candidates: &[usize], priors: &[f64]) -> Self {
        let correlations = Correlations::new(features, candidates);
        let shares = correlations.shares(&Vec::from_iter(candidates.iter().map(|&it| priors[it])));
        let mut data = features.batches(candidates);
        let averages = Vec::from_iter(data.iter().map(|batch| batch.logits(&shares)));
        data.iter_mut().zip(&averages).for_each(|(batch, average)| batch.columns.push(average));

        let l1 = L1[0] + L1[1] * (features.instances() as f64).sqrt();
        let price = |&z_score: &f64| if z_score > SIGNIFICANT { l1 } else { f64::MAX };
        let own = correlations.z_scores.iter().map(price);
        let own = own.map(|l1| Penalty { l1, ..Penalty::near(0.0, L2) });
        let penalties = Vec::from_iter(own.chain([COUNTS, AVERAGE]));
        let mut weights = regression::fit(&data, &penalties, LABEL_NOISE);
        let of_average = weights.pop().expect("the average has a weight");
        weights.iter_mut().zip(shares).for_each(|(weight, share)| *weight += of_average * share);
        Self::new(candidates, weights)
    }

    /// Moves the weights as far as one lexelt's own examples justify.
    fn adjusted(&self, own: DesignMatrix) -> Self {
        let (of_members, of_counts) = self.weights.split_at(self.members.len());
        // No member may drop to 0, or a lexelt could be left with none.
        let near = |&weight: &f64| Penalty {
            lower_bound: weight / 10.0,
            ..Penalty::near(weight, LEXELT_L2)
        };
        let penalties =
            of_members.iter().map(near).chain([Penalty { centre: of_counts[0], ..COUNTS }]);
        Self::new(&self.members, regression::fit(&[own], &Vec::from_iter(penalties), LABEL_NOISE))
    }

    /// Keeps the candidates that have a weight.
    fn new(candidates: &[usize], mut weights: Vec<f64>) -> Self {
        let of_counts = weights.pop();
        let weighed = candidates.iter().copied().zip(weights);
        let (members, mut weights): (Vec<_>, Vec<_>) =
            weighed.filter(|&(_, weight)| weight > 0.0).unzip();
        weights.extend(of_counts);
        Self { members, weights }
    }
}

struct WeightedSum {
    model: Model,
    scales: Vec<Scale>,
    log_counts: Vec<f32>,
    inverse_temperature: f32,
    /// The probability that is kept back for senses that have no example.
    unseen: f32,
}

impl Rule for WeightedSum {
    fn label(&self) -> String {
        format!("{NAME}{}", self.model.members.len())
    }

    fn weights(&self) -> Vec<(usize, f32)> {
        let weights = self.model.weights.iter().map(|&weight| weight as f32);
        self.model.members.iter().copied().zip(weights).collect()
    }

    fn combine(&self, panel: &Panel, rows: usize) -> ScoreTable {
        let (senses, Model { members, weights }) = (self.log_counts.len(), &self.model);
        let of_counts = weights[members.len()] as f32;
        let mut scores =
            Vec::from_iter(self.log_counts.iter().map(|it| of_counts * it)).repeat(rows);
        for (at, row) in scores.chunks_mut(senses).enumerate() {
            for ((&member, scale), &weight) in members.iter().zip(&self.scales).zip(weights) {
                let table = panel[member].expect("a classifier with a weight has a table");
                let margin = scale.margin(table.row(at));
                (0..senses).for_each(|sense| row[sense] += weight as f32 * margin(sense));
            }
            row.iter_mut().for_each(|logit| *logit *= self.inverse_temperature);
            softmax(row);
            row.iter_mut().for_each(|probability| *probability *= 1.0 - self.unseen);
        }
        ScoreTable::from_scores(scores, senses)
    }
}
