//! Divides instances into lexelts and folds.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::folds::{self, Fold};
use super::lexelt::Lexelt;
use super::sample::LexicalSample;

/// Training and test instances, by lexelt.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Split {
    /// Sorted by name. Each has a training instance, unless the dictionary has it.
    pub lexelts: Vec<Lexelt>,
    /// Lexelts that the experiment leaves out. Plugins still read their text, so that a word's
    /// answers are the same in a run of a few words as in a run of all.
    pub excluded: Vec<Lexelt>,
    /// Training instances that have no label.
    pub unlabelled: Vec<usize>,
}

/// Which instances a split uses, and in which order.
#[derive(Clone, Debug)]
pub struct Sampling {
    pub seed: u64,
    /// The share of each lexelt's training instances to keep.
    pub fraction: f64,
    /// The lexelts to disambiguate, if not all.
    pub lexelts: Option<BTreeSet<String>>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { seed: 0, fraction: 1.0, lexelts: None }
    }
}

impl Sampling {
    pub fn includes(&self, lexelt: &str) -> bool {
        self.lexelts.as_ref().is_none_or(|lexelts| lexelts.contains(lexelt))
    }

    /// Orders instances by a hash of their text. Files are often sorted by sense, and this order
    /// owes nothing to theirs.
    fn shuffle(&self, sample: &LexicalSample, instances: &mut [usize]) {
        instances.sort_by_cached_key(|&index| {
            let instance = &sample.instances[index];
            let rank = xxh3_64_with_seed(&sample.fingerprints[index].to_le_bytes(), self.seed);
            (rank, instance.target, xxh3_64_with_seed(instance.id.as_bytes(), self.seed))
        });
    }
}

impl Split {
    pub fn new(
        sample: &LexicalSample,
        train: impl IntoIterator<Item = usize>,
        test: impl IntoIterator<Item = usize>,
        sampling: &Sampling,
    ) -> Self {
        let is_labelled = |&index: &usize| !sample.instances[index].senses.is_empty();
        let (labelled, mut unlabelled): (Vec<_>, Vec<_>) = train.into_iter().partition(is_labelled);
        sampling.shuffle(sample, &mut unlabelled);
        let has_dictionary = sample.dictionary().is_some();
        let documents = (sample.is_all_words && has_dictionary)
            .then(|| folds::deal_documents(sample, &labelled, sampling.seed));
        let deal = |train: &[usize], labels: &[_]| match &documents {
            Some(folds) => train.iter().map(|index| folds[index]).collect(),
            None => folds::deal(sample, train, labels, sampling.seed),
        };
        let mut parts: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        by_lexelt(sample, labelled)
            .into_iter()
            .for_each(|(name, it)| parts.entry(name).or_default().0 = it);
        by_lexelt(sample, test)
            .into_iter()
            .for_each(|(name, it)| parts.entry(name).or_default().1 = it);
        if documents.is_none() {
            // Threads that all waited for these would have none left to work them out.
            sample.copy_keys();
        }
        let lexelts = Vec::from_iter(parts).into_par_iter().map(|(name, (mut train, mut test))| {
            sampling.shuffle(sample, &mut train);
            sampling.shuffle(sample, &mut test);
            let kept = (train.len() as f64 * sampling.fraction).round() as usize;
            train.truncate(kept.max(usize::from(!has_dictionary)));
            Lexelt::new(sample, name, (train, test), deal)
        });
        let lexelts =
            lexelts.filter(|it| !it.senses.is_empty() && it.train.len() + it.test.len() > 0);
        let (lexelts, excluded) = lexelts.partition(|lexelt| sampling.includes(&lexelt.name));
        Self { lexelts, excluded, unlabelled }
    }

    /// The splits of an outer cross-validation. Each instance that can be held out is a test instance
    /// of one.
    pub fn outer(sample: &LexicalSample, sampling: &Sampling) -> Vec<Self> {
        let whole = Self::new(
            sample,
            sample.train(),
            [],
            &Sampling { seed: sampling.seed, ..Sampling::default() },
        );
        let split = |fold| {
            let (mut train, mut test) = (whole.unlabelled.clone(), Vec::new());
            for lexelt in &whole.lexelts {
                let can_hold_out = lexelt.can_hold_out();
                for (&index, &own) in lexelt.train.iter().zip(&lexelt.folds) {
                    (if can_hold_out && own == fold { &mut test } else { &mut train }).push(index);
                }
            }
            let mut split = Self::new(sample, train, test, sampling);
            // WordNet's order was made by counting SemCor's labels, which are the test labels here.
            split.lexelts.iter_mut().for_each(|lexelt| lexelt.order.clear());
            split
        };
        Fold::ALL.map(split).into()
    }

    /// The training instances that have held-out answers.
    pub fn held_out(&self) -> impl Iterator<Item = usize> {
        let lexelts = self.lexelts.iter().filter(|lexelt| lexelt.can_hold_out());
        lexelts.flat_map(|lexelt| lexelt.train.iter().copied())
    }

    /// The instances that need a vector. With a dictionary, other words' labels are evidence too.
    pub fn encoded(&self, sample: &LexicalSample) -> impl Iterator<Item = usize> {
        let has_dictionary = sample.glosses.is_some();
        let others = self.excluded.iter().filter(move |_| has_dictionary).flat_map(|it| &it.train);
        self.lexelts.iter().flat_map(|it| it.train.iter().chain(&it.test)).chain(others).copied()
    }

    /// Every lexelt whose text plugins read, sorted by name.
    pub fn all_lexelts(&self) -> Vec<&Lexelt> {
        let mut lexelts: Vec<&Lexelt> = self.lexelts.iter().chain(&self.excluded).collect();
        lexelts.retain(|lexelt| !lexelt.train.is_empty());
        lexelts.sort_by_key(|lexelt| &lexelt.name);
        lexelts
    }
}

pub fn by_lexelt(
    sample: &LexicalSample,
    instances: impl IntoIterator<Item = usize>,
) -> BTreeMap<&str, Vec<usize>> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for index in instances {
        groups.entry(&sample.instances[index].lexelt).or_default().push(index);
    }
    groups
}
