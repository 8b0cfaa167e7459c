//! A data set's instances over one lexicon.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::copies::{self, CopyKeys};
use super::glosses::Glosses;
use super::lexicon::Lexicon;
use super::shared_contexts;
use crate::datasets::dictionary::Dictionary;
use crate::text::{GLUED, ID_MASK, Instance, Instances, Language, Tokeniser};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LexicalSample {
    /// The language's code.
    pub language: String,
    pub lexicon: Lexicon,
    /// Training instances, then test instances, each in the order of their file.
    #[serde(with = "shared_contexts")]
    pub instances: Vec<Instance>,
    pub train_count: usize,
    /// Lines of raw text.
    pub unlabelled: Vec<Vec<u32>>,
    /// For each instance, a hash of its context in lower case. Duplicates share it.
    pub fingerprints: Vec<u64>,
    /// The experiment's `inventory`. A run folder holds it in a file of its own.
    #[serde(skip)]
    pub glosses: Option<Arc<Glosses>>,
    /// Whether the training data is an all-words corpus, whose groups are documents.
    #[serde(skip)]
    pub is_all_words: bool,
    #[serde(skip)]
    copy_keys: OnceLock<Vec<CopyKeys>>,
}

impl LexicalSample {
    pub fn new(train: Instances, test: Option<Instances>, language: &Language) -> Self {
        let mut sample = Self { language: language.code().to_owned(), ..Self::default() };
        sample.train_count = sample.add(train, language).end;
        sample.add(test.unwrap_or_default(), language);
        sample
    }

    /// Appends instances, and gives their positions.
    pub fn add(
        &mut self,
        Instances { spellings, mut items }: Instances,
        language: &Language,
    ) -> Range<usize> {
        let ids = self.lexicon.add(spellings, language);
        let mut lexelts: Vec<&String> = items.iter().map(|item| &item.lexelt).collect();
        lexelts.dedup();
        self.lexicon.add(lexelts.into_iter().cloned().collect(), language);
        let lexicon = &self.lexicon;
        let contexts = items.par_chunk_by_mut(Instance::shares_context);
        self.fingerprints.par_extend(contexts.flat_map_iter(|sharing| {
            let (first, others) = sharing.split_first_mut().expect("no chunk is empty");
            renumber(&mut first.tokens, &ids);
            renumber(&mut first.tags, &ids);
            for other in others.iter_mut() {
                (other.tokens, other.tags) = (first.tokens.clone(), first.tags.clone());
            }
            let hash = |token: &u32| lexicon.hash(lexicon.lower(token & ID_MASK));
            let hashes = Vec::from_iter(first.tokens.iter().map(hash));
            std::iter::repeat_n(xxh3_64(bytemuck::cast_slice(&hashes)), sharing.len())
        }));
        self.copy_keys.take();
        let start = self.instances.len();
        self.instances.append(&mut items);
        start..self.instances.len()
    }

    pub fn add_unlabelled(&mut self, text: &str, language: &Language) {
        let mut tokeniser = Tokeniser::default();
        let mut lines = Vec::new();
        for (_, line) in crate::input::numbered_lines(text) {
            let mut tokens = Vec::new();
            tokeniser.push(line, &mut tokens);
            lines.extend((!tokens.is_empty()).then_some(tokens));
        }
        let ids = self.lexicon.add(tokeniser.into_spellings(), language);
        lines.par_iter_mut().for_each(|line| renumber(line, &ids));
        self.unlabelled.append(&mut lines);
    }

    pub fn add_dictionary(&mut self, dictionary: Dictionary, language: &Language) {
        self.glosses = Some(Arc::new(Glosses::new(dictionary, &mut self.lexicon, language)));
    }

    pub fn dictionary(&self) -> Option<&Dictionary> {
        self.glosses.as_ref().map(|glosses| &glosses.dictionary)
    }

    pub fn copy_keys(&self) -> &[CopyKeys] {
        self.copy_keys.get_or_init(|| copies::keys(self))
    }

    pub fn train(&self) -> Range<usize> {
        0..self.train_count
    }

    pub fn test(&self) -> Range<usize> {
        self.train_count..self.instances.len()
    }

    pub fn token_count(&self) -> usize {
        let contexts = self.instances.chunk_by(Instance::shares_context).map(|it| &*it[0].tokens);
        contexts.chain(&self.unlabelled).map(Vec::len).sum()
    }

    /// The text before an instance's target, the target, and the text after it, with at most
    /// `reach` tokens on each side. Joined as they are, they are running text.
    pub fn context(&self, instance: usize, reach: usize) -> [String; 3] {
        let Instance { tokens, target, .. } = &self.instances[instance];
        self.around(tokens, *target, reach)
    }

    /// The same for any tokens.
    pub fn around(&self, tokens: &[u32], target: usize, reach: usize) -> [String; 3] {
        let mut parts = [const { String::new() }; 3];
        let (start, end) = (target.saturating_sub(reach), (target + 1).saturating_add(reach));
        for (position, token) in tokens.iter().enumerate().take(end).skip(start) {
            if position > start && token & GLUED == 0 {
                parts[if position <= target { 0 } else { 2 }].push(' ');
            }
            parts[(position.cmp(&target) as isize + 1) as usize]
                .push_str(self.lexicon.spell(token & ID_MASK));
        }
        parts
    }

    /// A hash of some instances and their labels, whatever their order and file format.
    pub fn hash_of(&self, instances: impl IntoIterator<Item = usize>) -> u128 {
        let hash = |index: usize| {
            let Instance { lexelt, senses, target, .. } = &self.instances[index];
            let mut hasher = Xxh3::with_seed(self.fingerprints[index] ^ *target as u64);
            let mut senses: Vec<&String> = senses.iter().collect();
            senses.sort();
            for name in [lexelt].into_iter().chain(senses) {
                hasher.update(name.as_bytes());
                hasher.update(b"\n");
            }
            hasher.digest128()
        };
        instances.into_iter().map(hash).fold(0, u128::wrapping_add)
    }
}

pub(super) fn renumber(tokens: &mut [u32], ids: &[u32]) {
    for token in tokens {
        *token = ids[(*token & ID_MASK) as usize] | (*token & !ID_MASK);
    }
}
