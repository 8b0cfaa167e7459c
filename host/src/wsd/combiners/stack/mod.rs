//! The default second tier: a weighted sum of calibrated scores.
//!
//! One lexelt has too few examples to choose among classifiers, which is why the paper's selection
//! overfits. So weights are fitted on all lexelts at once, and each lexelt only adjusts them. The
//! best single classifier, the *leader*, is the starting point, and the others must earn a place.

mod calibration;
mod regression;
mod study;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use rayon::prelude::*;

use self::calibration::Scale;
use self::regression::{Belief, Cases, logits, softmax};
use self::study::{Study, log_counts};
use super::{Combiner, Evidence, Panel, Rule};
use crate::wsd::{Answers, FOLDS};

pub const NAME: &str = "stack";

/// Caps the cost of an instance that nobody gets right, so that weights serve those within reach.
const DOUBT: f32 = 0.1;
/// A weight's price, over the square root of the number of instances. Luck grows at that rate.
const PRICE: f64 = 0.25;
/// Keeps the pooled weights finite when the data is tiny or has no errors.
const POOLED_STIFFNESS: f64 = 2.0;
/// How firmly a lexelt's weights are held to the pooled ones.
const OWN_STIFFNESS: f64 = 40.0;
/// Log-odds added to the leader's choice. Overruling it on a near tie is all risk and no gain.
const LOYALTY: f32 = 0.25;

pub struct Stack;

impl Combiner for Stack {
    fn fit(&self, words: &[Evidence]) -> Vec<Box<dyn Rule>> {
        if words.is_empty() {
            return Vec::new();
        }
        let study = Study::new(words);
        let everyone = Team::pooled(&study, &study.ranking);
        // A lexelt on which a member of that team failed gets the best team of those that did not.
        let mut stand_ins = HashMap::new();
        let team_for = |Evidence { held_out, .. }: &Evidence| {
            let is_present = |member: &usize| held_out[*member].is_some();
            if everyone.members.iter().all(is_present) {
                return everyone.clone();
            }
            let present: Vec<usize> = study.ranking.iter().copied().filter(is_present).collect();
            stand_ins
                .entry(present)
                .or_insert_with_key(|present| Team::pooled(&study, present))
                .clone()
        };
        let teams: Vec<Team> = words.iter().map(team_for).collect();
        let teams: Vec<Team> = teams
            .into_par_iter()
            .enumerate()
            .map(|(word, team)| team.adjusted(&study, word))
            .collect();
        let sharpness = sharpness(&study, &teams);
        let rule = |(team, Evidence { word, .. }): (Team, &Evidence)| {
            let scales = team.members.iter().map(|&member| study.scales[member]).collect();
            Box::new(Blend { team, scales, log_counts: log_counts(word, FOLDS), sharpness }) as _
        };
        teams.into_iter().zip(words).map(rule).collect()
    }
}

#[derive(Clone)]
struct Team {
    /// The leader comes first.
    members: Vec<usize>,
    /// One for each member, and a last one for the logarithm of a sense's count. That one may be
    /// negative, since adding up classifiers counts the commonest sense's advantage many times.
    weights: Vec<f64>,
}

impl Team {
    /// Fits weights on all lexelts. The first candidate leads, with any that tie with it.
    fn pooled(study: &Study, candidates: &[usize]) -> Self {
        let price = PRICE * (study.instances as f64).sqrt();
        let mut beliefs =
            vec![Belief { price, ..Belief::near(0.0, POOLED_STIFFNESS) }; candidates.len()];
        // On small or easy data many tie, and only the order of their names would choose one.
        let leaders =
            candidates.partition_point(|&member| study.hits[member] == study.hits[candidates[0]]);
        beliefs[..leaders].fill(Belief::near(1.0 / leaders as f64, POOLED_STIFFNESS));
        beliefs.push(Belief::signed(0.0, POOLED_STIFFNESS));
        Self::fit(&study.all_cases(candidates), candidates, &beliefs)
    }

    /// Moves the weights as far as one lexelt's own examples justify.
    fn adjusted(self, study: &Study, word: usize) -> Self {
        let (of_members, for_counts) = self.weights.split_at(self.members.len());
        let beliefs = of_members.iter().map(|&weight| Belief::near(weight, OWN_STIFFNESS));
        let beliefs: Vec<_> =
            beliefs.chain([Belief::signed(for_counts[0], OWN_STIFFNESS)]).collect();
        Self::fit(&[study.cases(word, &self.members)], &self.members, &beliefs)
    }

    /// Keeps the leader, and the other candidates that get a weight.
    fn fit(cases: &[Cases], candidates: &[usize], beliefs: &[Belief]) -> Self {
        let mut weights = regression::fit(cases, beliefs, DOUBT);
        let for_counts = weights.pop();
        let weighed = candidates.iter().copied().zip(weights);
        let (members, mut weights): (Vec<_>, Vec<_>) =
            weighed.filter(|&(member, weight)| weight > 0.0 || member == candidates[0]).unzip();
        weights.extend(for_counts);
        Self { members, weights }
    }
}

/// The factor that makes confidences honest. Fitting with [`DOUBT`] leaves them too high.
fn sharpness(study: &Study, teams: &[Team]) -> f32 {
    let of_team = |(word, team): (usize, &Team)| {
        let cases = study.cases(word, &team.members);
        (logits(&cases.columns, &team.weights, cases.is_right.len()), cases)
    };
    let sums: Vec<_> = teams.iter().enumerate().map(of_team).collect();
    let cases: Vec<_> =
        sums.iter().map(|(sum, cases)| Cases { columns: vec![sum], ..*cases }).collect();
    let belief = Belief { lowest: 0.05, ..Belief::near(1.0, POOLED_STIFFNESS) };
    regression::fit(&cases, &[belief], 0.005)[0] as f32
}

struct Blend {
    team: Team,
    scales: Vec<Scale>,
    log_counts: Vec<f32>,
    sharpness: f32,
}

impl Rule for Blend {
    fn label(&self) -> String {
        format!("{NAME}{}", self.team.members.len())
    }

    fn weights(&self) -> Vec<(usize, f32)> {
        let weights = self.team.weights.iter().map(|&weight| weight as f32);
        self.team.members.iter().copied().zip(weights).collect()
    }

    fn combine(&self, panel: &Panel, rows: usize) -> Answers {
        let senses = self.log_counts.len();
        let table = |&member: &usize| panel[member].expect("a member of the team has a table");
        let tables: Vec<&Answers> = self.team.members.iter().map(table).collect();
        let log_odds = self.scales.iter().zip(&tables).map(|(scale, table)| scale.log_odds(table));
        let columns: Vec<Vec<f32>> = log_odds.chain([self.log_counts.repeat(rows)]).collect();
        let columns: Vec<&[f32]> = columns.iter().map(Vec::as_slice).collect();
        let mut scores = logits(&columns, &self.team.weights, rows * senses);
        for (row, &choice) in scores.chunks_mut(senses).zip(tables[0].votes()) {
            row[choice as usize] += LOYALTY;
            row.iter_mut().for_each(|logit| *logit *= self.sharpness);
            softmax(row);
        }
        Answers::from_scores(scores, senses)
    }
}
