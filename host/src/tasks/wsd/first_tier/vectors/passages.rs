//! What an encoder reads in a run with a dictionary. Each passage comes with its group in the cache.

use sensemble_api::encoder::Passage;

use crate::tasks::wsd::data::{Glosses, LexicalSample};
use crate::text::sentences::LONGEST_PASSAGE;

/// The words of a synset that are put before its definition.
const SYNONYMS: usize = 3;
/// The tokens on each side of a target that make its topic, in a context that is longer than a passage.
const TOPIC_REACH: usize = 50;
/// So many of the dictionary's texts are cached together.
const GROUP: usize = 4000;

/// The text before a target, the target, and the text after it.
pub fn joined(parts: [String; 3]) -> Passage {
    Passage { target: parts[0].len()..parts[0].len() + parts[1].len(), text: parts.concat() }
}

/// A model has seen `took place`, and not `took_place`.
fn spaced(parts: [String; 3]) -> Passage {
    joined(parts.map(|part| part.replace('_', " ")))
}

fn whole(text: String) -> Passage {
    Passage { target: 0..text.len(), text }
}

/// The targets of one context have to be in one group, or it would be read once for each.
fn group(sample: &LexicalSample, index: usize) -> String {
    let instance = &sample.instances[index];
    instance.group.clone().unwrap_or_else(|| (sample.fingerprints[index] % 64).to_string())
}

pub fn target(sample: &LexicalSample, index: usize) -> (String, Passage) {
    (group(sample, index), spaced(sample.context(index, usize::MAX)))
}

/// Whether an instance's topic is that of its whole context, which others may share.
pub fn is_whole(sample: &LexicalSample, index: usize) -> bool {
    sample.instances[index].tokens.len() <= LONGEST_PASSAGE
}

pub fn topic(sample: &LexicalSample, index: usize) -> (String, Passage) {
    let reach = if is_whole(sample, index) { usize::MAX } else { TOPIC_REACH };
    (group(sample, index), whole(spaced(sample.context(index, reach)).text))
}

pub fn examples(sample: &LexicalSample, glosses: &Glosses) -> Vec<(String, Passage)> {
    let examples = glosses.examples.iter().enumerate();
    let passages = examples
        .map(|(at, it)| (at / GROUP, spaced(sample.around(&it.tokens, it.target, usize::MAX))));
    passages.map(|(group, passage)| (format!("examples {group}"), passage)).collect()
}

/// Each reads like `bank, depository financial institution: a financial institution that…`.
pub fn definitions(glosses: &Glosses) -> Vec<(String, Passage)> {
    let synsets = glosses.dictionary.synsets.iter().enumerate();
    let passages = synsets.map(|(at, synset)| {
        let words = Vec::from_iter(
            synset.words.iter().take(SYNONYMS).map(|(word, _)| word.replace('_', " ")),
        );
        (
            format!("definitions {}", at / GROUP),
            whole(format!("{}: {}", words.join(", "), synset.definition)),
        )
    });
    passages.collect()
}
