//! The messages between the host and a classifier's worker.

use serde::{Deserialize, Serialize};

use super::Sense;
use crate::text::packed::Topics;
use crate::wire::Block;

/// The input that holds the packed training text.
pub const TEXT: &str = "text";
/// The input that holds a vector for each training instance. It is empty without an encoder.
pub const VECTORS: &str = "vectors";

/// The input that holds the packed dictionary.
pub const DICTIONARY: &str = "dictionary";
/// The input that holds the dictionary's vectors. It is empty without an encoder, as the next is.
pub const DICTIONARY_VECTORS: &str = "dictionary-vectors";
/// The input that holds the training instances' topics.
pub const TOPICS: &str = "topics";
/// The input that holds a column of all words' labels for each pass that the worker makes.
pub const LABELS: &str = "labels";
/// The input that holds what the classifier stored in the run that `predict` uses. Otherwise it is empty.
pub const STORED: &str = "stored";
/// What a classifier that needs the dictionary is sent besides.
pub const FOR_DICTIONARY: [&str; 5] = [DICTIONARY, DICTIONARY_VECTORS, TOPICS, LABELS, STORED];

/// The labels that one model learns from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FoldLabels {
    pub sense_count: usize,
    /// For each training instance of the lexelt, its number of senses: none if it is held out.
    pub label_counts: Block<u32>,
    pub labels: Block<Sense>,
}

impl FoldLabels {
    /// Numbers the senses in `labels` by falling frequency, so that a worker learns nothing about
    /// senses that only held-out instances have. Also gives the caller's number for each sense.
    pub fn new<'a>(labels: impl Iterator<Item = &'a [u32]> + Clone) -> (Self, Vec<u32>) {
        Self::with_senses(0, labels)
    }

    /// The same, but the first `always` senses are kept even if they have no example.
    pub fn with_senses<'a>(
        always: u32,
        labels: impl Iterator<Item = &'a [u32]> + Clone,
    ) -> (Self, Vec<u32>) {
        let known = labels.clone().flatten().max().map_or(0, |&last| last + 1).max(always);
        let mut counts = vec![0_u32; known as usize];
        labels.clone().flatten().for_each(|&sense| counts[sense as usize] += 1);
        let mut senses: Vec<u32> =
            (0..known).filter(|&s| s < always || counts[s as usize] > 0).collect();
        senses.sort_by_key(|&sense| std::cmp::Reverse(counts[sense as usize]));
        let mut renumbered = vec![Sense::COMMONEST; known as usize];
        for (rank, &sense) in senses.iter().enumerate() {
            renumbered[sense as usize] = Sense::new(rank);
        }
        let mut fold = Self { sense_count: senses.len(), ..Self::default() };
        for own in labels {
            let start = fold.labels.0.len();
            fold.labels.0.extend(own.iter().map(|&sense| renumbered[sense as usize]));
            fold.labels.0[start..].sort();
            fold.label_counts.0.push(own.len() as u32);
        }
        (fold, senses)
    }

    pub fn held_out_count(&self) -> usize {
        self.label_counts.0.iter().filter(|&&count| count == 0).count()
    }
}

/// Instances that are not in the training text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Queries {
    /// A packed batch with one lexelt.
    pub text: Block<u8>,
    pub vectors: Block<f32>,
}

/// Asks for scores on one lexelt.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub lexelt: usize,
    /// For each, train a model and score the instances that it holds out.
    pub folds: Vec<FoldLabels>,
    /// Train a model, or reuse the one kept for this lexelt, and score the queries.
    pub last: Option<(FoldLabels, Queries)>,
    /// Keep that last model for later requests.
    pub keep: bool,
    /// Requests on other lexelts, whose tables follow. A message costs more than a small lexelt does.
    pub more: Vec<Request>,
    /// If the classifier reads the dictionary, one for each of `folds` and then for `last`.
    pub entries: Vec<FoldEntries>,
    /// For each of the queries.
    pub topics: Topics,
    /// In place of all that, asks for what the classifier has stored, as a `Block<u8>`.
    pub wants_stored: bool,
}

/// What one model learns from besides its lexelt's labels.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FoldEntries {
    /// Which column of [`LABELS`].
    pub pass: usize,
    /// Each sense's place in the dictionary.
    pub senses: Block<u32>,
}

/// A table of scores for each fold and then for the queries, or the rule that an answer broke.
pub type Reply = Result<Vec<Block<f32>>, String>;
