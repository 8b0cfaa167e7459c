//! Packs a few sentences and glosses, as the host packs a data set.

use std::collections::HashMap;

use crate::Word;
use crate::classifier::protocol::FoldLabels;
use crate::dictionary::packed::{Columns, Run, Sense, Synset};
use crate::text::packed::{Group, Packed, Span};

type Words = HashMap<String, Word>;

/// Packs sentences as one lexelt. With words already in `words`, they are a batch of queries.
pub fn pack(words: &mut Words, sentences: &[&str]) -> Packed {
    let mut text = Packed::starting_at(words.len());
    let name = intern(words, &mut text, "");
    for sentence in sentences {
        let tokens = tokenise(words, &mut text, sentence);
        push_instance(&mut text, tokens, sentence);
    }
    text.lexelts = vec![Group { name, start: 0, end: sentences.len() as u32 }].into();
    if text.is_training() {
        text.count_documents();
    }
    text
}

/// Packs the name and gloss of each sense of that lexelt, whose training `text` gains their words.
pub fn pack_dictionary(words: &mut Words, text: &mut Packed, senses: &[(&str, &str)]) -> Columns {
    let mut packed = Columns::default();
    for (at, &(name, gloss)) in (0..).zip(senses) {
        let (name, word) = (Run::of(&mut packed.names, name.bytes()), text.lexelts[0].name);
        packed.senses.push(Sense { name, word, synset: at, part_of_speech: 0 });
        let mut parts = gloss.split(';');
        let definition = tokenise(words, text, parts.next().unwrap_or_default());
        let definition = Run::of(packed.text.tokens.to_mut(), definition);
        let examples = Run::of(&mut packed.illustrated, parts.clone().map(|_| at));
        parts.for_each(|it| push_instance(&mut packed.text, tokenise(words, text, it), it));
        let (members, relatives) = (Run::of(&mut packed.members, [at]), Run::default());
        packed.synsets.push(Synset { members, definition, examples, relatives, category: 0 });
    }
    text.count_documents();
    packed
}

/// The `known` labels as those of all words. `entries` has each sense's place in the dictionary.
pub fn label_column(known: &FoldLabels, entries: &[u32]) -> Vec<[u32; 3]> {
    let counts = (0..).zip(&known.label_counts.0);
    let instances = counts.flat_map(|(at, &count)| std::iter::repeat_n(at, count as usize));
    let labels = known.labels.0.iter().zip(instances);
    let mut column = Vec::from_iter(labels.map(|(sense, at)| [entries[sense.index()], 0, at]));
    column.sort_unstable();
    column
}

fn unmarked(token: &str) -> Option<&str> {
    token.strip_prefix("[[")?.strip_suffix("]]")
}

fn tokenise(words: &mut Words, text: &mut Packed, sentence: &str) -> Vec<u32> {
    let tokens = sentence.split_whitespace();
    tokens.map(|token| intern(words, text, unmarked(token).unwrap_or(token)).0).collect()
}

fn push_instance(text: &mut Packed, tokens: Vec<u32>, sentence: &str) {
    let target = sentence.split_whitespace().position(|token| unmarked(token).is_some());
    let target = target.unwrap_or_else(|| panic!("mark the [[target]] in {sentence:?}")) as u32;
    let Run { start, end } = Run::of(text.tokens.to_mut(), tokens);
    text.instances.to_mut().push(Span { start, end, target });
}

fn intern(words: &mut Words, text: &mut Packed, spelling: &str) -> Word {
    if let Some(&word) = words.get(spelling) {
        return word;
    }
    let lowered = spelling.to_lowercase();
    let lower = (lowered != spelling).then(|| intern(words, text, &lowered));
    let word = Word(words.len() as u32);
    text.push_word(spelling, lower.unwrap_or(word), lower.unwrap_or(word));
    words.insert(spelling.to_owned(), word);
    word
}
