//! Divides instances into lexelts and folds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Corpus;
use super::folds::{self, FOLDS};

/// One lexelt's task.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Word {
    pub name: String,
    /// The senses of its training instances, sorted. A sense's number is its position here.
    pub senses: Vec<String>,
    /// Positions in the corpus, shuffled.
    pub train: Vec<usize>,
    /// For each training instance, every sense that is right.
    pub labels: Vec<Vec<u32>>,
    /// For each training instance, the fold that holds it out.
    pub folds: Vec<u8>,
    /// Positions in the corpus, shuffled.
    pub test: Vec<usize>,
}

/// Training and test instances, by lexelt.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Split {
    /// Sorted by name. Each has at least one training instance.
    pub words: Vec<Word>,
    /// Lexelts that the experiment leaves out. Plugins still read their text, so that a word's
    /// answers are the same in a run of a few words as in a run of all.
    pub bystanders: Vec<Word>,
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
    pub words: Option<BTreeSet<String>>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { seed: 0, fraction: 1.0, words: None }
    }
}

impl Sampling {
    pub fn includes(&self, lexelt: &str) -> bool {
        self.words.as_ref().is_none_or(|words| words.contains(lexelt))
    }

    /// Orders instances by a hash of their text. Files are often sorted by sense, and this order
    /// owes nothing to theirs.
    fn shuffle(&self, corpus: &Corpus, instances: &mut [usize]) {
        instances.sort_by_cached_key(|&index| {
            let instance = &corpus.instances[index];
            let rank = xxh3_64_with_seed(&corpus.fingerprints[index].to_le_bytes(), self.seed);
            (rank, instance.target, xxh3_64_with_seed(instance.id.as_bytes(), self.seed))
        });
    }
}

impl Split {
    pub fn new(
        corpus: &Corpus,
        train: impl IntoIterator<Item = usize>,
        test: impl IntoIterator<Item = usize>,
        sampling: &Sampling,
    ) -> Self {
        let is_labelled = |&index: &usize| !corpus.instances[index].senses.is_empty();
        let (labelled, mut unlabelled): (Vec<_>, Vec<_>) = train.into_iter().partition(is_labelled);
        sampling.shuffle(corpus, &mut unlabelled);
        let mut tests = by_lexelt(corpus, test);
        let words = by_lexelt(corpus, labelled).into_iter().map(|(name, mut train)| {
            let mut test = tests.remove(name).unwrap_or_default();
            sampling.shuffle(corpus, &mut train);
            sampling.shuffle(corpus, &mut test);
            train.truncate(((train.len() as f64 * sampling.fraction).round() as usize).max(1));
            Word::new(corpus, name, train, test, sampling.seed)
        });
        let (words, bystanders) = words.partition(|word| sampling.includes(&word.name));
        Self { words, bystanders, unlabelled }
    }

    /// The splits of an outer cross-validation. Each instance that can be held out is a test instance
    /// of one.
    pub fn outer(corpus: &Corpus, sampling: &Sampling) -> Vec<Self> {
        let whole = Self::new(
            corpus,
            corpus.train(),
            [],
            &Sampling { seed: sampling.seed, ..Sampling::default() },
        );
        let split = |fold| {
            let (mut train, mut test) = (whole.unlabelled.clone(), Vec::new());
            for word in &whole.words {
                let can_hold_out = word.can_hold_out();
                for (&index, &own) in word.train.iter().zip(&word.folds) {
                    (if can_hold_out && own == fold { &mut test } else { &mut train }).push(index);
                }
            }
            Self::new(corpus, train, test, sampling)
        };
        (0..FOLDS as u8).map(split).collect()
    }

    /// The training instances that have held-out answers.
    pub fn held_out(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().filter(|word| word.can_hold_out());
        words.flat_map(|word| word.train.iter().copied())
    }

    /// Every lexelt whose text plugins read, sorted by name.
    pub fn all_words(&self) -> Vec<&Word> {
        let mut words: Vec<&Word> = self.words.iter().chain(&self.bystanders).collect();
        words.sort_by_key(|word| &word.name);
        words
    }
}

pub(crate) fn by_lexelt(
    corpus: &Corpus,
    instances: impl IntoIterator<Item = usize>,
) -> BTreeMap<&str, Vec<usize>> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for index in instances {
        groups.entry(&corpus.instances[index].lexelt).or_default().push(index);
    }
    groups
}

impl Word {
    fn new(corpus: &Corpus, name: &str, train: Vec<usize>, test: Vec<usize>, seed: u64) -> Self {
        let gold = || train.iter().map(|&index| &corpus.instances[index].senses);
        let senses: Vec<String> =
            BTreeSet::from_iter(gold().flatten()).into_iter().cloned().collect();
        let number = |sense: &String| senses.partition_point(|other| other < sense) as u32;
        let labels: Vec<_> =
            gold().map(|own| Vec::from_iter(BTreeSet::from_iter(own.iter().map(number)))).collect();
        Self {
            name: name.to_owned(),
            folds: folds::deal(corpus, &train, &labels, seed),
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
    pub fn held_out_labels(&self) -> &[Vec<u32>] {
        if self.can_hold_out() { &self.labels } else { &[] }
    }

    /// The rows of the training instances that a fold holds out.
    pub fn held_out_by(&self, fold: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.folds.len()).filter(move |&row| usize::from(self.folds[row]) == fold)
    }

    /// The labels that are known while `fold` is held out. Fold [`FOLDS`] holds out none.
    pub fn labels_without(&self, fold: usize) -> impl Iterator<Item = &[u32]> + Clone {
        let rows = self.labels.iter().zip(&self.folds);
        rows.map(
            move |(labels, &own)| {
                if usize::from(own) == fold { &[] } else { labels.as_slice() }
            },
        )
    }

    /// The most frequent sense while `fold` is held out. Of those that tie, the first by name.
    pub fn commonest_without(&self, fold: usize) -> u32 {
        let mut counts = vec![0.0; self.senses.len()];
        self.labels_without(fold).flatten().for_each(|&sense| counts[sense as usize] += 1.0);
        sensemble_api::Sense::best(&counts).index() as u32
    }

    /// How many training instances these votes get right.
    pub fn hits(&self, votes: &[u32]) -> usize {
        self.labels.iter().zip(votes).filter(|(labels, vote)| labels.contains(vote)).count()
    }
}
