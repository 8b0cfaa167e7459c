//! One sense of one word, as the dictionary describes it.

use super::packed::{PackedDictionary, RELATIONS, Sense, Synset};
use super::{Dictionary, Relation};
use crate::{Instance, Token, Word};

/// One sense of one word, as the dictionary describes it. It is cheap to clone.
#[derive(Clone)]
pub struct SenseEntry {
    pub(super) dictionary: Dictionary,
    pub(super) index: u32,
}

impl SenseEntry {
    #[inline]
    fn packed(&self) -> (&PackedDictionary, Sense, Synset) {
        let (all, sense) = (&*self.dictionary.0, self.dictionary.0.senses[self.index()]);
        (all, sense, all.synsets[sense.synset as usize])
    }

    /// Its name, such as `bank%1:14:00::`.
    pub fn name(&self) -> &str {
        let (all, sense, _) = self.packed();
        str::from_utf8(&all.names[sense.name.range()]).expect("names are packed from strings")
    }

    /// Its word, with `_` for a space.
    #[inline]
    pub fn word(&self) -> Token {
        let (all, sense, _) = self.packed();
        all.text.token(sense.word.0)
    }

    /// `n`, `v`, `a` or `r` for a noun, verb, adjective or adverb, if the dictionary says.
    pub fn part_of_speech(&self) -> Option<char> {
        char::from_u32(self.packed().1.part_of_speech).filter(|&letter| letter != '\0')
    }

    /// The tokens of its definition.
    #[inline]
    pub fn definition(&self) -> impl ExactSizeIterator<Item = Token> + Clone {
        let (all, _, synset) = self.packed();
        all.text.tokens[synset.definition.range()].iter().map(|&token| all.text.token(token))
    }

    /// The text of one of the dictionary's words.
    pub fn spell(&self, word: Word) -> &str {
        self.dictionary.0.text.spell(word)
    }

    /// The dictionary's examples of its meaning. The target of each is its word or a synonym.
    pub fn examples(&self) -> impl Iterator<Item = Instance> {
        let (all, _, synset) = self.packed();
        let word = |at: usize| all.senses[all.illustrated[at] as usize].word;
        synset.examples.range().map(move |at| Instance::new(&all.text, word(at), at as u32))
    }

    /// Those of the [`examples`](Self::examples) whose target is its own word.
    pub fn own_examples(&self) -> impl Iterator<Item = Instance> {
        let (all, _, synset) = self.packed();
        let is_own = all.illustrated[synset.examples.range()].iter().map(|&it| it == self.index);
        self.examples().zip(is_own).filter_map(|(example, is_own)| is_own.then_some(example))
    }

    /// The senses of other words that have the same meaning.
    pub fn synonyms(&self) -> impl Iterator<Item = SenseEntry> {
        let (all, _, synset) = self.packed();
        let others = all.members[synset.members.range()].iter().filter(|&&it| it != self.index);
        others.map(|&sense| self.dictionary.entry(sense as usize))
    }

    /// One sense of each related meaning. A table's senses have no relatives.
    pub fn relatives(&self) -> impl ExactSizeIterator<Item = (Relation, SenseEntry)> {
        let (all, _, synset) = self.packed();
        all.relatives[synset.relatives.range()].iter().map(|&[relation, synset]| {
            (RELATIONS[relation as usize], self.dictionary.first_sense_of(synset as usize))
        })
    }

    /// The number of its broad class in WordNet, such as animals or verbs of motion. In a table it is 0.
    #[inline]
    pub fn category(&self) -> usize {
        self.packed().2.category as usize
    }

    /// Its place among all the dictionary's senses.
    #[inline]
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The number of its meaning, which its synonyms share.
    #[inline]
    pub fn synset(&self) -> usize {
        self.packed().1.synset as usize
    }

    /// An encoder's vector for its definition, which compares with [`Instance::topic`]. It has
    /// length 1, and is empty without an encoder.
    pub fn topic(&self) -> &[f32] {
        let all = &*self.dictionary.0;
        let size = all.topics.len() / all.synsets.len();
        &all.topics[self.synset() * size..][..size]
    }
}
