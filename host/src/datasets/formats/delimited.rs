//! Reads instances from CSV and TSV.

use anyhow::{Result, anyhow, ensure};

use super::columns::{Columns, NAMES};
use super::contents::Contents;
use super::labels;
use super::rows::{Cells, Rows, marked};
use crate::datasets::draft::Place;
use crate::input::table::{Row, Table};

/// What other tools call the columns of a table of instances.
const OTHER_HEADINGS: [&str; 8] =
    ["lemma", "lexelt", "target", "label", "sentence", "context", "example", "content"];

fn roles(header: &Row, columns: &Columns) -> Vec<Option<usize>> {
    header.cells().map(|cell| columns.role(cell)).collect()
}

/// The headings that a row lacks, if it is to be the header.
fn missing<'a>(header: &Row, columns: &'a Columns) -> Vec<&'a str> {
    let roles = roles(header, columns);
    let missing = columns.expected().filter(|&(role, _)| !roles.contains(&Some(role)));
    missing.map(|(_, heading)| heading).collect()
}

pub fn find_header(text: &str, columns: &Columns) -> Option<Row> {
    Table::possible_headers(text).into_iter().find(|header| missing(header, columns).is_empty())
}

/// Whether a text has headings, right or wrong, and so is no prose.
pub fn has_headings(text: &str, columns: &Columns) -> bool {
    let is_heading = |cell: &&str| {
        columns.role(cell).is_some() || OTHER_HEADINGS.contains(&&*cell.to_lowercase())
    };
    Table::possible_headers(text).iter().any(|row| {
        // "Word, as they say, gets around" is prose, and so is a list further down.
        let is_terse = !row.is_spaced() && row.cells().all(|cell| cell.split(' ').count() < 3);
        match (row.line, row.cells().filter(is_heading).count()) {
            (_, 0) => false,
            _ if row.width() < 2 => false,
            (1, count) => !row.is_spaced() || 2 * count > row.width(),
            (_, count) => is_terse && count > 1,
        }
    })
}

/// Explains why a text has no header, by the line that comes nearest to one.
pub fn why_not(text: &str, file: &str, columns: &Columns) -> String {
    let likeness = |row: &Row| (roles(row, columns).iter().flatten().count(), row.width().min(3));
    let nearest = Table::possible_headers(text).into_iter().rev().max_by_key(likeness);
    let Some(header) = nearest.filter(|header| header.width() > 1) else {
        return format!("{file} is in no known format");
    };
    let quoted = |cell: &str| format!("{:?}", &cell[..cell.floor_char_boundary(30)]);
    format!(
        "{file}, line {}: no column is headed {}, only {}; add or change the header row, \
         or name your columns with `columns` under `data`",
        header.line,
        Vec::from_iter(missing(&header, columns).into_iter().map(quoted)).join(" or "),
        Vec::from_iter(header.cells().take(12).map(quoted)).join(", ")
    )
}

pub fn read(text: &str, place: &Place, header: Row, columns: &Columns) -> Result<Contents> {
    let roles = roles(&header, columns);
    for (role, name) in NAMES.iter().enumerate() {
        let count = roles.iter().filter(|&&found| found == Some(role)).count();
        ensure!(
            count < 2,
            "{}: {count} columns are the {name}; rename all but one",
            place.at(header.line)
        );
    }
    let at: [_; NAMES.len()] =
        std::array::from_fn(|role| roles.iter().position(|&found| found == Some(role)));
    let marks_missing = header.is_quoted;
    let table = Table::of_text(text, header).map_err(|error| anyhow!("{}, {error}", place.file))?;
    let mut rows = Rows::default();
    for row in &table.rows {
        let [word, text, senses, id, form, group] =
            at.map(|column| column.and_then(|column| row.cell(column)).unwrap_or_default());
        let senses = labels::parse(senses, marks_missing);
        rows.push(Cells { word, id, form, group }, senses, marked(text), place.at(row.line))?;
    }
    rows.finish()
}
