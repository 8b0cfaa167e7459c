//! Divides instances into lexelts and folds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Corpus;

pub const FOLDS: usize = 5;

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
            Word::new(corpus, name, train, test)
        });
        let (words, bystanders) = words.partition(|word| sampling.includes(&word.name));
        Self { words, bystanders, unlabelled }
    }

    /// The splits of an outer cross-validation. Each labelled instance is a test instance of one.
    pub fn outer(corpus: &Corpus, sampling: &Sampling) -> Vec<Self> {
        let whole = Self::new(
            corpus,
            corpus.train(),
            [],
            &Sampling { seed: sampling.seed, ..Sampling::default() },
        );
        let placed = || whole.words.iter().flat_map(|word| word.train.iter().zip(&word.folds));
        let split = |fold| {
            let side = |is_test| {
                placed().filter(move |&(_, &own)| (own == fold) == is_test).map(|(&index, _)| index)
            };
            Self::new(
                corpus,
                side(false).chain(whole.unlabelled.iter().copied()),
                side(true),
                sampling,
            )
        };
        (0..FOLDS as u8).map(split).collect()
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
    fn new(corpus: &Corpus, name: &str, train: Vec<usize>, test: Vec<usize>) -> Self {
        let gold = || train.iter().map(|&index| &corpus.instances[index].senses);
        let senses: Vec<String> =
            BTreeSet::from_iter(gold().flatten()).into_iter().cloned().collect();
        let number = |sense: &String| senses.partition_point(|other| other < sense) as u32;
        let labels =
            gold().map(|own| Vec::from_iter(BTreeSet::from_iter(own.iter().map(number)))).collect();
        Self {
            name: name.to_owned(),
            labels,
            folds: deal_folds(corpus, &train),
            senses,
            train,
            test,
        }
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

/// The rows of `train` that must stay together: a group, or a set of duplicates.
pub fn bundles(corpus: &Corpus, train: &[usize]) -> Vec<Vec<usize>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Bond<'a> {
        Text(u64),
        Group(&'a str),
    }
    fn root(parents: &mut [usize], mut row: usize) -> usize {
        while parents[row] != row {
            parents[row] = parents[parents[row]];
            row = parents[row];
        }
        row
    }

    let mut parents: Vec<usize> = (0..train.len()).collect();
    let mut first_with = FxHashMap::default();
    for (row, &index) in train.iter().enumerate() {
        let group = corpus.instances[index].group.as_deref().map(Bond::Group);
        for bond in group.into_iter().chain([Bond::Text(corpus.fingerprints[index])]) {
            let other = root(&mut parents, *first_with.entry(bond).or_insert(row));
            let own = root(&mut parents, row);
            parents[own.max(other)] = own.min(other);
        }
    }
    let mut bundles = vec![Vec::new(); train.len()];
    (0..train.len()).for_each(|row| bundles[root(&mut parents, row)].push(row));
    bundles.retain(|bundle| !bundle.is_empty());
    bundles
}

/// Deals each bundle to the emptiest fold.
fn deal_folds(corpus: &Corpus, train: &[usize]) -> Vec<u8> {
    let mut bundles = bundles(corpus, train);
    bundles.sort_by_key(|bundle| Reverse(bundle.len()));

    let (mut folds, mut sizes) = (vec![0; train.len()], [0; FOLDS]);
    for bundle in bundles {
        let emptiest = (0..FOLDS).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[emptiest] += bundle.len();
        bundle.into_iter().for_each(|row| folds[row] = emptiest as u8);
    }
    folds
}
