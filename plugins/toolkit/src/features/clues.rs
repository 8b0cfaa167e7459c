//! The clues that a view finds in one instance, before they are numbered.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxSeededState;
use sensemble_api::Word;

/// Collects one view's clues. A clue whose value is 0 counts as absent.
#[derive(Default)]
pub struct Clues {
    pub(super) words: Vec<(Word, f32)>,
    pub(super) hashes: Vec<(u64, f32)>,
}

impl Clues {
    /// Adds any clue, such as `("before", word)`. Equal clues are one feature.
    #[inline]
    pub fn add(&mut self, clue: impl Hash, value: f32) {
        // Without a seed, `(0, word)` would hash as `word` does.
        self.hashes.push((FxSeededState::with_seed(0x5eed).hash_one(clue), value));
    }

    /// Adds a clue that is just a word. It is several times quicker than [`add`](Self::add).
    #[inline]
    pub fn word(&mut self, word: Word, value: f32) {
        self.words.push((word, value));
    }

    /// Adds many a [`word`](Self::word), which is quicker still.
    #[inline]
    pub fn words(&mut self, words: impl Iterator<Item = (Word, f32)>) {
        self.words.extend(words);
    }
}
