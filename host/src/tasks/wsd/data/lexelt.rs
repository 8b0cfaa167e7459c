//! One lexelt's task: its senses, labels and folds.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::folds::Fold;
use super::sample::LexicalSample;
use super::senses::TrainingSense;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lexelt {
    pub name: String,
    /// Those that the dictionary has, or else those of its training instances, sorted.
    pub senses: Vec<String>,
    /// Positions in the sample, shuffled.
    pub train: Vec<usize>,
    /// For each training instance, every sense that is right.
    pub labels: Vec<Vec<TrainingSense>>,
    /// For each training instance, the fold that holds it out.
    pub folds: Vec<Fold>,
    /// Positions in the sample, shuffled.
    pub test: Vec<usize>,
    /// With a dictionary, each sense's position in it. A stored run looks them up again.
    #[serde(skip)]
    pub entries: Vec<u32>,
    /// For each sense, the logarithm of its chance by the dictionary's order alone. It is empty
    /// where that order may have been made from the very labels that are scored.
    #[serde(skip)]
    pub order: Vec<f32>,
    /// With a dictionary, a hash of each training instance's document or group, if it has one.
    #[serde(skip)]
    pub documents: Vec<Option<u64>>,
}

impl Lexelt {
    /// `deal` gives the folds, from the training instances and their labels.
    pub fn new(
        sample: &LexicalSample,
        name: &str,
        (train, test): (Vec<usize>, Vec<usize>),
        deal: impl FnOnce(&[usize], &[Vec<TrainingSense>]) -> Vec<Fold>,
    ) -> Self {
        let mut own = Self { name: name.to_owned(), train, test, ..Self::default() };
        own.look_up(sample);
        let gold = || own.train.iter().map(|&index| &sample.instances[index].senses);
        let senses: Vec<String> = match sample.dictionary() {
            Some(dictionary) => {
                own.entries.iter().map(|&at| dictionary.sense(at).name.clone()).collect()
            }
            None => BTreeSet::from_iter(gold().flatten()).into_iter().cloned().collect(),
        };
        let number =
            |sense: &String| TrainingSense(senses.partition_point(|other| other < sense) as u32);
        let labels: Vec<_> =
            gold().map(|own| Vec::from_iter(BTreeSet::from_iter(own.iter().map(number)))).collect();
        Self { folds: deal(&own.train, &labels), labels, senses, ..own }
    }

    /// Fills in what a dictionary adds. Chances fall with rank by Zipf's law, and where the order
    /// is not one of frequency it only breaks ties.
    pub fn look_up(&mut self, sample: &LexicalSample) {
        let Some(dictionary) = sample.dictionary() else { return };
        let weight = if dictionary.is_ranked { 1.0 } else { 1e-3 };
        let chance = |&at: &u32| -weight * (dictionary.sense(at).rank.min(99) as f32).ln_1p();
        self.entries = dictionary.senses_of(&self.name);
        self.order = self.entries.iter().map(chance).collect();
        let document = |&it: &usize| Some(xxh3_64(sample.instances[it].group.as_ref()?.as_bytes()));
        self.documents = self.train.iter().map(document).collect();
    }

    /// The most frequent sense or, of those that tie, the one that the dictionary lists first.
    pub fn commonest(&self) -> TrainingSense {
        let mut counts = self.counts_without(None);
        counts.iter_mut().zip(&self.order).for_each(|(count, order)| *count += order / 10.0);
        TrainingSense::best(&counts)
    }

    /// With one example, or one group, holding any out would leave nothing to learn from but a dictionary.
    pub fn can_hold_out(&self) -> bool {
        self.folds.iter().any(|&fold| fold != self.folds[0] || !self.entries.is_empty())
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
        self.tally(held_out, &[])
    }

    /// The same, with the uses of a sense in one document counted once. One long text on tables
    /// would otherwise decide what `cell` usually means.
    pub fn documents_without(&self, held_out: Option<Fold>) -> Vec<f32> {
        self.tally(held_out, &self.documents)
    }

    /// An instance that has none of the `documents` always counts.
    fn tally(&self, held_out: Option<Fold>, documents: &[Option<u64>]) -> Vec<f32> {
        let (mut counts, mut seen) = (vec![0.0; self.senses.len()], FxHashSet::default());
        for (row, senses) in self.labels_without(held_out).enumerate() {
            let document = documents.get(row).copied().flatten();
            let is_new =
                |sense: &&TrainingSense| document.is_none_or(|it| seen.insert((it, sense.0)));
            senses.iter().filter(is_new).for_each(|sense| counts[sense.index()] += 1.0);
        }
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
