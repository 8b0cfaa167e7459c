//! Divides instances into lexelts and folds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::folds::Fold;
use super::lexelt::Lexelt;
use super::sample::LexicalSample;

/// Training and test instances, by lexelt.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Split {
    /// Sorted by name. Each has at least one training instance.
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
        let mut tests = by_lexelt(sample, test);
        let lexelts = by_lexelt(sample, labelled).into_iter().map(|(name, mut train)| {
            let mut test = tests.remove(name).unwrap_or_default();
            sampling.shuffle(sample, &mut train);
            sampling.shuffle(sample, &mut test);
            train.truncate(((train.len() as f64 * sampling.fraction).round() as usize).max(1));
            Lexelt::new(sample, name, train, test, sampling.seed)
        });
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
            Self::new(sample, train, test, sampling)
        };
        Fold::ALL.map(split).into()
    }

    /// The training instances that have held-out answers.
    pub fn held_out(&self) -> impl Iterator<Item = usize> {
        let lexelts = self.lexelts.iter().filter(|lexelt| lexelt.can_hold_out());
        lexelts.flat_map(|lexelt| lexelt.train.iter().copied())
    }

    /// Every lexelt whose text plugins read, sorted by name.
    pub fn all_lexelts(&self) -> Vec<&Lexelt> {
        let mut lexelts: Vec<&Lexelt> = self.lexelts.iter().chain(&self.excluded).collect();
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
