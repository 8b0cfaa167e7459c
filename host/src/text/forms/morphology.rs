//! Tells a word's inflections from other words that look like it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::paradigms::{self, Paradigm};
use crate::text::Language;

/// How a token is related to a word, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Another word with the same Snowball stem, as `animal` is to `animate`.
    Derived,
    /// Perhaps a form of the word, as `harder` is of `hard` but `corner` is not of `corn`.
    Doubtful,
    Inflected,
    Same,
}

/// A token in the shapes by which it is compared.
pub struct Folded {
    /// In lower case, with one kind of hyphen, and without vowel points.
    pub text: String,
    unaccented: String,
    stem: OnceCell<String>,
}

impl Folded {
    fn new(text: String) -> Self {
        Self { unaccented: unaccented(&text), text, stem: OnceCell::new() }
    }

    /// What a word has in common with all its regular forms.
    pub fn initials(&self) -> [char; 2] {
        let mut letters = self.unaccented.chars();
        [(); 2].map(|()| letters.next().unwrap_or_default())
    }
}

/// A word to be looked for.
pub struct Word {
    pub folded: Folded,
    /// Only a citation form takes endings: `founded` is not a form of `found`, the past of `find`.
    is_citation: bool,
    /// Each stem, with the position of the paradigm whose endings it takes.
    stems: Vec<(Folded, usize)>,
}

pub struct Morphology {
    pub language: Language,
    paradigms: Vec<Paradigm>,
    /// Where there are no paradigms, the changes of ending that the training data shows.
    learnt: FxHashSet<(String, String)>,
}

impl Morphology {
    pub fn new(language: &Language) -> Self {
        let paradigms = paradigms::of(language.code());
        Self { language: language.clone(), paradigms, learnt: FxHashSet::default() }
    }

    pub fn fold(&self, token: &str) -> Folded {
        let mut text = self.language.lower(token).replace(['\u{2010}', '\u{2011}'], "-");
        text.retain(|c| !is_optional(c));
        Folded::new(text)
    }

    /// A token as it stands, and then without each attached preposition or article.
    pub fn readings(&self, token: &str) -> Vec<Folded> {
        let whole = self.fold(token);
        let prefixes = paradigms::proclitics(&whole.text);
        let rests = prefixes.filter_map(|prefix| whole.text.strip_prefix(&prefix));
        let rests = rests.filter(|rest| rest.chars().count() > 1);
        let mut readings = Vec::from_iter(rests.map(|rest| Folded::new(rest.to_owned())));
        readings.insert(0, whole);
        readings
    }

    pub fn word(&self, text: &str, is_citation: bool) -> Word {
        let folded = self.fold(text);
        let paradigms = self.paradigms.iter().enumerate().filter(|_| is_citation);
        let stems = paradigms.flat_map(|(at, paradigm)| {
            paradigm.stems(&folded.text).map(move |stem| (Folded::new(stem), at))
        });
        Word { stems: stems.collect(), folded, is_citation }
    }

    /// The initials of a word, and of its forms that have a prefix.
    pub fn initials(&self, word: &Word) -> Vec<[char; 2]> {
        let has_prefix = word.stems.iter().any(|&(_, at)| self.paradigms[at].has("ge-t"));
        let stems = word.stems.iter().map(|(stem, _)| stem.initials());
        stems.chain([word.folded.initials()]).chain(has_prefix.then_some(['g', 'e'])).collect()
    }

