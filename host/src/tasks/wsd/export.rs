//! Writes a run's instances, folds and score tables as CSV, for other programs.

use anyhow::Result;
use rayon::prelude::*;

use super::data::{Fold, Lexelt, LexicalSample};
use super::first_tier::{ScoreTable, outside};
use super::stored::StoredRun;
use crate::store::Staging;
use crate::store::csv::Csv;

/// One instance of a word, and where its scores are.
struct Place<'a> {
    lexelt: &'a Lexelt,
    position: usize,
    instance: usize,
    row: usize,
    /// A test instance has none.
    fold: Option<Fold>,
}

impl Place<'_> {
    fn cells(&self, sample: &LexicalSample) -> [String; 4] {
        let split = if self.fold.is_some() { "train" } else { "test" };
        let id = &sample.instances[self.instance].id;
        [
            split.to_owned(),
            self.lexelt.name.clone(),
            id.clone(),
            self.fold.map_or(String::new(), |fold| fold.index().to_string()),
        ]
    }
}

pub fn export(run: &StoredRun, folder: &Staging) -> Result<()> {
    let (sample, scores) = &run.training()?;
    let mut places = Vec::new();
    for (position, lexelt) in scores.split.lexelts.iter().enumerate() {
        let train =
            lexelt.train.iter().zip(&lexelt.folds).map(|(&instance, &fold)| (instance, Some(fold)));
        let test = lexelt.test.iter().map(|&instance| (instance, None));
        let rows = train.enumerate().chain(test.enumerate());
        places.extend(rows.map(|(row, (instance, fold))| Place {
            lexelt,
            position,
            instance,
            row,
            fold,
        }));
    }
    places.sort_by_key(|place| place.instance);
    folder.write("instances.csv", instances(sample, &places))?;
    let members: Vec<_> = run.results.members().zip(&scores.tables).collect();
    members.into_par_iter().try_for_each(|(system, opinions)| {
        let mut csv = Csv::new(outside::COLUMNS);
        for place in &places {
            let Some(opinion) = &opinions[place.position] else {
                continue;
            };
            let table = if place.fold.is_some() { &opinion.held_out } else { &opinion.test };
            let cells = place.cells(sample);
            for (sense, &score) in place.lexelt.senses.iter().zip(table.row(place.row)) {
                if score != ScoreTable::UNSEEN {
                    csv.row(cells.iter().chain([sense, &score.to_string()]));
                }
            }
        }
        folder.write(&format!("scores/{}.csv", system.name), csv.into_bytes())
    })
}

fn instances(sample: &LexicalSample, places: &[Place]) -> Vec<u8> {
    let mut csv = Csv::new(["split", "word", "id", "fold", "sense", "senses", "form", "text"]);
    for place in places {
        let senses = &sample.instances[place.instance].senses;
        let [before, form, after] = sample.context(place.instance, usize::MAX);
        let text = format!("{before}[[{form}]]{after}");
        let own = [
            senses.first().cloned().unwrap_or_default(),
            serde_json::json!(senses).to_string(),
            form,
            text,
        ];
        csv.row(place.cells(sample).into_iter().chain(own));
    }
    csv.into_bytes()
}
