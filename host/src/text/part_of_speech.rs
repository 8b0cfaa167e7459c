//! Parts of speech, as corpora, lexelts and dictionaries write them.

use serde::{Deserialize, Serialize};

use super::instances::citation_form;

/// The open classes, whose words a dictionary has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

impl PartOfSpeech {
    pub const ALL: [Self; 4] = [Self::Noun, Self::Verb, Self::Adjective, Self::Adverb];

    /// Reads WordNet's letter, a name or its usual abbreviation, in any case.
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "n" | "noun" => Self::Noun,
            "v" | "verb" => Self::Verb,
            "a" | "s" | "j" | "adj" | "adjective" => Self::Adjective,
            "r" | "adv" | "adverb" => Self::Adverb,
            _ => return None,
        })
    }

    /// A lexelt's word and part of speech, if its name ends in one.
    pub fn split(lexelt: &str) -> (&str, Option<Self>) {
        let word = citation_form(lexelt);
        match lexelt.get(word.len() + 1..).and_then(Self::parse) {
            Some(part) => (word, Some(part)),
            None => (lexelt, None),
        }
    }

    /// The name of a word's lexelt, such as `bank.n`.
    pub fn lexelt(self, word: &str) -> String {
        format!("{word}.{}", self.letter())
    }

    pub fn letter(self) -> char {
        ['n', 'v', 'a', 'r'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["noun", "verb", "adjective", "adverb"][self as usize]
    }
}

/// The universal tag (Petrov et al. 2012) for a Penn Treebank tag, or for a universal one of either version.
pub fn universal_tag(tag: &str) -> &'static str {
    const PREFIXES: [(&str, &[&str]); 11] = [
        ("NOUN", &["NOUN", "PROPN", "NN", "NP"]),
        ("VERB", &["VERB", "AUX", "VB", "MD"]),
        ("ADJ", &["ADJ", "JJ"]),
        ("ADV", &["ADV", "RB", "WRB"]),
        ("PRT", &["PRT", "PART", "POS", "RP", "TO"]),
        ("PRON", &["PR", "PP", "WP"]),
        ("DET", &["DET", "DT", "EX", "PDT", "WDT"]),
        ("X", &["INTJ"]),
        ("ADP", &["ADP", "SCONJ", "IN"]),
        ("CONJ", &["CONJ", "CC"]),
        ("NUM", &["NUM", "CD"]),
    ];
    let found = PREFIXES.iter().find(|(_, starts)| starts.iter().any(|it| tag.starts_with(it)));
    let is_mark = tag == "PUNCT" || !tag.contains(char::is_alphabetic) && !tag.is_empty();
    found.map_or(if is_mark { "." } else { "X" }, |&(universal, _)| universal)
}