    /// Learns each change of ending that two or more of these words show.
    pub fn learn<'a>(&mut self, citations_and_forms: impl Iterator<Item = (&'a str, &'a str)>) {
        let mut seen = FxHashSet::default();
        for (citation, form) in FxHashSet::from_iter(citations_and_forms) {
            let change = change_of_ending(citation, form);
            self.learnt.extend(change.filter(|change| !seen.insert(change.clone())));
        }
    }

    /// The strongest likeness of any of a token's readings to a word, whose parts of speech are
    /// these letters of `paradigms.txt`.
    pub fn compare(&self, token: &[Folded], word: &Word, parts: &str) -> Option<Likeness> {
        let likenesses = token.iter().map(|reading| self.likeness(reading, word, parts));
        let best = likenesses.enumerate().max_by_key(|&(at, likeness)| (likeness, at == 0));
        let (at, likeness) = best?;
        let prefix = &token[0].text[..token[0].text.len() - token[at].text.len()];
        // Hebrew also derives nouns with מ: מספר is "number", far more often than "from a book".
        let most = match prefix {
            "" => Likeness::Same,
            _ if prefix.ends_with('מ') => Likeness::Doubtful,
            _ => Likeness::Inflected,
        };
        Some(likeness?.min(most))
    }

    /// The parts of speech whose paradigms make `token` of `word`.
    pub fn parts_of_speech(&self, token: &Folded, word: &Word) -> String {
        let fitting = word.stems.iter().filter(|(stem, at)| {
            let paradigm = &self.paradigms[*at];
            let after_accents = || {
                token.unaccented.starts_with(&stem.unaccented).then_some(())?;
                let end = token.text.char_indices().nth(stem.text.chars().count())?.0;
                Some(&token.text[end..]).filter(|_| paradigm.accents_change)
            };
            let ending = token.text.strip_prefix(&stem.text).or_else(after_accents);
            let circumfixed = || {
                let ending = token.text.strip_prefix("ge")?.strip_prefix(&stem.text)?;
                Some(paradigm.has(&format!("ge-{ending}")))
            };
            (ending.is_some_and(|ending| paradigm.allows(&stem.text, ending))
                || circumfixed() == Some(true))
                && (!paradigm.keeps_stem || self.stem(token) == self.stem(&word.folded))
        });
        fitting.map(|&(_, at)| self.paradigms[at].part_of_speech).collect()
    }

    fn likeness(&self, token: &Folded, word: &Word, parts: &str) -> Option<Likeness> {
        let wanted = &word.folded;
        if token.text == wanted.text {
            return Some(Likeness::Same);
        }
        if !word.is_citation {
            return None;
        }
        let fitting = self.parts_of_speech(token, word);
        if fitting.contains(|part| part == '*' || parts.contains(part)) {
            return Some(Likeness::Inflected);
        }
        if !fitting.is_empty() || token.unaccented == wanted.unaccented {
            return Some(Likeness::Doubtful);
        }
        let change = change_of_ending(&wanted.unaccented, &token.unaccented)?;
        let same_stem = self.stem(token) == self.stem(wanted);
        let is_short = change.0.chars().count() <= 2 && change.1.chars().count() <= 3;
        let learnt = || change_of_ending(&wanted.text, &token.text);
        let is_regular = || learnt().is_some_and(|change| self.learnt.contains(&change));
        if self.paradigms.is_empty() && (same_stem && is_short || is_regular()) {
            return Some(Likeness::Inflected);
        }
        let ending = token.text.strip_prefix(self.stem(wanted));
        let starts_alike = ending.is_some_and(|ending| ending.chars().count() <= 4);
        let is_plausible = match self.language.code() {
            // Its paradigms are complete.
            "en" => false,
            _ if self.paradigms.is_empty() || self.language.is_guess() => same_stem || starts_alike,
            // Their stemmers also remove the suffixes that derive words, which are longer.
            "es" | "pt" | "it" | "fr" | "de" | "nl" => same_stem && is_short,
            _ => same_stem,
        };
        is_plausible.then_some(Likeness::Doubtful).or(same_stem.then_some(Likeness::Derived))
    }

    fn stem<'a>(&self, word: &'a Folded) -> &'a str {
        word.stem.get_or_init(|| self.language.stem(&word.text).into_owned())
    }
}

/// What is left of each of two words after a common start of three bytes or more.
fn change_of_ending(from: &str, to: &str) -> Option<(String, String)> {
    let common = from.chars().zip(to.chars()).take_while(|(a, b)| a == b);
    let length: usize = common.map(|(letter, _)| letter.len_utf8()).sum();
    (length >= 3).then(|| (from[length..].to_owned(), to[length..].to_owned()))
}

/// Whether writers may leave a character out: stress marks that form no letter, Hebrew and Arabic
/// vowel points, the Arabic tatweel, and the zero-width joiners.
fn is_optional(c: char) -> bool {
    matches!(c, '\u{301}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}'
        | '\u{640}' | '\u{64b}'..='\u{652}' | '\u{670}' | '\u{200c}' | '\u{200d}')
}

/// Without the accents that come and go in inflection: grave, acute and umlaut.
pub fn unaccented(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.nfd().filter(|c| !matches!(c, '\u{300}' | '\u{301}' | '\u{308}')).nfc().collect()
}
