//! One lexelt's task: its senses, labels and folds.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::folds::{self, Fold};
use super::sample::LexicalSample;
use super::senses::TrainingSense;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lexelt {
    pub name: String,
    /// The senses of its training instances, sorted.
    pub senses: Vec<String>,
    /// Positions in the sample, shuffled.
    pub train: Vec<usize>,
    /// For each training instance, every sense that is right.
    pub labels: Vec<Vec<TrainingSense>>,
    /// For each training instance, the fold that holds it out.
    pub folds: Vec<Fold>,
    /// Positions in the sample, shuffled.
    pub test: Vec<usize>,
}

impl Lexelt {
    pub(super) fn new(
        sample: &LexicalSample,
        name: &str,
        train: Vec<usize>,
        test: Vec<usize>,
        seed: u64,
    ) -> Self {
        let gold = || train.iter().map(|&index| &sample.instances[index].senses);
        let senses: Vec<String> =
            BTreeSet::from_iter(gold().flatten()).into_iter().cloned().collect();
        let number =
            |sense: &String| TrainingSense(senses.partition_point(|other| other < sense) as u32);
        let labels: Vec<_> =
            gold().map(|own| Vec::from_iter(BTreeSet::from_iter(own.iter().map(number)))).collect();
        Self {
            name: name.to_owned(),
            folds: folds::deal(sample, &train, &labels, seed),
            labels,
            senses,
            train,
            test,
        }
    }

    /// With one example, or one group, holding any out would leave nothing to learn from.
    pub fn can_hold_out(&self) -> bool {
        self.folds.iter().any(|&fold| fold != self.folds[0])
    }

    /// The labels of the instances that have held-out answers: all, or none.
    pub fn held_out_labels(&self) -> &[Vec<TrainingSense>] {
        if self.can_hold_out() { &self.labels } else { &[] }
    }

    /// The rows of the training instances that a fold holds out.
    pub fn held_out_by(&self, fold: Fold) -> impl Iterator<Item = usize> + Clone {
        (0..self.folds.len()).filter(move |&row| self.folds[row] == fold)
    }

    /// The labels that are known while a fold, if any, is held out.
    pub fn labels_without(
        &self,
        held_out: Option<Fold>,
    ) -> impl Iterator<Item = &[TrainingSense]> + Clone {
        let rows = self.labels.iter().zip(&self.folds);
        rows.map(move |(labels, &fold)| if Some(fold) == held_out { &[] } else { &labels[..] })
    }

    /// Each sense's number of examples while a fold, if any, is held out.
    pub fn counts_without(&self, held_out: Option<Fold>) -> Vec<f32> {
        let mut counts = vec![0.0; self.senses.len()];
        self.labels_without(held_out).flatten().for_each(|sense| counts[sense.index()] += 1.0);
        counts
    }

    /// For each training instance, the most frequent sense of the other folds.
    pub fn held_out_baseline(&self) -> Vec<TrainingSense> {
        let commonest = Fold::ALL.map(|fold| TrainingSense::best(&self.counts_without(Some(fold))));
        self.folds.iter().map(|fold| commonest[fold.index()]).collect()
    }

    /// How many training instances these votes get right.
    pub fn hits(&self, votes: &[TrainingSense]) -> usize {
        self.labels.iter().zip(votes).filter(|(labels, vote)| labels.contains(vote)).count()
    }
}
