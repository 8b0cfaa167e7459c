//! Shrinks a rare word's vector towards those of its other forms, and of words that share a part.
//!
//! `lizards` then learns from the contexts of `lizard`, and `open_late` from those of `open_daily`.

use std::collections::{BTreeMap, BTreeSet};

use sensemble_api::prelude::*;
use sensemble_toolkit::subspace::add_scaled;

use crate::vector::{Dense, scaled_to};

/// In any language, a stem is a word less an ending of up to this many letters.
const LONGEST_ENDING: usize = 3;
const SHORTEST_STEM: usize = 3;
/// A stem with more endings than this is only a common beginning.
const MOST_ENDINGS: usize = 60;
/// Two endings alternate if they do so on this share of the stems that the commonest two do.
const PRODUCTIVE: f32 = 0.04;
/// The weights of a word's other forms, and of the words that share a part with it, if it was never seen.
const OF_FORMS: f32 = 4.0;
const OF_PARTS: f32 = 2.0;
/// They are halved at this count.
const HALVING_COUNT: f32 = 50.0;

/// The parts of a word, with every digit read as `0`.
fn parts(spelling: &str) -> impl Iterator<Item = String> {
    let parts = spelling.split(['_', '-']).filter(|part| !part.is_empty());
    parts.map(|part| part.replace(char::is_numeric, "0"))
}

/// Pairs of forms whose endings alternate on many stems, as `y` and `ies` do (Goldsmith 2001).
/// `strait` and `strain` are no such pair.
fn inflections<'a>(forms: impl Iterator<Item = &'a str>) -> Vec<[&'a str; 2]> {
    let mut by_stem: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for form in forms {
        let cuts = form.char_indices().map(|(at, _)| at).chain([form.len()]);
        for &cut in Vec::from_iter(cuts.skip(SHORTEST_STEM)).iter().rev().take(LONGEST_ENDING + 1) {
            by_stem.entry(&form[..cut]).or_default().push(form);
        }
    }
    let mut by_endings: BTreeMap<[&str; 2], Vec<[&str; 2]>> = BTreeMap::new();
    for (stem, forms) in by_stem.iter().filter(|(_, forms)| forms.len() <= MOST_ENDINGS) {
        for pair in (0..forms.len()).flat_map(|b| (0..b).map(move |a| [forms[a], forms[b]])) {
            let endings = pair.map(|form| &form[stem.len()..]);
            // Otherwise the pair has a longer stem, and is counted there.
            if endings[0].chars().next() != endings[1].chars().next() {
                by_endings.entry(endings).or_default().push(pair);
            }
        }
    }
    let most = by_endings.values().map(Vec::len).max().unwrap_or(0);
    let least = (PRODUCTIVE * most as f32).max(2.0);
    by_endings.into_values().filter(|pairs| pairs.len() as f32 >= least).flatten().collect()
}

/// Takes a unit vector for each candidate.
pub fn shrink(corpus: &Corpus, vectors: &mut [Dense]) {
    let mut rows_of: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (row, &word) in corpus.candidates().iter().enumerate() {
        for part in parts(corpus.spelling(word)) {
            rows_of.entry(part).or_default().insert(row);
        }
    }
    let pairs = inflections(rows_of.keys().map(String::as_str));
    let inflected = pairs.into_iter().map(|[a, b]| (&rows_of[a] | &rows_of[b], OF_FORMS));
    let families = rows_of.values().map(|rows| (rows.clone(), OF_PARTS)).chain(inflected);
    let (mut means, mut families_of) = (Vec::new(), vec![Vec::new(); vectors.len()]);
    for (rows, weight) in families.filter(|(rows, _)| rows.len() > 1) {
        let mut sum = vec![0.0; vectors[0].len()];
        for row in rows {
            add_scaled(&mut sum, 1.0, &vectors[row]);
            families_of[row].push(means.len());
        }
        means.push(scaled_to(weight, sum));
    }
    for ((vector, own), &word) in vectors.iter_mut().zip(families_of).zip(corpus.candidates()) {
        let weight = 1.0 / (1.0 + corpus.count(word) as f32 / HALVING_COUNT);
        own.iter()
            .for_each(|&family| add_scaled(vector, weight / own.len() as f32, &means[family]));
    }
}

#[test]
fn forms_are_related_only_by_endings_that_alternate_on_other_stems_too() {
    let forms = ["ala", "alas", "car", "cart", "strain", "strait", "árbol", "árboles"];
    let forms = forms.into_iter().chain(["casa", "casas", "flor", "flores"]);
    let related = [["flor", "flores"], ["árbol", "árboles"], ["ala", "alas"], ["casa", "casas"]];
    assert_eq!(inflections(forms), related);
    assert!(parts("4_stars").eq(parts("5-stars")));
}
