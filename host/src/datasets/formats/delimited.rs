//! Finds the header of CSV or TSV, and reads the rows under it.

use anyhow::{Result, anyhow};

use super::columns::Columns;
use super::records::{Cells, Record, Records};
use crate::datasets::draft::Place;
use crate::input::table::{Row, Table};

/// What other tools call the columns of a table of instances.
const OTHER_HEADINGS: [&str; 8] =
    ["lemma", "lexelt", "target", "label", "sentence", "context", "example", "content"];

pub fn headings(header: &Row) -> Vec<String> {
    header.cells().map(str::to_owned).collect()
}

/// Whether a text has headings, right or wrong, and so is no prose.
pub fn has_headings(text: &str, columns: &Columns) -> bool {
    Table::possible_headers(text).iter().any(|row| is_like_header(row, columns))
}

/// Whether a text has a header with a column of contexts, as notes and lists of senses do not.
pub fn has_context(text: &str, columns: &Columns) -> bool {
    let usual = ["text", "tokens", "left"].map(|name| columns.heading(name));
    let has = |row: &Row| usual.iter().chain(&["sentence", "context"]).any(|name| row.has(name));
    Table::possible_headers(text).iter().any(|row| is_like_header(row, columns) && has(row))
}

pub fn is_like_header(row: &Row, columns: &Columns) -> bool {
    let is_heading =
        |cell: &&str| columns.is_heading(cell) || OTHER_HEADINGS.contains(&&*cell.to_lowercase());
    // "Word, as they say, gets around" is prose, and so is a list further down.
    let is_terse = !row.is_spaced() && row.cells().all(|cell| cell.split(' ').count() < 3);
    match (row.line, row.cells().filter(is_heading).count()) {
        (_, 0) => false,
        _ if row.width() < 2 => false,
        (1, count) => !row.is_spaced() || 2 * count > row.width(),
        (_, count) => is_terse && count > 1,
    }
}

/// Explains why a text has no header, by the line that comes nearest to one.
pub fn why_not(text: &str, place: &Place, columns: &Columns) -> String {
    let likeness = |row: &Row| {
        (row.cells().filter(|cell| columns.is_heading(cell)).count(), row.width().min(3))
    };
    let nearest = Table::possible_headers(text).into_iter().rev().max_by_key(likeness);
    match nearest.filter(|header| header.width() > 1) {
        Some(header) => lacking(&place.at(header.line), &headings(&header), columns),
        None => format!("{} is in no known format", place.file),
    }
}

/// Says which columns a header lacks.
pub fn lacking(place: &Place, header: &[String], columns: &Columns) -> String {
    let quoted = |cell: &str| format!("{:?}", &cell[..cell.floor_char_boundary(30)]);
    let found = header.iter().filter(|cell| !cell.is_empty()).take(12);
    format!(
        "{place}: no column is headed {}, only {}; add or change the header row, \
         or name your columns with `columns` under `data` (for `predict`, `--columns`)",
        Vec::from_iter(columns.missing(header).into_iter().map(quoted)).join(" or "),
        Vec::from_iter(found.map(|cell| quoted(cell))).join(", ")
    )
}

pub fn read(text: &str, place: &Place, header: Row) -> Result<Records<'static>> {
    let (place, marks_missing) = (place.at(header.line), header.is_quoted);
    let headings = headings(&header);
    let table = Table::of_text(text, header).map_err(|error| anyhow!("{}, {error}", place.file))?;
    let record =
        |row: Row| Record { place: place.at(row.line), number: row.number, cells: Cells::Row(row) };
    let rows = table.rows.into_iter().map(record).collect();
    Ok(Records { place, header: headings, rows, marks_missing })
}
