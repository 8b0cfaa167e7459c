//! Gives one lexelt's clues small consecutive numbers, so that models can be plain tables.

use rustc_hash::FxHashMap;

use super::Clues;
use crate::Entry;

/// The number of no clue. It stands for those that the lexelt's training text lacks.
pub(super) const UNSEEN: u32 = 0;

/// A clue, and the view that found it.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Word { view: u32, word: u32 },
    Hash(u64),
}

/// Numbers clues in the order in which they are met. One serves each lexelt in turn, because its
/// tables are as long as the whole vocabulary.
pub(super) struct Numbering {
    /// The clue that has each number.
    keys: Vec<Key>,
    /// The first so many numbers are those of no clue.
    reserved: usize,
    by_word: Vec<Vec<u32>>,
    by_hash: FxHashMap<u64, u32>,
}

impl Numbering {
    pub fn new() -> Self {
        let (by_word, by_hash) = Default::default();
        Self { keys: vec![Key::Hash(0)], reserved: 1, by_word, by_hash }
    }

    /// Sets the next `count` numbers aside. Call it before any clue is numbered.
    pub fn reserve(&mut self, count: usize) {
        self.reserved += count;
        self.keys.resize(self.reserved, Key::Hash(0));
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Moves a view's clues to `entries`, and gives new ones the next numbers.
    pub fn number(&mut self, view: usize, clues: &mut Clues, entries: &mut Vec<Entry>) {
        if let Some(last) = clues.words.iter().map(|(word, _)| word.0).max() {
            self.by_word.resize(self.by_word.len().max(view + 1), Vec::new());
            let numbers = &mut self.by_word[view];
            numbers.resize(numbers.len().max(last as usize + 1), UNSEEN);
            let mut next = self.keys.len();
            self.keys.resize(next + clues.words.len(), Key::Hash(0));
            let (numbers, keys) = (&mut numbers[..], &mut self.keys[..]);
            // Whether a word is new is too hard to predict, so this loop does not branch on it.
            entries.extend(clues.words.drain(..).map(|(word, value)| {
                let number = &mut numbers[word.index()];
                let is_new = *number == UNSEEN;
                *number = std::hint::select_unpredictable(is_new, next as u32, *number);
                keys[next] = Key::Word { view: view as u32, word: word.0 };
                next += usize::from(is_new);
                Entry { feature: *number, value }
            }));
            self.keys.truncate(next);
        }
        for (hash, value) in clues.hashes.drain(..) {
            let hash = hash ^ (view as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let feature = *self.by_hash.entry(hash).or_insert_with(|| {
                self.keys.push(Key::Hash(hash));
                self.keys.len() as u32 - 1
            });
            entries.push(Entry { feature, value });
        }
    }

    /// Forgets all clues but those of the first `count` numbers.
    pub fn truncate(&mut self, count: usize) {
        if count <= self.reserved {
            self.by_hash.clear();
        }
        for key in self.keys.drain(count.max(self.reserved)..) {
            match key {
                Key::Word { view, word } => self.by_word[view as usize][word as usize] = UNSEEN,
                Key::Hash(_) if self.by_hash.is_empty() => {}
                Key::Hash(hash) => _ = self.by_hash.remove(&hash),
            }
        }
    }

    /// Goes back to the [`keys`](Self::keys) that this numbering had for an earlier lexelt.
    pub fn restore(&mut self, keys: &[Key]) {
        self.truncate(0);
        for (number, &key) in (0..).zip(keys).skip(self.reserved) {
            match key {
                Key::Word { view, word } => self.by_word[view as usize][word as usize] = number,
                Key::Hash(hash) => _ = self.by_hash.insert(hash, number),
            }
        }
        self.keys.extend(&keys[self.reserved..]);
    }
}
