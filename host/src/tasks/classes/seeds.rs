//! Reads the classes that an experiment starts from.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::lookup::Lookup;
use super::outside::read_classes;
use super::tree::Class;
use crate::datasets::corpus::Corpus;
use crate::experiment::Document;
use crate::experiment::classes::{Method, Settings};

const KEY: &str = "seed_classes";

/// Each seed with the name of its class.
pub fn read(document: &Document, settings: &Settings) -> Result<Vec<(String, String)>> {
    let Some(given) = &settings.seed_classes else { return Ok(Vec::new()) };
    let error = |message| document.error(&[KEY], message);
    ensure!(
        settings.method != Method::Paper,
        error("the paper's method takes no seeds; remove `seed_classes` or `method`")
    );
    if let Value::String(file) = given {
        let file = document.existing(&[KEY], file.as_ref())?;
        return read_classes(&file, settings.data.0.encoding.as_deref());
    }
    let classes = IndexMap::<String, Vec<String>>::deserialize(given).map_err(|_| {
        error("`seed_classes` must be a file, or lists of words as in {day: [monday, friday]}, with numbers in quotes")
    })?;
    let seeds = classes
        .into_iter()
        .flat_map(|(name, words)| words.into_iter().map(move |word| (word, name.clone())));
    Ok(seeds.collect())
}

/// The seeds' rows, by class.
pub fn find(
    seeds: &[(String, String)],
    corpus: &mut Corpus,
    document: &Document,
    language: Option<&str>,
) -> Result<IndexMap<String, Class>> {
    let rows = 0..corpus.text.candidates.len();
    let lookup = Lookup::new(rows.map(|row| corpus.spelling(row)), language)?;
    let (mut classes, mut home_of) = (IndexMap::<String, Class>::new(), BTreeMap::new());
    for (word, name) in seeds {
        let row = lookup.find(word).map_err(|cause| {
            document.error(&[KEY], format!("the seed {cause}. If the corpus has it, see `min_count`, `max_candidates` and `phrases` under `data`"))
        })?;
        match home_of.insert(row, name) {
            None => classes.entry(name.clone()).or_default().push(row),
            Some(first) => ensure!(
                first == name,
                document.error(
                    &[KEY],
                    format!("{word:?} is a seed of both {first:?} and {name:?}; keep it in one")
                )
            ),
        }
    }
    if !classes.is_empty() && corpus.gold.is_some() {
        corpus.notes.push("the ensemble's scores count the seeds, which it was given".into());
    }
    Ok(classes)
}
