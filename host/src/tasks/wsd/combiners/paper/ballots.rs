//! The top k classifiers' held-out votes, as sets of voters.

use std::ops::Range;

use crate::tasks::wsd::data::{FOLDS, Lexelt, TrainingSense};

/// Weights are fitted once without each fold and once on all folds. The fits run side by side,
/// padded to a width that the processor's vector instructions like.
pub const FITS: usize = (FOLDS + 1).next_power_of_two();

/// For each voter, its weight in each fit.
pub type Weights = Vec<[f32; FITS]>;

/// A set of voters: bit i is the classifier of rank i.
pub type Voters = u16;

pub fn voters(mut set: Voters) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        next
    })
}

/// How the classifiers voted on one instance.
pub struct Ballot {
    fold: usize,
    /// Its part of [`Ballots::blocs`].
    pub blocs: Range<usize>,
    pub right: Voters,
}

impl Ballot {
    /// Adds to every fit that learns from this instance.
    pub fn add_to(&self, fits: &mut [f32; FITS], amount: f32) {
        for (fit, total) in fits.iter_mut().enumerate() {
            *total += if fit == self.fold { 0.0 } else { amount };
        }
    }
}

pub struct Ballots {
    pub voters: usize,
    pub senses: usize,
    pub all: Vec<Ballot>,
    /// The voters of each sense that got a vote, in the order of their best-ranked member.
    pub blocs: Vec<Voters>,
}

impl Ballots {
    pub fn new(lexelt: &Lexelt, votes: &[&[TrainingSense]]) -> Self {
        let (mut all, mut blocs) = (Vec::new(), Vec::new());
        let mut by_sense: Vec<Voters> = vec![0; lexelt.senses.len()];
        for (row, labels) in lexelt.labels.iter().enumerate() {
            for (rank, votes) in votes.iter().enumerate() {
                by_sense[votes[row].index()] |= 1 << rank;
            }
            let right = labels.iter().fold(0, |right, sense| right | by_sense[sense.index()]);
            let start = blocs.len();
            let taken = votes.iter().map(|votes| std::mem::take(&mut by_sense[votes[row].index()]));
            blocs.extend(taken.filter(|&bloc| bloc != 0));
            all.push(Ballot { fold: lexelt.folds[row].index(), blocs: start..blocs.len(), right });
        }
        Self { voters: votes.len(), senses: lexelt.senses.len(), all, blocs }
    }

    pub fn blocs_of(&self, ballot: &Ballot) -> &[Voters] {
        &self.blocs[ballot.blocs.clone()]
    }

    /// How many instances are right, each under the weights that were fitted without its fold.
    pub fn hits(&self, weights: &Weights) -> usize {
        let is_hit = |ballot: &&Ballot| {
            let total = |bloc| voters(bloc).map(|voter| weights[voter][ballot.fold]).sum::<f32>();
            let totals = self.blocs_of(ballot).iter().map(|&bloc| (bloc, total(bloc)));
            let winner = totals.reduce(|best, next| if next.1 > best.1 { next } else { best });
            winner.is_some_and(|(bloc, _)| bloc & ballot.right != 0)
        };
        self.all.iter().filter(is_hit).count()
    }
}
