//! Writes a run's instances, folds and score tables as CSV, for other programs.

use anyhow::Result;
use rayon::prelude::*;

use super::{Figures, Record, outside};
use crate::runs::Staging;
use crate::runs::spreadsheet::Sheet;
use crate::wsd::{Answers, Word};

/// One instance of a word, and where its scores are.
struct Place<'a> {
    word: &'a Word,
    position: usize,
    instance: usize,
    row: usize,
    /// A test instance has none.
    fold: Option<u8>,
}

impl Place<'_> {
    fn cells(&self, record: &Record) -> [String; 4] {
        let split = if self.fold.is_some() { "train" } else { "test" };
        let id = &record.corpus.instances[self.instance].id;
        [
            split.to_owned(),
            self.word.name.clone(),
            id.clone(),
            self.fold.map_or(String::new(), |fold| fold.to_string()),
        ]
    }
}

pub fn export(figures: &Figures, record: &Record, folder: &Staging) -> Result<()> {
    let mut places = Vec::new();
    for (position, word) in record.scores.split.words.iter().enumerate() {
        let train =
            word.train.iter().zip(&word.folds).map(|(&instance, &fold)| (instance, Some(fold)));
        let test = word.test.iter().map(|&instance| (instance, None));
        let rows = train.enumerate().chain(test.enumerate());
        places.extend(rows.map(|(row, (instance, fold))| Place {
            word,
            position,
            instance,
            row,
            fold,
        }));
    }
    places.sort_by_key(|place| place.instance);
    folder.write("instances.csv", instances(record, &places))?;
    let members: Vec<_> = figures.members().zip(&record.scores.tables).collect();
    members.into_par_iter().try_for_each(|(system, opinions)| {
        let mut sheet = Sheet::new(outside::COLUMNS);
        for place in &places {
            let Some(opinion) = &opinions[place.position] else {
                continue;
            };
            let table = if place.fold.is_some() { &opinion.held_out } else { &opinion.test };
            let cells = place.cells(record);
            for (sense, &score) in place.word.senses.iter().zip(table.row(place.row)) {
                if score != Answers::UNSEEN {
                    sheet.row(cells.iter().chain([sense, &score.to_string()]));
                }
            }
        }
        folder.write(&format!("scores/{}.csv", system.name), sheet.into_bytes())
    })
}

fn instances(record: &Record, places: &[Place]) -> Vec<u8> {
    let mut sheet = Sheet::new(["split", "word", "id", "fold", "sense", "senses", "form", "text"]);
    for place in places {
        let senses = &record.corpus.instances[place.instance].senses;
        let [before, form, after] = record.corpus.context(place.instance, usize::MAX);
        let text = format!("{before}[[{form}]]{after}");
        let own = [
            senses.first().cloned().unwrap_or_default(),
            serde_json::json!(senses).to_string(),
            form,
            text,
        ];
        sheet.row(place.cells(record).into_iter().chain(own));
    }
    sheet.into_bytes()
}
