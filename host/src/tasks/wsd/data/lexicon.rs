//! Every distinct string of a data set, with its lower case and its stem.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::text::Language;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lexicon {
    /// The first is the empty string, which is the boundary.
    strings: IndexSet<String, FxBuildHasher>,
    lower: Vec<u32>,
    /// Only the entries of lower-case strings are used.
    stems: Vec<u32>,
    /// Ids follow the order of a file. These do not, so they are safe to sort by.
    hashes: Vec<u64>,
}

impl Default for Lexicon {
    fn default() -> Self {
        let strings = IndexSet::from_iter([String::new()]);
        Self { strings, lower: vec![0], stems: vec![0], hashes: vec![0] }
    }
}

impl Lexicon {
    /// Adds strings and their forms, and gives the id of each.
    pub fn add(&mut self, spellings: Vec<String>, language: &Language) -> Vec<u32> {
        self.strings.reserve(spellings.len());
        let ids = spellings.into_iter().map(|spelling| self.intern(spelling)).collect();
        // A stem may be written as a word in later text, so it needs forms of its own.
        while self.lower.len() < self.strings.len() {
            let new = (self.lower.len() as u32..self.strings.len() as u32).into_par_iter();
            let found: Vec<_> = new.map(|id| (id, forms(self.spell(id), language))).collect();
            for (id, forms) in found {
                let [lower, stem] = forms.map(|form| form.map_or(id, |form| self.intern(form)));
                self.lower.push(lower);
                self.stems.push(stem);
                self.hashes.push(xxh3_64(self.spell(id).as_bytes()));
            }
        }
        ids
    }

    fn intern(&mut self, string: String) -> u32 {
        self.strings.insert_full(string).0 as u32
    }

    pub fn size(&self) -> usize {
        self.strings.len()
    }

    pub fn id(&self, string: &str) -> Option<u32> {
        self.strings.get_index_of(string).map(|id| id as u32)
    }

    pub fn spell(&self, id: u32) -> &str {
        &self.strings[id as usize]
    }

    pub fn lower(&self, id: u32) -> u32 {
        self.lower[id as usize]
    }

    pub fn stem(&self, id: u32) -> u32 {
        self.stems[self.lower(id) as usize]
    }

    pub fn hash(&self, id: u32) -> u64 {
        self.hashes[id as usize]
    }

    /// Forgets all but the first `size` strings.
    pub fn truncate(&mut self, size: usize) {
        self.strings.truncate(size);
        self.lower.truncate(size);
        self.stems.truncate(size);
        self.hashes.truncate(size);
    }
}

/// A string's lower case, or else its stem, if that is another string.
fn forms(string: &str, language: &Language) -> [Option<String>; 2] {
    let lower = language.lower(string);
    if lower != string {
        return [Some(lower), None];
    }
    let stem = language.stem(string);
    [None, (stem != string && !stem.is_empty()).then(|| stem.into_owned())]
}
