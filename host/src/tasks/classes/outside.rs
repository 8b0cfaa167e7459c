//! Scores classes that a person or another program made.

use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use super::board::scored;
use super::gold::{Gold, Scores};
use super::lookup::{Lookup, as_token};
use super::tree::Class;
use crate::datasets::corpus::read_gold;
use crate::datasets::key::is_sense_key;
use crate::evaluation::{Kind, Measure, Row};
use crate::input::table::{self, Table};
use crate::input::{Decoder, read_text};
use crate::store::{csv, record};

/// The record of a run's gold words with their classes, in the order in which they are left out.
pub(super) const GOLD: &str = "gold";

/// Each word of a file with its class, as they were before `classes.tsv` guarded them for spreadsheets.
pub(super) fn read_classes(file: &Path, encoding: Option<&str>) -> Result<Vec<(String, String)>> {
    let plain =
        |(word, class): &(String, String)| (csv::text_of(word).into(), csv::text_of(class).into());
    Ok(read_gold(file, &Decoder::new(encoding)?)?.iter().map(plain).collect())
}

/// Whether a file's rows have two cells, where an answer file's have a word, an id and a sense.
pub fn is_file_of_classes(file: &Path) -> bool {
    let table = read_text(file).and_then(|text| Table::of_names(&text, |_| false));
    table.is_ok_and(|table| {
        // `word id<TAB>sense` is an answer, and so is `word id a,b`.
        let is_pair = |row: &&table::Row| {
            row.width() == 2
                && row.cell(0).is_some_and(|class| !class.contains(' '))
                && !row.cell(1).is_some_and(is_sense_key)
        };
        2 * table.rows.iter().filter(is_pair).count() > table.rows.len()
    })
}

/// Scores a file of classes against a gold file, all of whose words count.
pub fn score_file(file: &Path, gold: &Path) -> Result<Scores> {
    let mut gold = read_classes(gold, None)?;
    gold.iter_mut().for_each(|(word, _)| *word = as_token(word));
    let (gold, classes) = align(file, &gold)?;
    Ok(gold.score(&classes))
}

/// A file of classes as a row for the board of the stored `run`, which must have gold classes.
pub fn row_of_file(file: &Path, run: &Path) -> Result<Row> {
    ensure!(
        run.join(record::file_name(GOLD)).exists(),
        "{} keeps no gold classes to score {} against; run the experiment again, with `gold` under `data`",
        run.display(),
        file.display()
    );
    let (gold, classes) = align(file, &record::read::<Vec<_>>(run, GOLD)?)?;
    let row = Row {
        name: file.display().to_string(),
        kind: Kind::Outside,
        is_own: true,
        classes: Some(classes.len()),
        ..Row::default()
    };
    Ok(scored(row, Measure::ClassF1, Some(gold.score(&classes)), &gold.left_out(&classes)))
}

/// Gives the gold words the first rows, and the file's other words the rest.
fn align(file: &Path, gold: &[(String, String)]) -> Result<(Gold, Vec<Class>)> {
    let lookup = Lookup::new(gold.iter().map(|(word, _)| word.as_str()), None)?;
    let entries = read_classes(file, None)?;
    let mut labels = Vec::from_iter(gold.iter().map(|(_, class)| Some(class.as_str())));
    let (mut classes, mut is_placed) = (IndexMap::<_, Class>::new(), vec![false; gold.len()]);
    for (word, class) in &entries {
        // A second spelling of a gold word is an intruder, as it would be in a run.
        let row = lookup.get(word).filter(|&row| !std::mem::replace(&mut is_placed[row], true));
        classes.entry(class).or_default().push(row.unwrap_or_else(|| {
            labels.push(None);
            labels.len() - 1
        }));
    }
    ensure!(
        is_placed.contains(&true),
        "{} has none of the gold words; each line must be a class, a tab and a word, in that order",
        file.display()
    );
    Ok((Gold::new(&labels, labels.iter().flatten().copied()), classes.into_values().collect()))
}
