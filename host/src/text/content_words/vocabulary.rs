//! What is known of a word before its context is looked at.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::function_words::{self, Tag, auxiliary_lemma};
use super::headwords::{Headwords, Readings, hash, mix, pieces};
use crate::text::PartOfSpeech;

/// A word in lower case.
#[derive(Clone, Default)]
pub struct Word {
    pub text: String,
    pub hash: u64,
    /// Hashes of its last two and three letters.
    pub endings: [u64; 2],
    /// Its tag as a function word.
    pub closed: Option<Tag>,
    /// Its likeliest headword in each part of speech, and whether it is inflected there.
    pub headwords: [Option<(u32, bool)>; 4],
    /// A hash of the tags that it may have.
    pub ambiguity: u64,
    /// Its commonest part of speech, as a number.
    pub usual: u64,
    /// For each part of speech, its share of the word's senses, in fifths.
    pub shares: [u8; 4],
    /// More than one if it has hyphens or underscores.
    pub pieces: Vec<Readings>,
    pub usage: Usage,
}

/// How often the training text writes a word in each way, inside a sentence.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub lower_case: u32,
    pub capital: u32,
    /// With a capital, and labelled with a sense.
    pub labelled_capital: u32,
}

pub struct Vocabulary {
    pub headwords: Headwords,
    function_words: FxHashMap<&'static str, (Tag, &'static str)>,
    /// By the hash of a word.
    pub usage: FxHashMap<u64, Usage>,
    /// How often the training text labels a word as a form of a headword.
    pub lemmas: FxHashMap<(u64, u32), u32>,
}

impl Vocabulary {
    pub fn new(headwords: Headwords) -> Self {
        let (function_words, usage, lemmas) =
            (function_words::all().collect(), <_>::default(), <_>::default());
        Self { headwords, function_words, usage, lemmas }
    }

    pub fn word(&self, spelling: &str) -> Word {
        let text = match spelling {
            "“" | "”" | "``" | "''" => "\"".to_owned(),
            "—" | "–" | "--" => "-".to_owned(),
            _ => spelling.to_lowercase(),
        };
        let (closed, open) = match self.function_words.get(&*text) {
            Some(&(tag, open)) => (Some(tag), open),
            None if !text.contains(char::is_alphanumeric) => (Some(Tag::Punctuation), ""),
            None if !text.contains(char::is_alphabetic) => (Some(Tag::Number), ""),
            None if text.trim_end_matches('.').chars().count() == 1 => (Some(Tag::Other), ""),
            None => (None, "nvar"),
        };
        let ending =
            |length| hash(&text[text.floor_char_boundary(text.len().saturating_sub(length))..]);
        let mut word =
            Word { hash: hash(&text), endings: [2, 3].map(ending), closed, ..<_>::default() };
        word.pieces = match closed {
            None => pieces(&text).map(|piece| self.headwords.readings(piece)).collect(),
            Some(_) => vec![vec![(word.hash, None)]],
        };
        let is_verb = closed == Some(Tag::Auxiliary) || text == "'s";
        if is_verb {
            word.pieces[0].push((hash(auxiliary_lemma(&text)), Some(PartOfSpeech::Verb)));
        }
        word.usage = self.usage.get(&word.hash).copied().unwrap_or_default();
        word.text = text;
        self.look_up(&mut word, |part| {
            open.contains(part.letter()) || is_verb && part.letter() == 'v'
        });
        if !word.is_listed() && word.text.contains('-') && closed.is_none() {
            // The dictionary has `reenact`, where others write `re-enact`.
            word.pieces = vec![self.headwords.readings(&word.text.replace('-', ""))];
            self.look_up(&mut word, |_| true);
        }
        word
    }

    /// Between `saw` and `see`, the training text decides, or else the number of senses.
    fn look_up(&self, word: &mut Word, is_possible: impl Fn(PartOfSpeech) -> bool) {
        let (mut best, count) = ([None; 4], word.pieces.len());
        self.headwords.starting(word.pieces.iter(), (count, count), &mut |_, is_inflected, at| {
            let headword = self.headwords.get(at);
            if is_possible(headword.part) {
                let as_form = self.lemmas.get(&(word.hash, at));
                let is_same = headword.lemma == word.text;
                let rank = (as_form, headword.labelled, headword.senses, is_same, Reverse(at));
                let best = &mut best[headword.part as usize];
                *best = Some((rank, (at, is_inflected))).max(*best);
            }
        });
        word.headwords = best.map(|best| best.map(|(_, found)| found));
        let senses = word.headwords.map(|it| it.map_or(0, |(at, _)| self.headwords.get(at).senses));
        word.shares = senses.map(|own| (5 * own).div_ceil(senses.iter().sum::<u32>().max(1)) as u8);
        let weight = |&class: &usize| {
            word.headwords[class]
                .map(|(at, _)| senses[class] + self.lemmas.get(&(word.hash, at)).unwrap_or(&0))
        };
        word.usual = (0..4).rev().max_by_key(weight).unwrap_or(0) as u64;
        let kinds = word.headwords.iter().map(|it| it.map_or(1, |it| 2 + u64::from(it.1)));
        word.ambiguity = kinds.fold(word.closed.map_or(0, Tag::number), mix);
    }
}

impl Word {
    pub fn headword(&self, part: PartOfSpeech) -> Option<u32> {
        self.headwords[part as usize].map(|(at, _)| at)
    }

    pub fn is_inflected(&self, part: PartOfSpeech) -> bool {
        self.headwords[part as usize].is_some_and(|(_, is_inflected)| is_inflected)
    }

    pub fn is_listed(&self) -> bool {
        self.headwords.iter().any(Option::is_some)
    }
}
