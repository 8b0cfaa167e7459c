//! F1 on the parts of a test set that all-words results are reported for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::results::{Role, System};
use super::votes::Votes;
use crate::tasks::wsd::data::{InventorySense, Lexelt, Prepared};
use crate::text::PartOfSpeech;

/// With more prefixes than this, they are not the names of a few source sets.
const MOST_SOURCES: usize = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subset {
    /// `all`, a part of speech, a source set, or what training had seen.
    pub name: String,
    pub instances: usize,
    /// For each system, by name. It equals the accuracy if every instance is answered.
    pub f1: BTreeMap<String, f64>,
}

pub fn breakdown(data: &Prepared, Votes { test, .. }: &Votes, systems: &[System]) -> Vec<Subset> {
    let instance = |row: usize| &data.sample.instances[test.items[row].instance];
    // In an outer cross-validation, each instance was tested in a split of its own.
    let splits =
        if data.outer.is_empty() { std::slice::from_ref(&data.split) } else { &data.outer };
    let mut seen = BTreeMap::new();
    for lexelt in splits.iter().flat_map(|split| &split.lexelts) {
        let counts = lexelt.counts_without(None);
        seen.extend(
            lexelt
                .test
                .iter()
                .map(|&it| (it, novelty(lexelt, &counts, &data.sample.instances[it].senses))),
        );
    }
    // ALL's texts have ids such as `senseval2.d000`.
    let source = |row: usize| Some(instance(row).group.as_ref()?.rsplit_once('.')?.0);
    let sources = BTreeSet::from_iter(test.labelled_rows().map(source));
    let has_sources = (2..=MOST_SOURCES).contains(&sources.len());

    let mut subsets = BTreeMap::<(usize, &str), Vec<usize>>::new();
    for row in test.labelled_rows() {
        let part =
            PartOfSpeech::split(&instance(row).lexelt).1.map(|it| (1 + it as usize, it.name()));
        let source = source(row).filter(|_| has_sources).map(|name| (5, name));
        let seen = seen.get(&test.items[row].instance).copied().unwrap_or(UNSEEN_WORD);
        for subset in [Some((0, "all")), part, source, Some(seen)].into_iter().flatten() {
            subsets.entry(subset).or_default().push(row);
        }
    }
    let subset = |((_, name), rows): ((usize, &str), Vec<usize>)| {
        let columns = systems.iter().zip(&test.votes).filter(|(it, _)| it.role != Role::Rejected);
        let f1 = columns.map(|(system, votes)| {
            let correct = rows.iter().filter(|&&row| test.items[row].accepts(votes[row])).count();
            let attempted = rows.iter().filter(|&&row| votes[row] != InventorySense::NONE).count();
            (system.name.clone(), 2.0 * correct as f64 / (attempted + rows.len()) as f64)
        });
        Subset { name: name.to_owned(), instances: rows.len(), f1: f1.collect() }
    };
    subsets.into_iter().map(subset).collect()
}

const UNSEEN_WORD: (usize, &str) = (8, "unseen word");

/// Whether training had one of the right senses, or only their word, or neither.
fn novelty(lexelt: &Lexelt, counts: &[f32], gold: &[String]) -> (usize, &'static str) {
    let is_seen = |sense| lexelt.senses.binary_search(sense).is_ok_and(|at| counts[at] > 0.0);
    match lexelt.train.is_empty() {
        true => UNSEEN_WORD,
        false if gold.iter().any(is_seen) => (6, "seen sense"),
        false => (7, "unseen sense"),
    }
}
