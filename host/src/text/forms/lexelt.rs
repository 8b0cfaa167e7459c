//! What the training data shows of how a lexelt is written.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::case::Case;
use super::expression::{Expression, Head, Satellites};
use super::guesses::Guesses;
use super::morphology::Morphology;
use crate::text::{Instance, Language, citation_form};

/// With this many instances, training would have shown a verb's forms if the word were a verb.
const ENOUGH_INSTANCES: usize = 50;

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
        let target = |instance: &Instance| spell(instance.tokens[instance.target]);
        let forms = instances.iter().map(|instance| fold(target(instance))).collect();
        let mut counts = FxHashMap::default();
        for instance @ Instance { tokens, target: at, .. } in instances {
            for feature in features(tokens, *at, *at + 1, target(instance), spell) {
                *counts.entry(feature).or_default() += 1;
            }
        }
        let mut sure = instances.to_vec();
        sure.retain(|instance| !guesses.contains(name, target(instance)));
        // Where most rows of `BANK` have `bank`, its capitals are only a way to write names.
        let is_reliable = sure.len() * 2 >= instances.len();
        let case = if is_reliable { Case::needed(name, &sure, spell) } else { Case::Lower };
        let expression = Expression::new(citation_form(name), &sure, spell, morphology);
        let heads = expression.heads(morphology);
        let Expression { citation, targets, satellites, .. } = expression;

        let word = morphology.word(&citation, true);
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
