//! A sense inventory: WordNet, or the user's own table of definitions and examples.

mod labels;
mod table;
mod wordnet;

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
pub use sensemble_api::dictionary::Relation;
use serde::{Deserialize, Serialize};

use crate::input::Decoder;
use crate::text::PartOfSpeech;
use crate::text::words::normalise;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dictionary {
    /// Sorted by lemma and then by name, and so never by how common they are.
    pub senses: Vec<Sense>,
    pub synsets: Vec<Synset>,
    /// Whether a word's commonest sense is listed first, as in WordNet.
    pub is_ranked: bool,
    /// Irregular forms, each with its lemma.
    pub inflections: Vec<(String, PartOfSpeech, String)>,
}

/// One sense of one word.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sense {
    /// In lower case, with `_` for a space.
    pub lemma: String,
    pub part: Option<PartOfSpeech>,
    pub name: String,
    pub synset: u32,
    /// Its place in the dictionary's own list of the lexelt's senses, from 0.
    pub rank: u32,
}

/// A meaning, which synonyms share.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Synset {
    /// Such as `bank.n.01`. A table's synsets have none.
    pub name: Option<String>,
    /// Its words as they are written, each with the position of its sense.
    pub words: Vec<(String, u32)>,
    pub definition: String,
    pub examples: Vec<String>,
    /// The number of WordNet's lexicographer file.
    pub category: u32,
    pub relatives: Vec<(Relation, u32)>,
}

impl Dictionary {
    pub fn read(path: &Path, decoder: &Decoder) -> Result<Self> {
        let mut dictionary = match wordnet::files(path, decoder)? {
            Some(files) => wordnet::read(&files, path)?,
            None => table::read(path, decoder)?,
        };
        dictionary.sort();
        Ok(dictionary)
    }

    /// Puts the senses in order, after some have been added.
    fn sort(&mut self) {
        let mut senses = Vec::from_iter(std::mem::take(&mut self.senses).into_iter().enumerate());
        senses.par_sort_by(|(_, a), (_, b)| (&a.lemma, &a.name).cmp(&(&b.lemma, &b.name)));
        let mut moved = vec![0; senses.len()];
        (0..).zip(&senses).for_each(|(now, &(before, _))| moved[before] = now);
        let words = self.synsets.iter_mut().flat_map(|synset| &mut synset.words);
        words.for_each(|(_, sense)| *sense = moved[*sense as usize]);
        self.senses = senses.into_iter().map(|(_, sense)| sense).collect();
    }

    /// Some text from all over the definitions.
    pub fn sample(&self) -> String {
        let some = self.synsets.iter().step_by(self.synsets.len().div_ceil(200).max(1));
        let texts =
            some.flat_map(|synset| [&synset.definition].into_iter().chain(&synset.examples));
        texts.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// Adds a word's sense to a synset.
    fn add(
        &mut self,
        written: &str,
        part: Option<PartOfSpeech>,
        name: String,
        synset: usize,
        rank: usize,
    ) {
        self.synsets[synset].words.push((written.to_owned(), self.senses.len() as u32));
        let (synset, rank) = (synset as u32, rank as u32);
        self.senses.push(Sense { lemma: lemma(written), part, name, synset, rank });
    }

    /// The positions of a lexelt's senses, sorted by name. `bank` has those of `bank.n` and `bank.v`.
    pub fn senses_of(&self, lexelt: &str) -> Vec<u32> {
        let (word, part) = PartOfSpeech::split(lexelt);
        let fits = |&at: &u32| part.zip(self.sense(at).part).is_none_or(|(a, b)| a == b);
        let found = Vec::from_iter(self.senses_of_lemma(&lemma(word)).filter(fits));
        // What looked like a part of speech may belong to the word, as in `vitamin-a`.
        if found.is_empty() { self.senses_of_lemma(&lemma(lexelt)).collect() } else { found }
    }

    fn senses_of_lemma(&self, lemma: &str) -> std::ops::Range<u32> {
        let start = self.senses.partition_point(|sense| *sense.lemma < *lemma);
        let count = self.senses[start..].iter().take_while(|sense| sense.lemma == lemma).count();
        start as u32..(start + count) as u32
    }

    pub fn sense(&self, at: u32) -> &Sense {
        &self.senses[at as usize]
    }

    pub fn synset_of(&self, sense: u32) -> &Synset {
        &self.synsets[self.sense(sense).synset as usize]
    }

    /// The meaning of a lexelt's sense, by their names.
    pub fn look_up(&self, lexelt: &str, sense: &str) -> Option<&Synset> {
        let found = self.senses_of(lexelt).into_iter().find(|&at| self.sense(at).name == sense);
        found.map(|at| self.synset_of(at))
    }
}

/// A word as the dictionary files it.
pub fn lemma(written: &str) -> String {
    normalise(written).to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}
