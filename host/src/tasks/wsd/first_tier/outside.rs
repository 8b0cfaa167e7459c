//! Reads another program's score table, in the layout that `sensemble export` writes.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::score_table::{Opinion, ScoreTable};
use crate::input::read_text;
use crate::input::table::{Row, Table};
use crate::store::csv::text_of;
use crate::tasks::wsd::data::{LexicalSample, Split};

pub const COLUMNS: [&str; 6] = ["split", "word", "id", "fold", "sense", "score"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Train,
    Test,
}

#[derive(Deserialize)]
struct Line<'a> {
    split: Part,
    word: &'a str,
    id: &'a str,
    /// pandas writes a column that has blanks as decimals.
    fold: Option<f32>,
    sense: &'a str,
    score: f32,
}

/// The system's tables for each of the split's words. It must score every instance.
pub fn read(path: &Path, sample: &LexicalSample, split: &Split) -> Result<Vec<Option<Opinion>>> {
    let mut places = FxHashMap::default();
    let mut tables: Vec<[Vec<f32>; 2]> = Vec::new();
    for (position, lexelt) in split.lexelts.iter().enumerate() {
        for (part, instances) in [(Part::Train, &lexelt.train), (Part::Test, &lexelt.test)] {
            for (row, &index) in instances.iter().enumerate() {
                let id = sample.instances[index].id.as_str();
                places.insert((part, lexelt.name.as_str(), id), (position, row));
            }
        }
        let blank = |rows: usize| vec![ScoreTable::UNSEEN; rows * lexelt.senses.len()];
        tables.push([blank(lexelt.train.len()), blank(lexelt.test.len())]);
    }

    let add = |line: Line| -> Result<()> {
        let (name, id, sense) = (text_of(line.word), text_of(line.id), text_of(line.sense));
        if split.excluded.binary_search_by_key(&name, |lexelt| &lexelt.name).is_ok() {
            return Ok(());
        }
        let &(position, row) = places
            .get(&(line.split, name, id))
            .with_context(|| format!("{name} has no instance {id:?} in that split"))?;
        let lexelt = &split.lexelts[position];
        let column = lexelt.senses.binary_search_by_key(&sense, String::as_str).ok();
        let column = column
            .with_context(|| format!("{name} has no sense {sense:?} in its training data"))?;
        ensure!(
            line.score.is_finite(),
            "the score {} is not finite; leave out a sense that has none",
            line.score
        );
        if let (Part::Train, Some(fold)) = (line.split, line.fold) {
            let own = lexelt.folds[row].index();
            ensure!(
                fold == own as f32,
                "{id} is in fold {own} in this run, not {fold}; use the same data and `seed` as the export"
            );
        }
        let cell = &mut tables[position][line.split as usize][row * lexelt.senses.len() + column];
        ensure!(
            std::mem::replace(cell, line.score) == ScoreTable::UNSEEN,
            "{id} already has a score for {sense:?}"
        );
        Ok(())
    };
    for_each_line(path, add)?;

    let mut opinions = Vec::new();
    for (lexelt, parts) in split.lexelts.iter().zip(tables) {
        let [held_out, test] =
            parts.map(|scores| ScoreTable::from_scores(scores, lexelt.senses.len()));
        for (part, instances, table) in
            [("training", &lexelt.train, &held_out), ("test", &lexelt.test, &test)]
        {
            if let Some(row) = (0..table.rows())
                .find(|&row| table.row(row).iter().all(|&score| score == ScoreTable::UNSEEN))
            {
                let id = &sample.instances[instances[row]].id;
                bail!(
                    "{}: the {part} instance {id:?} of {} has no score; every instance needs one",
                    path.display(),
                    lexelt.name
                );
            }
        }
        opinions.push(Some(Opinion { held_out, test }));
    }
    Ok(opinions)
}

fn for_each_line(path: &Path, mut visit: impl FnMut(Line) -> Result<()>) -> Result<()> {
    let file = path.display();
    let table = Table::of_names(&read_text(path)?, |row| row.has(COLUMNS[0]));
    let Table { header, rows } = table.map_err(|error| anyhow!("{file}, {error}"))?;
    let number = header.as_ref().map_or(1, |header| header.line);
    let header: StringRecord = header.iter().flat_map(Row::cells).map(str::to_lowercase).collect();
    let is_missing = |name: &&str| *name != "fold" && !header.iter().any(|cell| cell == *name);
    if let Some(missing) = COLUMNS.into_iter().find(is_missing) {
        let expected = COLUMNS.join(",");
        bail!(
            "{file}, line {number}: there is no column `{missing}`; expected the header {expected}"
        );
    }
    for row in rows {
        let cells = (0..header.len()).map(|column| row.cell(column).unwrap_or_default());
        let (number, row) = (row.line, StringRecord::from_iter(cells));
        let line = row.deserialize(Some(&header)).map_err(|_| {
            anyhow!("`split` must be train or test, `score` a number such as -1.5, and `fold` a number or blank")
        });
        line.and_then(&mut visit).with_context(|| format!("{file}, line {number}"))?;
    }
    Ok(())
}
