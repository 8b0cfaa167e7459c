//! Ilhan et al.'s second tier: rank the classifiers for each lexelt, and let a second
//! cross-validation choose how many of the best vote, and how (section 2).

mod ballots;
mod maxent;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::ballots::{Ballots, FITS, Weights};
use super::combiner::{Combiner, Evidence, Panel, Rule};
use crate::tasks::wsd::data::{FOLDS, TrainingSense};
use crate::tasks::wsd::first_tier::ScoreTable;

pub const NAME: &str = "paper";
/// The values of k.
pub const SIZES: [usize; 6] = [5, 7, 9, 11, 13, 15];
pub const METHODS: [Method; 3] = [Method::Majority, Method::Weighted, Method::Maxent];

/// The three ways to weigh votes, of section 2.1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Majority,
    Weighted,
    Maxent,
}

impl Method {
    /// As in the paper's tables.
    fn abbreviation(self) -> &'static str {
        match self {
            Method::Majority => "vot",
            Method::Weighted => "wei",
            Method::Maxent => "me",
        }
    }

    fn weights(self, ballots: &Ballots) -> Weights {
        match self {
            Method::Majority => vec![[1.0; FITS]; ballots.voters],
            Method::Weighted => one_round_of_em(ballots),
            Method::Maxent => maxent::fit(ballots, maxent::ROUNDS),
        }
    }
}

/// From uniform weights, each instance shares one unit among the classifiers that got it right.
fn one_round_of_em(ballots: &Ballots) -> Weights {
    let mut weights = vec![[0.0; FITS]; ballots.voters];
    for ballot in &ballots.all {
        let right = ballot.right;
        let share = 1.0 / right.count_ones().max(1) as f32;
        ballots::voters(right).for_each(|voter| ballot.add_to(&mut weights[voter], share));
    }
    weights
}

pub struct Paper;

impl Combiner for Paper {
    fn fit(&self, lexelts: &[Evidence]) -> Vec<Box<dyn Rule>> {
        lexelts.par_iter().map(|lexelt| Box::new(Selection::new(lexelt)) as _).collect()
    }
}

/// The 18 candidates for one lexelt, and the choice among them.
struct Selection {
    /// For each of [`METHODS`], for each of [`SIZES`].
    candidates: Vec<Vote>,
    /// The classifier with the best held-out accuracy. Of two that tie, the first by name.
    best_single: Vote,
}

impl Selection {
    fn new(Evidence { lexelt, held_out, .. }: &Evidence) -> Self {
        let present = held_out
            .iter()
            .enumerate()
            .filter_map(|(member, table)| Some((member, (*table)?.votes())));
        let mut ranked: Vec<(usize, &[TrainingSense])> = present.collect();
        ranked.sort_by_cached_key(|(_, votes)| Reverse(lexelt.hits(votes)));
        let (ranking, votes): (Vec<usize>, Vec<&[TrainingSense]>) = ranked.into_iter().unzip();
        let (ballots, senses) = (
            SIZES.map(|k| Ballots::new(lexelt, &votes[..k.min(votes.len())])),
            lexelt.senses.len(),
        );
        let candidate = |method: Method, ballots: &Ballots| {
            let fits = method.weights(ballots);
            let weights = ranking.iter().copied().zip(fits.iter().map(|fit| fit[FOLDS])).collect();
            Vote { method, senses, weights, held_out_hits: ballots.hits(&fits) }
        };
        let of_method = |method| ballots.iter().map(move |ballots| candidate(method, ballots));
        let candidates = METHODS.into_iter().flat_map(of_method).collect();
        let weights = vec![(ranking[0], 1.0)];
        let best_single = Vote { method: Method::Majority, senses, weights, held_out_hits: 0 };
        Self { candidates, best_single }
    }

    /// The best on held-out data. Of those that tie, the simplest method and then the smallest k.
    fn chosen(&self) -> &Vote {
        let best = self.candidates.iter().min_by_key(|vote| Reverse(vote.held_out_hits));
        best.expect("there are 18 candidates")
    }
}

impl Rule for Selection {
    fn label(&self) -> String {
        self.chosen().label()
    }

    fn weights(&self) -> Vec<(usize, f32)> {
        self.chosen().weights()
    }

    fn combine(&self, panel: &Panel, rows: usize) -> ScoreTable {
        self.chosen().combine(panel, rows)
    }

    fn alternatives(&self) -> Vec<&dyn Rule> {
        self.candidates.iter().chain([&self.best_single]).map(|vote| vote as _).collect()
    }
}

/// A weighted vote among the top k classifiers.
#[derive(Clone, Debug)]
struct Vote {
    method: Method,
    senses: usize,
    /// In order of rank.
    weights: Vec<(usize, f32)>,
    held_out_hits: usize,
}

impl Rule for Vote {
    fn label(&self) -> String {
        format!("{}{}", self.method.abbreviation(), self.weights.len())
    }

    fn weights(&self) -> Vec<(usize, f32)> {
        self.weights.clone()
    }

    fn combine(&self, panel: &Panel, rows: usize) -> ScoreTable {
        let mut answers = ScoreTable::filled(0.0, rows, self.senses);
        let (mut senses, mut totals) = (Vec::new(), Vec::new());
        let votes = |member: usize| panel[member].expect("a voter has a table").votes();
        let voters =
            Vec::from_iter(self.weights.iter().map(|&(member, weight)| (votes(member), weight)));
        for row in 0..rows {
            // Senses come in the order of their best-ranked voter, and the first of the highest
            // totals wins. That is the paper's rule for ties.
            senses.clear();
            totals.clear();
            for &(votes, weight) in &voters {
                let vote = votes[row];
                match senses.iter().position(|&sense| sense == vote) {
                    Some(known) => totals[known] += weight,
                    None => {
                        senses.push(vote);
                        totals.push(weight);
                    }
                }
            }
            let winner = TrainingSense::best(&totals).index();
            let mut unvoted = 0.0;
            if self.method == Method::Maxent {
                totals.iter_mut().for_each(|total| *total = total.exp());
                unvoted = (self.senses - senses.len()) as f32;
            }
            let sum = (totals.iter().sum::<f32>() + unvoted).max(f32::MIN_POSITIVE);
            totals.iter_mut().for_each(|total| *total /= sum);
            answers.set(row, &senses, &totals);
            // Rounding may have made a tie.
            answers.set(row, &senses[winner..=winner], &totals[winner..=winner]);
        }
        answers
    }
}
