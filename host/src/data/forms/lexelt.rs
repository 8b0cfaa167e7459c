//! What the training data shows of how a lexelt is written.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Guesses;
use super::line::PARTICLES;
use super::morphology::{Morphology, Word, unaccented};
use crate::data::{Instance, Language, SATELLITE, citation_form, words};

/// With this many instances, training would have shown a verb's forms if the word were a verb.
const ENOUGH_INSTANCES: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Lower,
    Title,
    Capitals,
}

impl Case {
    pub fn of(text: &str) -> Self {
        // The plural of `CD` is `CDs`.
        let singular = text.strip_suffix('s').filter(|rest| rest.chars().count() > 1);
        match text.chars().find(|c| c.is_alphabetic()) {
            Some(first) if first.is_uppercase() => {
                let has_lower = singular.unwrap_or(text).contains(char::is_lowercase);
                if has_lower { Self::Title } else { Self::Capitals }
            }
            _ => Self::Lower,
        }
    }
}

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

pub struct Lexelt {
    pub name: String,
    pub parts_of_speech: String,
    /// The least that a token must have.
    pub case: Case,
    pub heads: Vec<Head>,
    /// With the most tokens that training shows between two of the words.
    pub satellites: BTreeMap<Satellites, usize>,
    /// The targets of training, in lower case.
    pub forms: BTreeSet<String>,
    instances: usize,
    /// How often training shows each of the [`features`].
    counts: FxHashMap<u64, usize>,
}

impl Lexelt {
    pub fn new<'a>(
        name: &str,
        instances: &[&Instance],
        spell: &impl Fn(u32) -> &'a str,
        guesses: &Guesses,
        morphology: &Morphology,
    ) -> Self {
        let fold = |word: &str| morphology.fold(word).text;
        let citation = citation_form(name);
        let expression = Vec::from_iter(name_words(citation).iter().map(|word| fold(word)));
        let (mut forms, mut cases, mut guessed) = (BTreeSet::new(), BTreeSet::new(), 0);
        let (mut counts, mut satellites) = (FxHashMap::default(), BTreeMap::new());
        // Each target, and whether it ever stands without satellites that it needs.
        let mut targets: BTreeMap<&str, bool> = BTreeMap::new();
        let always = instances.iter().all(|item| item.tokens.iter().any(|t| t & SATELLITE != 0));
        for instance in instances {
            let Instance { tokens, target, .. } = instance;
            let form = spell(tokens[*target]);
            for feature in features(tokens, *target, *target + 1, form, spell) {
                *counts.entry(feature).or_default() += 1;
            }
            forms.insert(fold(form));
            if guesses.contains(name, form) {
                guessed += 1;
                continue;
            }
            // The start of a sentence, and a text in capitals, say nothing of a word's own case.
            let case = Case::of(form);
            let is_first = !tokens[..*target].last().is_some_and(|&last| is_word(spell(last)));
            let has_lower = || tokens.iter().any(|&t| spell(t).contains(char::is_lowercase));
            cases.extend(match case {
                Case::Title if is_first => None,
                Case::Capitals if !has_lower() => Some(Case::of(citation)),
                _ => Some(case),
            });
            let found = satellites_of(instance, &expression, spell, &fold);
            let is_needed = found.as_ref().is_some_and(|(found, _)| {
                let mut words = found.before.iter().chain(&found.after);
                // German writes `ruft an` as `anrufen`.
                always
                    || words
                        .any(|word| expression.contains(word) || fold(citation).starts_with(word))
            });
            *targets.entry(form).or_default() |= !is_needed;
            if let Some((found, gap)) = found {
                let widest = satellites.entry(found).or_default();
                *widest = gap.max(*widest);
            }
        }
        if let [_, particle] = &expression[..]
            && satellites.is_empty()
            && PARTICLES.contains(&&**particle)
        {
            satellites.insert(Satellites { after: vec![particle.clone()], ..<_>::default() }, 0);
        }
        // Where most rows of `BANK` have `bank`, its capitals are only a way to write names.
        let case = match cases.first().filter(|_| guessed * 2 <= instances.len()) {
            // Most words are written with a capital at times, so the name has to agree.
            Some(Case::Title) => Case::Title.min(Case::of(citation)),
            Some(&case) => case,
            None => Case::Lower,
        };

        let head = |words: &[String], is_citation, needs_satellites| Head {
            words: words.iter().map(|word| morphology.word(word, is_citation)).collect(),
            needs_satellites,
        };
        let mut heads = Vec::new();
        for (form, stands_alone) in &targets {
            heads.extend(spellings(form).map(|words| head(&words, false, !stands_alone)));
        }
        // A name such as `bank_2` is no word, so its shortest form stands in for it.
        let is_code = citation.contains(|c: char| c.is_ascii_digit() || "#%/".contains(c));
        let shortest = targets.keys().min_by_key(|form| form.len()).filter(|_| is_code);
        // A name may lack its accents, as `organo` does.
        let is_named = |form: &&&str| unaccented(&fold(form)) == fold(citation);
        let accented = targets.keys().find(is_named);
        let citation = shortest.or(accented).copied().unwrap_or(citation);
        let mut is_split = false;
        for Satellites { before, after, .. } in satellites.keys() {
            let is_head = |word: &&String| !before.contains(word) && !after.contains(word);
            let mut rest = Vec::from_iter(expression.iter().filter(is_head).cloned());
            is_split |= rest.len() < expression.len();
            let separable = after.last().and_then(|word| expression.first()?.strip_prefix(word));
            if let Some(verb) = separable.filter(|_| expression.len() == 1) {
                rest = vec![verb.to_owned()];
            }
            heads.extend((rest != expression || always).then(|| head(&rest, true, true)));
        }
        let is_bare = always
            && !satellites.is_empty()
            && heads
                .iter()
                .any(|head| head.words.iter().map(|word| &word.folded.text).eq(&expression));
        if targets.values().any(|&stands_alone| stands_alone) || !is_split && !is_bare {
            heads.extend(spellings(citation).map(|words| head(&words, true, false)));
        }
        heads.retain(|head| !head.words.is_empty());

        let word = morphology.word(citation, true);
        let shown = targets.keys().filter(|form| fold(form) != word.folded.text);
        let shown = shown.map(|form| morphology.parts_of_speech(&morphology.fold(form), &word));
        let parts_of_speech =
            parts_of_speech(name, &Vec::from_iter(shown), instances.len(), &morphology.language);
        let (name, instances) = (name.to_owned(), instances.len());
        Self { name, parts_of_speech, case, heads, satellites, forms, instances, counts }
    }

    /// How likely these [`features`] are to be this lexelt's, by naive Bayes.
    pub fn probability(&self, features: [u64; 3]) -> f64 {
        let instances = self.instances.max(1) as f64;
        let share = |feature| *self.counts.get(&feature).unwrap_or(&0) as f64 / instances;
        instances * features.map(|feature| share(feature) + 0.01).iter().product::<f64>()
    }
}

