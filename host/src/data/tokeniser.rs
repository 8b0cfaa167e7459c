//! Turns text into token ids, cutting each distinct run of characters only once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::instances::{GLUED, ID_MASK, Instance, Instances};
use super::words::{normalise, split};

/// Interns tokens. Ids count up in order of first appearance.
#[derive(Default)]
pub struct Tokeniser {
    spellings: Vec<String>,
    ids: FxHashMap<Box<str>, u32>,
    /// For each run of characters between spaces, where its tokens are in `pool`.
    chunks: FxHashMap<Box<str>, Range<u32>>,
    pool: Vec<u32>,
}

impl Tokeniser {
    /// Appends the tokens of `text`. Those with no space before them carry the flag [`GLUED`].
    pub fn push(&mut self, text: &str, tokens: &mut Vec<u32>) {
        for chunk in text.split_ascii_whitespace() {
            let known = self.chunks.get(chunk).cloned();
            let range = known.unwrap_or_else(|| self.learn(chunk));
            tokens.extend(&self.pool[range.start as usize..range.end as usize]);
        }
    }

    fn learn(&mut self, chunk: &str) -> Range<u32> {
        let start = self.pool.len() as u32;
        for part in normalise(chunk).split_whitespace() {
            let mut flag = 0;
            split(part, &mut |word| {
                let id = self.intern(word);
                self.pool.push(id | flag);
                flag = GLUED;
            });
        }
        let range = start..self.pool.len() as u32;
        self.chunks.insert(chunk.into(), range.clone());
        range
    }

    /// The id of `text` as a single token, with `_` for any spaces. Blank text has none.
    pub fn whole(&mut self, text: &str) -> Option<u32> {
        if let Some(&id) = self.ids.get(text) {
            return Some(id).filter(|_| !text.is_empty());
        }
        let spelling = normalise(text)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join("_");
        (!spelling.is_empty()).then(|| self.intern(&spelling))
    }

    pub(super) fn intern(&mut self, spelling: &str) -> u32 {
        if let Some(&id) = self.ids.get(spelling) {
            return id;
        }
        let id = self.spellings.len() as u32;
        self.ids.insert(spelling.into(), id);
        self.spellings.push(spelling.to_owned());
        id
    }

    /// The spelling of each id so far.
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    pub fn into_spellings(self) -> Vec<String> {
        self.spellings
    }

    /// Takes over instances that another tokeniser made, and gives them this one's ids.
    pub fn adopt(&mut self, other: Instances) -> Vec<Instance> {
        let ids: Vec<u32> = other
            .spellings
            .iter()
            .map(|spelling| self.intern(spelling))
            .collect();
        let mut items = other.items;
        for item in &mut items {
            for token in item.tokens.iter_mut().chain(&mut item.tags) {
                *token = ids[(*token & ID_MASK) as usize] | *token & !ID_MASK;
            }
        }
        items
    }
}
