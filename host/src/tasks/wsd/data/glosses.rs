//! A dictionary's text, tokenised as the instances are.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::lexicon::Lexicon;
use crate::datasets::dictionary::{Dictionary, Synset};
use crate::text::forms::{Unbracketed, set_target};
use crate::text::{ID_MASK, Instance, Language, Tokeniser};

#[derive(Debug, Serialize, Deserialize)]
pub struct Glosses {
    pub dictionary: Dictionary,
    /// For each sense, its lemma's id in the lexicon.
    pub lemmas: Vec<u32>,
    /// For each synset.
    pub definitions: Vec<Vec<u32>>,
    /// In the order of their synsets.
    pub examples: Vec<Example>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Example {
    /// That of the word which is its target.
    pub sense: u32,
    pub tokens: Vec<u32>,
    pub target: usize,
}

impl Glosses {
    pub fn new(mut dictionary: Dictionary, lexicon: &mut Lexicon, language: &Language) -> Self {
        let mut tokeniser = Tokeniser::default();
        let lemmas = dictionary.senses.iter().map(|sense| tokeniser.intern(&sense.lemma)).collect();
        let irregular = dictionary.inflections.iter().map(|(form, _, lemma)| (&**form, &**lemma));
        let mut finder = Finder { language, irregular: irregular.collect(), stems: <_>::default() };
        let (mut definitions, mut examples) = (Vec::new(), Vec::new());
        for synset in &mut dictionary.synsets {
            definitions.push(tokenise(&synset.definition, &mut tokeniser));
            for text in std::mem::take(&mut synset.examples) {
                examples.extend(finder.example(&text, synset, &mut tokeniser));
            }
        }
        let mut glosses = Self { dictionary, lemmas, definitions, examples };
        let ids = lexicon.add(tokeniser.into_spellings(), language);
        let examples = glosses.examples.par_iter_mut().map(|example| &mut example.tokens);
        let texts = examples.chain(&mut glosses.definitions).chain([&mut glosses.lemmas]);
        texts.for_each(|tokens| super::sample::renumber(tokens, &ids));
        glosses
    }

    /// All its tokens.
    pub fn texts(&self) -> impl Iterator<Item = &Vec<u32>> {
        let examples = self.examples.iter().map(|example| &example.tokens);
        examples.chain(&self.definitions).chain([&self.lemmas])
    }
}

fn tokenise(text: &str, tokeniser: &mut Tokeniser) -> Vec<u32> {
    let mut tokens = Vec::new();
    tokeniser.push(text, &mut tokens);
    tokens
}

/// Finds the word that an example is about. It is known to be there, so the likeliest will do.
struct Finder<'a> {
    language: &'a Language,
    irregular: FxHashMap<&'a str, &'a str>,
    /// For each token, the stem of its own spelling and of its lemma.
    stems: FxHashMap<u32, [String; 2]>,
}

impl Finder<'_> {
    fn example(
        &mut self,
        text: &str,
        synset: &Synset,
        tokeniser: &mut Tokeniser,
    ) -> Option<Example> {
        let (tokens, marks) = Unbracketed::new(text).tokenise(tokeniser);
        let mut candidates = Vec::new();
        for (written, sense) in &synset.words {
            let word = tokenise(&written.replace('_', " "), tokeniser);
            // Other words may part those of an expression, whose first is then the target.
            for word in [&word[..], word.get(..1)?] {
                let starts = 0..(tokens.len() + 1).saturating_sub(word.len());
                let places = Vec::from_iter(starts.map(|start| start..start + word.len()));
                for place in if marks.is_empty() { &places[..] } else { &marks[..1] } {
                    let pairs = tokens[place.clone()].iter().zip(word);
                    let likeness = pairs.map(|(&a, &b)| self.likeness([a, b], tokeniser));
                    candidates.push((likeness.fold(1.0, f64::min), place.clone(), *sense));
                }
            }
        }
        let (_, place, sense) = candidates
            .into_iter()
            .rev()
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.len().cmp(&b.1.len())))?;
        let mut instance = Instance { tokens: tokens.into(), ..Instance::default() };
        set_target(&mut instance, place, tokeniser);
        Some(Example { sense, target: instance.target, tokens: instance.tokens.to_vec() })
    }

    fn likeness(&mut self, tokens: [u32; 2], tokeniser: &Tokeniser) -> f64 {
        let [token, word] = tokens.map(|token| token & ID_MASK);
        for id in [token, word] {
            self.stems.entry(id).or_insert_with(|| {
                let lower = self.language.lower(&tokeniser.spellings()[id as usize]);
                let lemma = self.irregular.get(&*lower).copied().unwrap_or(&lower);
                [&*lower, lemma].map(|form| self.language.stem(form).into_owned())
            });
        }
        let (forms, [word, _]) = (&self.stems[&token], &self.stems[&word]);
        if forms.contains(word) { 1.0 } else { strsim::jaro_winkler(&forms[0], word) }
    }
}
