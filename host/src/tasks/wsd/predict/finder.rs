//! Sets up the search for a run's words in raw text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::datasets::dictionary::{Dictionary, lemma};
use crate::datasets::unlabelled::Finder;
use crate::store::{Staging, record};
use crate::tasks::wsd::data::{Glosses, LexicalSample, Split};
use crate::text::content_words::{self, ContentWords, ENOUGH_TAGS, Headwords, Learnt, Text};
use crate::text::{Forms, Guesses, Instance, Language, PartOfSpeech, citation_form};

/// A table with this many senses in a part of speech is a dictionary of the language, and no glossary.
const GENERAL: usize = 20_000;
/// WordNet's lexicographer file `noun.person`.
const PERSONS: u32 = 18;
/// Another version's tagger may have other features, so it is not used.
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn new(
    (sample, split): (&LexicalSample, &Split),
    content_words: Option<Arc<ContentWords>>,
    language: &Language,
    guesses: &Guesses,
) -> Finder {
    if let Some(words) = content_words {
        let names = split.lexelts.iter().map(|lexelt| &lexelt.name);
        let bare = names.filter(|name| PartOfSpeech::split(name).1.is_none()).cloned().collect();
        return Finder::ContentWords { words, bare, stray_marks: <_>::default() };
    }
    let entries = sample.dictionary().map_or(Vec::new(), |it| other_entries(it, split));
    let trained = split.lexelts.iter().map(|lexelt| {
        (lexelt.name.as_str(), lexelt.train.iter().map(|&index| &sample.instances[index]).collect())
    });
    let all = trained.chain(entries.iter().map(|name| (name.as_str(), Vec::new())));
    Finder::Forms(Box::new(Forms::new(language, all, |id| sample.lexicon.spell(id), guesses)))
}

/// Keeps what finding content words has to learn, if the run can find them.
pub fn write_tagger(sample: &LexicalSample, folder: &Staging) -> Result<()> {
    learn(sample, None)
        .map_or(Ok(()), |words| record::write(folder, "tagger", &(VERSION, words.learnt)))
}

/// There is none unless the run has a dictionary of English.
pub fn content_words(sample: &LexicalSample, run: &Path) -> Option<ContentWords> {
    let stored = record::read::<(String, Learnt)>(run, "tagger").ok();
    learn(sample, stored.and_then(|(version, learnt)| (version == VERSION).then_some(learnt)))
}

fn learn(sample: &LexicalSample, learnt: Option<Learnt>) -> Option<ContentWords> {
    let Glosses { dictionary, examples, .. } = sample.glosses.as_deref()?;
    let parted = dictionary.senses.iter().filter(|sense| sense.part.is_some());
    if sample.language != "en" || !dictionary.is_ranked && parted.count() < GENERAL {
        return None;
    }
    let senses = (0..).zip(&dictionary.senses).filter_map(|(at, sense)| {
        Some(content_words::Sense {
            lemma: &sense.lemma,
            part: sense.part?,
            has_capital: written(dictionary, at).starts_with(char::is_uppercase),
            is_person: dictionary.synset_of(at).category == PERSONS,
            rank: sense.rank,
        })
    });
    let contexts = sample.instances[sample.train()].chunk_by(Instance::shares_context);
    let mut texts = Vec::from_iter(contexts.map(|sharing| {
        let targets = sharing.iter().filter_map(|instance| {
            let (word, part) = PartOfSpeech::split(&instance.lexelt);
            Some((instance.target, word, part?))
        });
        Text { tokens: &sharing[0].tokens, tags: &sharing[0].tags, targets: targets.collect() }
    }));
    if texts.iter().map(|text| text.tags.len()).sum::<usize>() < ENOUGH_TAGS {
        texts.extend(examples.iter().map(|example| {
            let sense = dictionary.sense(example.sense);
            let target = sense.part.map(|part| (example.target, &*sense.lemma, part));
            Text { tokens: &example.tokens, tags: &[], targets: Vec::from_iter(target) }
        }));
    }
    let headwords = Headwords::new(senses, &dictionary.inflections);
    Some(ContentWords::new(headwords, &texts, |id| sample.lexicon.spell(id), learnt))
}

/// A sense's word, with the dictionary's own capitals.
pub fn written(dictionary: &Dictionary, sense: u32) -> &str {
    let mut words = dictionary.synset_of(sense).words.iter();
    words.find(|(_, own)| *own == sense).map_or("", |(word, _)| word)
}

/// A lexelt for each of a glossary's words that the run has none for. Where nothing was learnt to
/// tell a word's parts of speech apart, all its senses compete.
fn other_entries(dictionary: &Dictionary, split: &Split) -> Vec<String> {
    let mut known = BTreeMap::<_, Vec<_>>::new();
    for (word, part) in split.lexelts.iter().map(|lexelt| PartOfSpeech::split(&lexelt.name)) {
        known.entry(lemma(word)).or_default().push(part);
    }
    let (mut names, mut first) = (Vec::new(), 0);
    for senses in dictionary.senses.chunk_by(|a, b| a.lemma == b.lemma) {
        let own = first..first + senses.len() as u32;
        first = own.end;
        // Lower case sorts last, and is found in any case.
        let word = own.map(|at| written(dictionary, at)).max().unwrap_or_default();
        let parts = BTreeSet::from_iter(senses.iter().map(|sense| sense.part));
        match (known.get(&senses[0].lemma), &Vec::from_iter(parts)[..]) {
            (Some(known), _) if known.contains(&None) => {}
            (Some(known), parts) => {
                let others = parts.iter().filter(|part| !known.contains(part)).flatten();
                names.extend(others.map(|part| part.lexelt(word)));
            }
            (None, [Some(only)]) => names.push(only.lexelt(word)),
            // The end of `Node.js` would be taken for a part of speech.
            (None, _) if citation_form(word) != word => names.push(PartOfSpeech::Noun.lexelt(word)),
            (None, _) => names.push(word.to_owned()),
        }
    }
    names
}
