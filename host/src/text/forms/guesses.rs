//! Finds the targets that a table does not mark, and says which were guessed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::case::Case;
use super::expression;
use super::lexelt::tagged_part_of_speech;
use super::line::set_target;
use super::morphology::{Folded, Likeness, Morphology, Word};
use super::summary::listed;
use crate::text::alignment::places;
use crate::text::instances::{ID_MASK, Instance, running_text};
use crate::text::{Language, Tokeniser, citation_form};

/// For each lexelt, some spellings of its targets.
type Spellings = BTreeMap<String, BTreeSet<String>>;

/// The targets that were neither marked nor spelt as their word is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guesses {
    inflected: Spellings,
    doubtful: Spellings,
}

impl Guesses {
    pub fn notes(&self) -> Vec<String> {
        let note = |spellings: &Spellings, reason: &str, most: usize| {
            let pairs = spellings.iter().flat_map(|(lexelt, forms)| {
                forms.iter().map(move |form| format!("{form:?} for {lexelt}"))
            });
            let list = listed(pairs.collect(), most)?;
            Some(format!(
                "Targets guessed {reason}: {list}. If one is wrong, mark the right one [[like this]]."
            ))
        };
        let doubtful = note(&self.doubtful, "by a likeness, which `predict` will not learn", 20);
        doubtful.into_iter().chain(note(&self.inflected, "as regular inflections", 8)).collect()
    }

    pub(super) fn contains(&self, lexelt: &str, form: &str) -> bool {
        let has = |all: &Spellings| all.get(lexelt).is_some_and(|forms| forms.contains(form));
        has(&self.inflected) || has(&self.doubtful)
    }

    /// A form that another row marks is no guess.
    pub fn confirm(&mut self, lexelt: &str, form: &str) {
        for spellings in [&mut self.inflected, &mut self.doubtful] {
            spellings.get_mut(lexelt).map(|forms| forms.remove(form));
        }
    }
}

pub struct Guesser {
    morphology: Morphology,
    /// The readings of each of the tokeniser's spellings.
    readings: Vec<Vec<Folded>>,
    /// The ways to write each lexelt so far.
    names: FxHashMap<String, Vec<Vec<Word>>>,
    pub guesses: Guesses,
}

impl Guesser {
    pub fn new(language: &Language) -> Self {
        let morphology = Morphology::new(language);
        Self { morphology, readings: vec![], names: <_>::default(), guesses: <_>::default() }
    }

    /// Sets the target of an instance whose text does not mark it: the one token that equals
    /// `form`, or else the one that is a form of the word. Returns whether that was no guess,
    /// and the target's [places](crate::text::alignment).
    pub fn find_target(
        &mut self,
        instance: &mut Instance,
        form: Option<&str>,
        tokeniser: &mut Tokeniser,
    ) -> Result<(bool, Range<usize>)> {
        let Self { morphology, readings, names, guesses } = self;
        let spellings = tokeniser.spellings();
        readings.extend(spellings[readings.len()..].iter().map(|new| morphology.readings(new)));
        let patterns = |names: &[&str]| -> Vec<Vec<Word>> {
            let spelt = names.iter().flat_map(|name| expression::spellings(name));
            let word = |word: &String| morphology.word(word, form.is_none());
            let spelt = BTreeSet::from_iter(spelt.filter(|words| !words.is_empty()));
            spelt.iter().map(|words| words.iter().map(word).collect()).collect()
        };
        let lexelt = instance.lexelt.clone();
        let word = form.unwrap_or(citation_form(&lexelt));
        let patterns = match form {
            Some(form) => &patterns(&[form]),
            // What looked like a part of speech may belong to the word, as in `vitamin-a`.
            None => &*names.entry(lexelt.clone()).or_insert_with(|| patterns(&[word, &lexelt])),
        };
        let parts = tagged_part_of_speech(&lexelt, &morphology.language).unwrap_or("nv");
        let needs_capitals = form.is_none() && Case::of(word) == Case::Capitals;
        let fit = |at: usize, pattern: &Vec<Word>| {
            let tokens = instance.tokens.get(at..at + pattern.len())?;
            let mut least = Likeness::Same;
            for (token, word) in tokens.iter().zip(pattern) {
                let token = &readings[(token & ID_MASK) as usize];
                least = least.min(morphology.compare(token, word, parts)?);
            }

            let case = || Case::of(&running_text(spellings, tokens));
            Some((least, !needs_capitals || case() == Case::Capitals, at..at + pattern.len()))
        };
        let found: Vec<(Likeness, bool, Range<usize>)> = (0..instance.tokens.len())
            .filter_map(|at| {
                let fits = patterns.iter().filter_map(|pattern| fit(at, pattern));
                fits.max_by_key(|(likeness, _, range)| {
                    (*likeness >= Likeness::Inflected, range.end)
                })
            })
            .collect();
        // A `form` is the whole token, unless it stands only with a preposition attached.
        let surest = if form.is_some() { Likeness::Same } else { Likeness::Inflected };
        for (least, needs_case) in [(surest, true), (surest, false), (Likeness::Doubtful, false)] {
            let fits = found.iter().filter(|fit| fit.0 >= least && (fit.1 || !needs_case));
            match Vec::from_iter(fits)[..] {
                [] => {}
                [(likeness, has_case, range)] => {
                    let places = places(&instance.tokens[..range.end], spellings);
                    let places = places[range.start]..places[range.end];
                    set_target(instance, range.clone(), tokeniser);
                    let spellings = match likeness {
                        _ if !has_case => &mut guesses.doubtful,
                        Likeness::Same => return Ok((true, places)),
                        Likeness::Inflected => &mut guesses.inflected,
                        _ => &mut guesses.doubtful,
                    };
                    let spelling = tokeniser.spelling(instance.tokens[instance.target]).to_owned();
                    spellings.entry(lexelt).or_default().insert(spelling);
                    return Ok((false, places));
                }
                ref several => bail!(
                    "{word:?} occurs {} times in the text; mark the one that is meant [[like this]]",
                    several.len()
                ),
            }
        }
        bail!(
            "it has no target, as {word:?} is not in the text, nor is a regular form of it \
             (the language is {}); mark the target [[like this]]",
            morphology.language.name()
        )
    }
}
