//! What a dictionary says about each sense. This is Lesk's algorithm:
//!
//! ```
//! use std::collections::BTreeSet;
//!
//! use sensemble_api::prelude::*;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Lesk;
//!
//! impl Classifier for Lesk {
//!     type Model = Vec<BTreeSet<Word>>;
//!
//!     fn train(&self, examples: &Examples) -> Self::Model {
//!         let stems = |entry: &SenseEntry| entry.definition().map(|token| token.stem).collect();
//!         examples.entries().iter().map(stems).collect()
//!     }
//!
//!     fn scores(&self, definitions: &Self::Model, instance: &Instance) -> Scores {
//!         let context = BTreeSet::from_iter(instance.context().map(|(_, token)| token.stem));
//!         definitions.iter().map(|stems| stems.intersection(&context).count() as f32).collect()
//!     }
//! }
//!
//! export_classifier!("my-lesk", Lesk, needs_dictionary = true);
//!
//! # fn main() {
//! let dictionary = [("lender", "a firm that lends money"), ("shore", "the side of a river")];
//! let answer = sensemble_api::testing::classify_with_dictionary(&Lesk, &dictionary, &[], "river [[bank]]");
//! assert_eq!(answer.sense, "shore");
//! # }
//! ```
//!
//! With `needs_dictionary`, a classifier scores all of a word's senses. Any of them, or all, may
//! have no example. It is never told the dictionary's order of senses: WordNet's was made by
//! counting SemCor's labels, and would give away those that are held out.

mod all_words;
mod entry;
#[doc(hidden)]
pub mod packed;
mod store;

use std::sync::Arc;

pub use all_words::AllWords;
pub use entry::SenseEntry;
use serde::{Deserialize, Serialize};
pub(crate) use store::Store;

use self::packed::PackedDictionary;

/// How one meaning is related to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// A more general one: `canine` for `dog`.
    Hypernym,
    /// A more specific one: `poodle` for `dog`.
    Hyponym,
    /// What it is a part or a member of.
    Holonym,
    /// One of its parts or members.
    Meronym,
    /// One in another part of speech: `runner` for `run`.
    Derivation,
    /// A near synonym.
    Similar,
    /// Its opposite.
    Antonym,
    /// The subject, region or usage that it belongs to, or a term of that.
    Domain,
    /// Any other, such as a cause or an attribute.
    Other,
}

/// Every sense of every word. It is cheap to clone.
#[derive(Clone)]
pub struct Dictionary(Arc<PackedDictionary>);

impl Dictionary {
    /// All the senses, in the order of [`SenseEntry::index`].
    pub fn entries(&self) -> impl ExactSizeIterator<Item = SenseEntry> {
        (0..self.0.senses.len()).map(|index| self.entry(index))
    }

    /// The sense with this [`index`](SenseEntry::index).
    #[inline]
    pub fn entry(&self, index: usize) -> SenseEntry {
        SenseEntry { dictionary: self.clone(), index: index as u32 }
    }

    /// One sense of each meaning, in the order of [`SenseEntry::synset`].
    pub fn synsets(&self) -> impl ExactSizeIterator<Item = SenseEntry> {
        (0..self.0.synsets.len()).map(|synset| self.first_sense_of(synset))
    }

    #[inline]
    fn first_sense_of(&self, synset: usize) -> SenseEntry {
        self.entry(self.0.members[self.0.synsets[synset].members.start as usize] as usize)
    }
}
