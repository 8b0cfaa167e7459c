//! Reads CSV and TSV as spreadsheets save them.

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::Corpus;
use super::table::{Columns, NAMES, Table};
use crate::data::draft::Place;
use crate::data::files::LineCounter;
use crate::data::files::numbered_lines;

const DELIMITERS: [u8; 4] = *b",\t;|";
/// How far down the header may be, below titles and blank rows.
const MAX_TITLE_LINES: usize = 30;

pub struct Header {
    line: usize,
    /// Where its line starts in the text.
    offset: usize,
    delimiter: u8,
    cells: StringRecord,
    /// For each cell, which of the known columns it is.
    roles: Vec<Option<usize>>,
}

impl Header {
    fn has(&self, role: usize) -> bool {
        self.roles.contains(&Some(role))
    }
}

fn reader(text: &str, delimiter: u8, quoting: bool) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(quoting);
    builder.from_reader(text.as_bytes())
}

/// Each of the first lines, read with each delimiter.
fn candidates(text: &str, columns: &Columns) -> Vec<Header> {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let mut headers = Vec::new();
    for (line, content) in numbered_lines(start).take(MAX_TITLE_LINES) {
        let offset = content.as_ptr().addr() - text.as_ptr().addr();
        for delimiter in DELIMITERS.into_iter().filter(|byte| content.as_bytes().contains(byte)) {
            if let Some(Ok(cells)) = reader(content, delimiter, true).records().next() {
                let roles = cells.iter().map(|cell| columns.role(cell)).collect();
                headers.push(Header { line, offset, delimiter, cells, roles });
            }
        }
    }
    headers
}

pub fn find_header(text: &str, columns: &Columns) -> Option<Header> {
    candidates(text, columns)
        .into_iter()
        .find(|header| columns.expected().all(|(role, _)| header.has(role)))
}

/// Whether the first line heads a column of text, so that this is no prose.
pub fn starts_with_heading(text: &str, columns: &Columns) -> bool {
    let heads_text =
        |header: &Header| header.roles.iter().flatten().any(|&role| NAMES[role] == "text");
    candidates(text, columns).iter().any(|header| header.line == 1 && heads_text(header))
}

/// Explains why a text has no header, by the line that comes nearest to one.
pub fn why_not(text: &str, file: &str, columns: &Columns) -> String {
    let likeness =
        |header: &Header| (header.roles.iter().flatten().count(), header.cells.len().min(3));
    let nearest = candidates(text, columns).into_iter().rev().max_by_key(likeness);
    let Some(header) = nearest.filter(|header| header.cells.len() > 1) else {
        return format!("{file} is in no known format");
    };
    let missing = columns.expected().filter(|&(role, _)| !header.has(role));
    let missing: Vec<String> = missing.map(|(_, heading)| format!("{heading:?}")).collect();
    let found = header
        .cells
        .iter()
        .take(12)
        .map(|cell| format!("{:?}", &cell[..cell.floor_char_boundary(30)]));
    format!(
        "{file}, line {}: no column is headed {}, only {}; add or change the header row, \
         or name your columns with `columns` under `data`",
        header.line,
        missing.join(" or "),
        found.collect::<Vec<_>>().join(", ")
    )
}

pub fn read(text: &str, place: &Place, header: &Header) -> Result<Corpus> {
    for (role, name) in NAMES.iter().enumerate() {
        let count = header.roles.iter().filter(|&&found| found == Some(role)).count();
        ensure!(
            count < 2,
            "{}: {count} columns are the {name}; rename all but one",
            place.at(header.line)
        );
    }
    let mut rows = records(text, header, true)?;
    if let Some(row) = rows.iter().find(|row| !row.well_quoted) {
        // Scripts write TSV with no quoting at all, so a quotation mark there is just text.
        if header.delimiter != b'\t' {
            bail!(
                "{}: a cell opens with a quotation mark but does not end with one; \
                 put the whole cell in quotation marks, and double those inside it",
                place.at(row.line)
            );
        }
        rows = records(text, header, false)?;
    }
    let mut table = Table::default();
    for Record { line, cells, .. } in rows {
        // The header comes again where files were joined.
        if cells == header.cells || cells.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        ensure!(
            cells.iter().skip(header.cells.len()).all(|cell| cell.trim().is_empty()),
            "{}: this row has {} cells, and the header {}; put a cell that holds {:?} in quotation marks",
            place.at(line),
            cells.len(),
            header.cells.len(),
            char::from(header.delimiter)
        );
        let mut row = [""; NAMES.len()];
        for (role, cell) in header.roles.iter().zip(&cells) {
            if let Some(role) = role {
                row[*role] = cell;
            }
        }
        table.push(row, place.at(line))?;
    }
    Ok(table.corpus)
}

struct Record {
    line: usize,
    cells: StringRecord,
    well_quoted: bool,
}

/// The rows below the header.
fn records(text: &str, header: &Header, quoting: bool) -> Result<Vec<Record>> {
    let mut lines = LineCounter::new(text);
    let body = &text[header.offset..];
    let mut records = Vec::new();
    for cells in reader(body, header.delimiter, quoting).records().skip(1) {
        let cells = cells.context("the table cannot be parsed")?;
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let raw = body[start..].trim_start_matches(['\r', '\n']);
        let well_quoted = is_well_quoted(raw, &cells);
        records.push(Record { line: lines.line_at(text.len() - raw.len()), cells, well_quoted });
    }
    Ok(records)
}

/// The csv crate never rejects a row: after a stray quotation mark it swallows the rows that
/// follow. So this checks that each quoted cell, quoted again, is what the file has.
fn is_well_quoted(mut raw: &str, cells: &StringRecord) -> bool {
    cells.iter().all(|cell| {
        let rest = if raw.starts_with('"') {
            let quoted = |inside: &str| {
                format!("\"{}\"{}", inside.replace('"', "\"\""), &cell[inside.len()..])
            };
            // Spaces at the end of the cell may have stood after its closing mark.
            [cell, cell.trim_end()].into_iter().find_map(|inside| raw.strip_prefix(&quoted(inside)))
        } else {
            raw.get(cell.len()..)
        };
        raw = rest.and_then(|rest| rest.get(1..)).unwrap_or_default();
        rest.is_some()
    })
}