/// A target's form and its two neighbours, which tell `to bank` from `the bank`.
pub fn features<'a>(
    tokens: &[u32],
    start: usize,
    end: usize,
    form: &str,
    spell: &impl Fn(u32) -> &'a str,
) -> [u64; 3] {
    let neighbour = |token: Option<&u32>| token.map_or("", |&token| spell(token));
    let hash = |text: &str, seed| xxh3_64_with_seed(text.as_bytes(), seed);
    let before = neighbour(tokens[..start].last()).to_ascii_lowercase();
    [hash(form, 0), hash(&before, 1), hash(neighbour(tokens.get(end)), 2)]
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

/// The parts of speech that a lexelt's name gives, or else that fit the forms shown in training.
fn parts_of_speech(name: &str, shown: &[String], instances: usize, language: &Language) -> String {
    let only = |part| shown.iter().any(|parts| parts.contains(part) && !parts.contains('n'));
    let is_noun = shown.iter().any(|parts| {
        parts.contains('n') && (!parts.contains('v') || instances >= ENOUGH_INSTANCES)
    });
    let parts = tagged_part_of_speech(name, language).unwrap_or(if is_noun { "n" } else { "nv" });
    parts.chars().chain(['v', 'a'].into_iter().filter(|&part| only(part))).collect()
}

/// The paradigms that the end of a name such as `art.n` or `hard-a` selects.
pub fn tagged_part_of_speech(name: &str, language: &Language) -> Option<&'static str> {
    match name[citation_form(name).len()..].get(1..)?.to_ascii_lowercase().as_str() {
        "n" | "nn" | "noun" => Some("n"),
        "v" | "vb" | "verb" => Some("v"),
        // Adjectives take the plural endings of nouns in most languages.
        "a" | "j" | "jj" | "adj" => Some(if language.code() == "en" { "a" } else { "an" }),
        "r" | "adv" => Some(""),
        _ => None,
    }
}

/// The words of a name in which underscores stand for spaces.
pub fn name_words(name: &str) -> Vec<String> {
    words(&name.replace('_', " "))
}

/// A word as it is written, and with spaces for its underscores.
fn spellings(word: &str) -> impl Iterator<Item = Vec<String>> {
    BTreeSet::from([words(word), name_words(word)]).into_iter()
}

pub fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}
