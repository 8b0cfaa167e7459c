//! The words that make up a lexelt: a head, and in `call it off` a satellite too.

use std::collections::{BTreeMap, BTreeSet};

use super::line::PARTICLES;
use super::morphology::{Morphology, Word, unaccented};
use crate::text::{Instance, SATELLITE, words};

/// The words of an expression that stand apart from its head, as `off` does in `call it off`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Satellites {
    /// From the head outwards.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// Whether training marks them, or only has them in the text.
    pub are_marked: bool,
}

/// One way to write the target itself.
pub struct Head {
    pub words: Vec<Word>,
    pub needs_satellites: bool,
}

pub struct Expression<'a> {
    /// The form that takes endings.
    pub citation: String,
    /// The words of the name, in lower case.
    words: Vec<String>,
    /// Each target of training, and whether it ever does without satellites.
    pub targets: BTreeMap<&'a str, bool>,
    /// With the most tokens that training shows between two of the words.
    pub satellites: BTreeMap<Satellites, usize>,
    is_always_split: bool,
}

impl<'a> Expression<'a> {
    pub fn new(
        name: &str,
        instances: &[&Instance],
        spell: &impl Fn(u32) -> &'a str,
        morphology: &Morphology,
    ) -> Self {
        let fold = |word: &str| morphology.fold(word).text;
        let (words, folded) = (name_words(&fold(name)), fold(name));
        let is_split = |item: &&Instance| item.tokens.iter().any(|token| token & SATELLITE != 0);
        let is_always_split = !instances.is_empty() && instances.iter().all(is_split);
        // German writes `ruft an` as `anrufen`.
        let is_named = |word: &String| words.contains(word) || folded.starts_with(word);
        let (mut targets, mut satellites) = (BTreeMap::new(), BTreeMap::new());
        for instance in instances {
            let mut stands_alone = !is_always_split;
            if let Some((found, gap)) = satellites_of(instance, &words, spell, &fold) {
                stands_alone &= !found.before.iter().chain(&found.after).any(is_named);
                let widest = satellites.entry(found).or_default();
                *widest = gap.max(*widest);
            }
            *targets.entry(spell(instance.tokens[instance.target])).or_default() |= stands_alone;
        }
        if let [_, particle] = &words[..]
            && satellites.is_empty()
            && PARTICLES.contains(&&**particle)
        {
            satellites.insert(Satellites { after: vec![particle.clone()], ..<_>::default() }, 0);
        }
        // A name may lack its accents (`organo`), or have more than the word (`bank_2`).
        let is_citation = |form: &&str| {
            let rest = folded.strip_prefix(&fold(form));
            let is_label = rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            unaccented(&fold(form)) == folded || is_label && satellites.is_empty()
        };
        let citation = targets.keys().copied().find(is_citation).unwrap_or(name).to_owned();
        Self { citation, words, targets, satellites, is_always_split }
    }

    /// The targets as training shows them, then the name without its satellites, then all of it.
    pub fn heads(&self, morphology: &Morphology) -> Vec<Head> {
        let head = |words: &[String], is_citation, needs_satellites| Head {
            words: words.iter().map(|word| morphology.word(word, is_citation)).collect(),
            needs_satellites,
        };
        let mut heads = Vec::new();
        for (form, stands_alone) in &self.targets {
            heads.extend(spellings(form).map(|words| head(&words, false, !stands_alone)));
        }
        let mut name_stands_alone = true;
        for Satellites { before, after, .. } in self.satellites.keys() {
            let mut rest = self.words.clone();
            rest.retain(|word| !before.contains(word) && !after.contains(word));
            name_stands_alone &= rest.len() == self.words.len();
            if let ([name], Some(prefix)) = (&self.words[..], after.last()) {
                rest = vec![name.strip_prefix(prefix).unwrap_or(name).to_owned()];
            }
            if rest != self.words || self.is_always_split {
                name_stands_alone &= rest != self.words;
                heads.push(head(&rest, true, true));
            }
        }
        if name_stands_alone || self.targets.values().any(|&stands_alone| stands_alone) {
            heads.extend(spellings(&self.citation).map(|words| head(&words, true, false)));
        }
        heads.retain(|head| !head.words.is_empty());
        heads
    }
}

/// The satellites that an instance marks or, failing that, the other words of its expression.
fn satellites_of<'a>(
    Instance { tokens, target, .. }: &Instance,
    expression: &[String],
    spell: &impl Fn(u32) -> &'a str,
    fold: &impl Fn(&str) -> String,
) -> Option<(Satellites, usize)> {
    let text = |at: usize| fold(spell(tokens[at]));
    let mut places = Vec::from_iter((0..tokens.len()).filter(|&at| tokens[at] & SATELLITE != 0));
    let are_marked = !places.is_empty();
    if !are_marked && expression.len() > 1 {
        let head = name_words(&text(*target));
        let missing = expression.len().checked_sub(head.len())?;
        let nearest = |word: &String| {
            let places = (0..tokens.len()).filter(|&at| at != *target && text(at) == *word);
            places.min_by_key(|&at| (at < *target, at.abs_diff(*target)))
        };
        places =
            expression.iter().filter(|word| !head.contains(word)).filter_map(nearest).collect();
        places.sort_unstable();
        places.dedup();
        places.drain(..places.len().checked_sub(missing)?);
    }
    let (before, after) = places.split_at(places.partition_point(|at| at < target));
    let all = [before, &[*target], after].concat();
    let gap = all.windows(2).map(|pair| pair[1].saturating_sub(pair[0] + 1)).max()?;
    let before = before.iter().rev().map(|&at| text(at)).collect();
    let after = after.iter().map(|&at| text(at)).collect();
    Some((Satellites { before, after, are_marked }, gap))
}

/// The words of a name in which underscores stand for spaces.
fn name_words(name: &str) -> Vec<String> {
    words(&name.replace('_', " "))
}

/// A word as it is written, and with spaces for its underscores.
pub fn spellings(word: &str) -> impl Iterator<Item = Vec<String>> {
    BTreeSet::from([words(word), name_words(word)]).into_iter()
}
