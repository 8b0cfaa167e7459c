//! The dictionary's words and expressions, to be looked up in any inflection.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::text::PartOfSpeech::{self, Adjective, Noun, Verb};

/// WordNet's rules of detachment, as its manual's page morphy(7) has them.
#[rustfmt::skip]
const ENDINGS: [(PartOfSpeech, &[(&str, &str)]); 3] = [
    (Noun, &[("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
             ("men", "man"), ("ies", "y")]),
    (Verb, &[("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]),
    (Adjective, &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")]),
];

/// One of a dictionary's senses.
pub struct Sense<'a> {
    pub lemma: &'a str,
    pub part: PartOfSpeech,
    /// Whether the dictionary writes the word with a capital in this sense.
    pub has_capital: bool,
    pub is_person: bool,
    pub rank: u32,
}

/// A lemma in one part of speech.
pub struct Headword {
    pub lemma: String,
    pub part: PartOfSpeech,
    pub senses: u32,
    pub has_lower_case: bool,
    /// The rank of its first sense that has a capital, and whether that is a person.
    pub name: Option<(u32, bool)>,
    /// How often the training text labels it.
    pub labelled: u32,
    /// How often the training text has an expression as one token, and as several.
    pub joined: u32,
    pub apart: u32,
    /// The one before it that has the same words.
    homograph: Option<u32>,
}

/// A word as it stands, and then each lemma that it may be an inflection of. Words are hashed.
pub type Readings = Vec<(u64, Option<PartOfSpeech>)>;

#[derive(Default)]
pub struct Headwords {
    pub all: Vec<Headword>,
    /// By the hash of a lemma's words, the position in `all` of the last that has them.
    by_words: FxHashMap<u64, u32>,
    /// The hashes of the words that start an expression.
    starts: FxHashSet<u64>,
    irregular: FxHashMap<u64, Readings>,
}

impl Headwords {
    /// A lemma's senses come together. Each irregular form comes before its lemma.
    pub fn new<'a>(
        senses: impl Iterator<Item = Sense<'a>>,
        irregular: &[(String, PartOfSpeech, String)],
    ) -> Self {
        let mut own = Self::default();
        for Sense { lemma, part, has_capital, is_person, rank } in senses {
            let mut same = own.all.iter().enumerate().rev().take_while(|(_, it)| it.lemma == lemma);
            let known = same.find(|(_, it)| it.part == part).map(|(at, _)| at);
            let at = known.unwrap_or_else(|| own.add(lemma, part));
            let headword = &mut own.all[at];
            headword.senses += 1;
            headword.has_lower_case |= !has_capital;
            if has_capital && headword.name.is_none_or(|(first, _)| rank < first) {
                headword.name = Some((rank, is_person));
            }
        }
        for (form, part, lemma) in irregular {
            own.irregular.entry(hash(form)).or_default().push((hash(lemma), Some(*part)));
        }
        own
    }

    fn add(&mut self, lemma: &str, part: PartOfSpeech) -> usize {
        let (at, mut key) = (self.all.len(), 0);
        for piece in pieces(lemma) {
            self.starts.insert(key);
            key = mix(key, hash(piece));
        }
        self.all.push(Headword {
            lemma: lemma.to_owned(),
            part,
            senses: 0,
            has_lower_case: false,
            name: None,
            labelled: 0,
            joined: 0,
            apart: 0,
            homograph: self.by_words.insert(key, at as u32),
        });
        at
    }

    pub fn get(&self, at: u32) -> &Headword {
        &self.all[at as usize]
    }

    pub fn find(&self, lemma: &str, part: PartOfSpeech) -> Option<u32> {
        let key = pieces(lemma).fold(0, |key, piece| mix(key, hash(piece)));
        let is_it = |&at: &u32| self.get(at).part == part && self.get(at).lemma == lemma;
        self.with_words(key).find(is_it)
    }

    fn with_words(&self, key: u64) -> impl Iterator<Item = u32> {
        std::iter::successors(self.by_words.get(&key).copied(), |&at| self.get(at).homograph)
    }

    pub fn readings(&self, word: &str) -> Readings {
        let mut readings = vec![(hash(word), None)];
        let irregular = self.irregular.get(&readings[0].0).map_or(&[][..], Vec::as_slice);
        readings.extend(irregular);
        for (part, endings) in ENDINGS {
            // WordNet lists `feed` as irregular so that it is not taken for a form of `fee`.
            if word.ends_with("ss") || irregular.iter().any(|it| it.1 == Some(part)) {
                continue;
            }
            for (ending, instead) in endings {
                let stem = word.strip_suffix(ending).filter(|stem| stem.len() + instead.len() > 1);
                let stem = stem.filter(|stem| !instead.is_empty() || can_take(stem, ending));
                readings.extend(stem.map(|stem| (hash(&[stem, instead].concat()), Some(part))));
            }
        }
        readings
    }

    /// Visits each headword of `shortest` words or more that some words start with, after its length
    /// and whether it is inflected. Only one word may be, and in a verb one of the first `verb_reach`.
    pub fn starting<'a>(
        &self,
        words: impl Iterator<Item = &'a Readings> + Clone,
        (shortest, verb_reach): (usize, usize),
        visit: &mut impl FnMut(usize, bool, u32),
    ) {
        self.follow(words, (0, 0, None), (shortest, verb_reach), visit);
    }

    fn follow<'a>(
        &self,
        mut words: impl Iterator<Item = &'a Readings> + Clone,
        (key, length, inflected): (u64, usize, Option<PartOfSpeech>),
        (shortest, verb_reach): (usize, usize),
        visit: &mut impl FnMut(usize, bool, u32),
    ) {
        for &(word, part) in words.next().into_iter().flatten() {
            if part.is_some() && inflected.is_some() || part == Some(Verb) && length >= verb_reach {
                continue;
            }
            let (key, inflected) = (mix(key, word), inflected.or(part));
            if length + 1 >= shortest {
                let fits = |&at: &u32| inflected.is_none_or(|it| it == self.get(at).part);
                self.with_words(key)
                    .filter(fits)
                    .for_each(|at| visit(length + 1, inflected.is_some(), at));
            }
            if self.starts.contains(&key) {
                self.follow(
                    words.clone(),
                    (key, length + 1, inflected),
                    (shortest, verb_reach),
                    visit,
                );
            }
        }
    }
}

/// Whether a lemma takes an ending with no other change. `fined` is not of `fin`, which would
/// double its last letter, nor is `fines`.
fn can_take(lemma: &str, ending: &str) -> bool {
    let is_vowel = |c| "aeiou".contains(c);
    match (ending, lemma.trim_start_matches(|c| !is_vowel(c)).as_bytes()) {
        ("s", _) => true,
        ("es", _) => lemma.ends_with(['s', 'x', 'z', 'h', 'o']),
        (_, [_, last]) => b"aeiouwxy".contains(last),
        _ => true,
    }
}

/// The words of a lemma. A space and a hyphen are alike, since writers disagree on them.
pub fn pieces(lemma: &str) -> impl Iterator<Item = &str> {
    let words = lemma.split(['_', '-', '\u{2010}', '\u{2011}']);
    let parts = words.flat_map(|word| word.strip_suffix("'s").map_or([word, ""], |it| [it, "'s"]));
    parts.filter(|part| !part.is_empty())
}

pub fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

/// The hash of a sequence, from that of its start and of its last item.
pub fn mix(start: u64, last: u64) -> u64 {
    (start.rotate_left(29) ^ last).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
