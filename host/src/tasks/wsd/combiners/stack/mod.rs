//! The default second tier: a weighted sum of calibrated scores.
//!
//! One lexelt has too few examples to choose among classifiers, which is why the paper's selection
//! overfits. So weights are fitted on all lexelts at once, and each lexelt only adjusts them. The
//! best single classifier, the *leader*, is the starting point, and the others must earn a place.

mod calibration;
mod features;
mod regression;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use rayon::prelude::*;

use self::calibration::Scale;
use self::features::{Features, log_counts};
use self::regression::{DesignMatrix, Penalty, logits, softmax};
use super::combiner::{Combiner, Evidence, Panel, Rule};
use crate::tasks::wsd::first_tier::ScoreTable;

pub const NAME: &str = "stack";

/// Caps the cost of an instance that nobody gets right, so that weights serve those within reach.
const LABEL_NOISE: f32 = 0.1;
/// The L1 penalty, over the square root of the number of instances. Luck grows at that rate.
const L1: f64 = 0.25;
/// Keeps the pooled weights finite when the data is tiny or has no errors.
const POOLED_L2: f64 = 2.0;
/// How firmly a lexelt's weights are held to the pooled ones.
const LEXELT_L2: f64 = 40.0;
/// Log-odds added to the leader's choice. Overruling it on a near tie is all risk and no gain.
const LEADER_MARGIN: f32 = 0.25;

pub struct Stack;

impl Combiner for Stack {
    fn fit(&self, lexelts: &[Evidence]) -> Vec<Box<dyn Rule>> {
        if lexelts.is_empty() {
            return Vec::new();
        }
        let features = Features::new(lexelts);
        let pooled = Model::pooled(&features, &features.ranking);
        // A lexelt on which one of those classifiers failed gets weights that are fitted without it.
        let mut fallbacks = HashMap::new();
        let model_for = |Evidence { held_out, .. }: &Evidence| {
            let is_present = |member: &usize| held_out[*member].is_some();
            if pooled.members.iter().all(is_present) {
                return pooled.clone();
            }
            let present: Vec<usize> = features.ranking.iter().copied().filter(is_present).collect();
            fallbacks
                .entry(present)
                .or_insert_with_key(|present| Model::pooled(&features, present))
                .clone()
        };
        let models: Vec<Model> = lexelts.iter().map(model_for).collect();
        let models: Vec<Model> = models
            .into_par_iter()
            .enumerate()
            .map(|(lexelt, model)| model.adjusted(&features, lexelt))
            .collect();
        let inverse_temperature = inverse_temperature(&features, &models);
        let rule = |(model, Evidence { lexelt, .. }): (Model, &Evidence)| {
            let scales = model.members.iter().map(|&member| features.scales[member]).collect();
            Box::new(WeightedSum {
                model,
                scales,
                log_counts: log_counts(lexelt, None),
                inverse_temperature,
            }) as _
        };
        models.into_iter().zip(lexelts).map(rule).collect()
    }
}

#[derive(Clone)]
struct Model {
    /// The leader comes first.
    members: Vec<usize>,
    /// One for each member, and a last one for the logarithm of a sense's count. That one may be
    /// negative, since adding up classifiers counts the commonest sense's advantage many times.
    weights: Vec<f64>,
}

impl Model {
    /// Fits weights on all lexelts. The first candidate leads, with any that tie with it.
    fn pooled(features: &Features, candidates: &[usize]) -> Self {
        let l1 = L1 * (features.instances as f64).sqrt();
        let mut penalties = vec![Penalty { l1, ..Penalty::near(0.0, POOLED_L2) }; candidates.len()];
        // On small or easy data many tie, and only the order of their names would choose one.
        let leaders = candidates
            .partition_point(|&member| features.hits[member] == features.hits[candidates[0]]);
        penalties[..leaders].fill(Penalty::near(1.0 / leaders as f64, POOLED_L2));
        penalties.push(Penalty::signed(0.0, POOLED_L2));
        Self::fit(&features.matrices(candidates), candidates, &penalties)
    }

    /// Moves the weights as far as one lexelt's own examples justify.
    fn adjusted(self, features: &Features, lexelt: usize) -> Self {
        let (of_members, for_counts) = self.weights.split_at(self.members.len());
        let penalties = of_members.iter().map(|&weight| Penalty::near(weight, LEXELT_L2));
        let penalties: Vec<_> =
            penalties.chain([Penalty::signed(for_counts[0], LEXELT_L2)]).collect();
        Self::fit(&[features.matrix(lexelt, &self.members)], &self.members, &penalties)
    }

    /// Keeps the leader, and the other candidates that get a weight.
    fn fit(data: &[DesignMatrix], candidates: &[usize], penalties: &[Penalty]) -> Self {
        let mut weights = regression::fit(data, penalties, LABEL_NOISE);
        let for_counts = weights.pop();
        let weighed = candidates.iter().copied().zip(weights);
        let (members, mut weights): (Vec<_>, Vec<_>) =
            weighed.filter(|&(member, weight)| weight > 0.0 || member == candidates[0]).unzip();
        weights.extend(for_counts);
        Self { members, weights }
    }
}

/// The factor that makes confidences honest. Fitting with [`LABEL_NOISE`] leaves them too high.
fn inverse_temperature(features: &Features, models: &[Model]) -> f32 {
    let of_model = |(lexelt, model): (usize, &Model)| {
        let data = features.matrix(lexelt, &model.members);
        (logits(&data.columns, &model.weights, data.is_right.len()), data)
    };
    let sums: Vec<_> = models.iter().enumerate().map(of_model).collect();
    let data: Vec<_> =
        sums.iter().map(|(sum, data)| DesignMatrix { columns: vec![sum], ..*data }).collect();
    let penalty = Penalty { lower_bound: 0.05, ..Penalty::near(1.0, POOLED_L2) };
    regression::fit(&data, &[penalty], 0.005)[0] as f32
}

struct WeightedSum {
    model: Model,
    scales: Vec<Scale>,
    log_counts: Vec<f32>,
    inverse_temperature: f32,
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
        let senses = self.log_counts.len();
        let table =
            |&member: &usize| panel[member].expect("a classifier with a weight has a table");
        let tables: Vec<&ScoreTable> = self.model.members.iter().map(table).collect();
        let log_odds = self.scales.iter().zip(&tables).map(|(scale, table)| scale.log_odds(table));
        let columns: Vec<Vec<f32>> = log_odds.chain([self.log_counts.repeat(rows)]).collect();
        let columns: Vec<&[f32]> = columns.iter().map(Vec::as_slice).collect();
        let mut scores = logits(&columns, &self.model.weights, rows * senses);
        for (row, &choice) in scores.chunks_mut(senses).zip(tables[0].votes()) {
            row[choice.index()] += LEADER_MARGIN;
            row.iter_mut().for_each(|logit| *logit *= self.inverse_temperature);
            softmax(row);
        }
        ScoreTable::from_scores(scores, senses)
    }
}
