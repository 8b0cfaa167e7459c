//! Writes a run's instances, folds and score tables as CSV, for other programs.

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::data::LexicalSample;
use super::first_tier::{ScoreTable, outside};
use super::scoring::{Probabilities, Votes};
use super::stored::StoredRun;
use crate::datasets::answer_line;
use crate::store::csv::Csv;
use crate::store::{Staging, record};
use crate::text::counted;

/// One instance of a word, and where its scores are.
struct Place {
    lexelt: usize,
    instance: usize,
    row: usize,
    is_test: bool,
    /// Its split, word, id and fold.
    cells: [String; 4],
}

/// It says what it wrote.
pub fn export(run: &StoredRun, folder: &Staging) -> Result<Vec<String>> {
    let (sample, scores) = &run.training()?;
    let mut places = Vec::new();
    for (at, lexelt) in scores.split.lexelts.iter().enumerate() {
        for (split, instances) in [("train", &lexelt.train), ("test", &lexelt.test)] {
            places.extend(instances.iter().enumerate().map(|(row, &instance)| {
                let (id, is_test) = (&sample.instances[instance].id, split == "test");
                let fold = if is_test { "" } else { &lexelt.folds[row].index().to_string() };
                let cells = [split, &lexelt.name, id, fold].map(str::to_owned);
                Place { lexelt: at, instance, row, is_test, cells }
            }));
        }
    }
    places.sort_by_key(|place| place.instance);
    folder.write("instances.csv", instances(sample, &places))?;
    let mut written = vec!["instances.csv".to_owned(), counted(scores.tables.len(), "score table")];
    if run.folder.join(record::file_name("ensemble")).exists() {
        folder
            .write("ensemble.csv", ensemble(&run.votes, &record::read(&run.folder, "ensemble")?))?;
        written.push("ensemble.csv".to_owned());
    }
    if sample.glosses.is_some() {
        written.push(export_keys(run, folder)?);
    }
    let members: Vec<_> = run.results.members().zip(&scores.tables).collect();
    members.into_par_iter().try_for_each(|(system, opinions)| {
        let mut csv = Csv::new(outside::COLUMNS);
        for Place { lexelt, row, is_test, cells, .. } in &places {
            let Some(opinion) = &opinions[*lexelt] else { continue };
            let table = if *is_test { &opinion.test } else { &opinion.held_out };
            for (sense, &score) in scores.split.lexelts[*lexelt].senses.iter().zip(table.row(*row))
            {
                if score != ScoreTable::UNSEEN {
                    csv.row(cells.iter().chain([sense, &score.to_string()]));
                }
            }
        }
        folder.write(&format!("scores/{}.csv", system.name), csv.into_bytes())
    })?;
    Ok(written)
}

/// Writes each system's answers as lines of `id sense`, which the all-words scorer of Raganato et
/// al. (2017) reads. It says what it wrote.
pub fn export_keys(run: &StoredRun, folder: &Staging) -> Result<String> {
    let (votes, systems) = (&run.votes, run.results.systems.iter());
    let systems = Vec::from_iter(systems.zip(&votes.test.votes).filter(|it| it.0.has_answers()));
    for (system, column) in &systems {
        let lines = votes.test.items.iter().zip(*column).filter_map(|(item, &vote)| {
            Some(answer_line("", &item.id, votes.sense(item, vote)?).trim_start().to_owned() + "\n")
        });
        folder.write(&format!("keys/{}.key.txt", system.name), String::from_iter(lines))?;
    }
    Ok(counted(systems.len(), "key"))
}

fn ensemble(votes: &Votes, probabilities: &Probabilities) -> Vec<u8> {
    let mut csv = Csv::new(["word", "id", "sense", "score"]);
    for (item, probabilities) in votes.test.items.iter().zip(probabilities) {
        let inventory = &votes.inventories[item.lexelt];
        for (sense, score) in probabilities {
            csv.row([
                &inventory.lexelt,
                &item.id,
                &inventory.senses[sense.index()],
                &score.to_string(),
            ]);
        }
    }
    csv.into_bytes()
}

fn instances(sample: &LexicalSample, places: &[Place]) -> Vec<u8> {
    let mut csv = Csv::new(["split", "word", "id", "fold", "sense", "senses", "form", "text"]);
    for place in places {
        let senses = &sample.instances[place.instance].senses;
        let [before, form, after] = sample.context(place.instance, usize::MAX);
        let text = format!("{before}[[{form}]]{after}");
        let (first, all) = (senses.first().cloned().unwrap_or_default(), json!(senses).to_string());
        csv.row(place.cells.iter().chain([&first, &all, &form, &text]));
    }
    csv.into_bytes()
}
