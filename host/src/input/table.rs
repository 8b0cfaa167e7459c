//! Reads CSV and TSV as spreadsheets and scripts save them. Every table is read here, since
//! a [workbook](super::workbook) is first turned into TSV.

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use rustc_hash::FxHashSet;

use super::lines::{LineCounter, filled_lines, numbered_lines};

/// In order of preference: a cell may hold the later ones.
const DELIMITERS: [u8; 4] = *b"\t;,|";
/// How far down the header may be, below titles and blank rows.
const MAX_TITLE_LINES: usize = 30;

/// The rows that are not blank. Its errors start with a line's number, for the caller to add the file.
pub struct Table {
    pub header: Option<Row>,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// How many rows below the header it is. As in pandas, an empty line is no row.
    pub number: usize,
    cells: StringRecord,
    /// Where it starts in the text.
    offset: usize,
    delimiter: u8,
    /// Whether every cell is in quotation marks.
    pub is_quoted: bool,
}

impl Row {
    /// The cells, without the space around them.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(trim)
    }

    /// A cell, unless it is blank or the row ends before it.
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(trim).filter(|cell| !cell.is_empty())
    }

    /// A cell as the file has it, which is what offsets count in.
    pub fn untrimmed(&self, column: usize) -> Option<&str> {
        self.cells.get(column)
    }

    /// Whether a cell is `heading`, in any letter case.
    pub fn has(&self, heading: &str) -> bool {
        self.cells().any(|cell| cell.eq_ignore_ascii_case(heading))
    }

    /// The one column under `heading`.
    pub fn column(&self, heading: &str) -> Result<Option<usize>> {
        let mut found =
            self.cells().enumerate().filter(|(_, cell)| cell.eq_ignore_ascii_case(heading));
        let (first, line) = (found.next(), self.line);
        ensure!(found.next().is_none(), "line {line}: two columns are `{heading}`; rename one");
        Ok(first.map(|(column, _)| column))
    }

    /// The number of cells, up to the last that is filled.
    pub fn width(&self) -> usize {
        (0..self.cells.len())
            .rfind(|&column| self.cell(column).is_some())
            .map_or(0, |last| last + 1)
    }

    /// Whether a space follows a delimiter, as it does a comma in prose.
    pub fn is_spaced(&self) -> bool {
        self.cells.iter().skip(1).any(|cell| cell.starts_with(' '))
    }
}

pub fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

impl Table {
    /// Each line that could be the header, read with each delimiter that it has.
    pub fn possible_headers(text: &str) -> Vec<Row> {
        first_rows(text, &DELIMITERS)
    }

    /// The first line, as the header of a table that has one column.
    pub fn lone_header(text: &str) -> Option<Row> {
        row_of(numbered_lines(text).next()?.1, (1, 0), b'\t')
    }

    /// Reads a table of running text, under one of its [possible headers](Self::possible_headers).
    pub fn of_text(text: &str, header: Row) -> Result<Self> {
        let read = |text: &str, quoting| {
            records(text, header.offset, header.delimiter, quoting, Cells::Text)
        };
        let rows = match read(text, true) {
            // Scripts write TSV with no quoting at all, so a quotation mark there is just text.
            Err(_) if header.delimiter == b'\t' && !header.is_quoted => read(text, false),
            // R's `write.table` puts a backslash before a quotation mark, where others double it.
            Err(error) if header.is_quoted => {
                read(&text.replace("\\\"", "\"\""), true).or(Err(error))
            }
            rows => rows,
        };
        Self::under(header, rows?)
    }

    /// Reads a table of names and numbers. It may lack a header, and spaces may part its cells.
    pub fn of_names(text: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self> {
        let parts_most_lines = |delimiter: &u8| {
            let parted = filled_lines(text).filter(|(_, line)| line.as_bytes().contains(delimiter));
            2 * parted.count() >= filled_lines(text).count()
        };
        let delimiter = DELIMITERS.into_iter().chain(*b" ").find(parts_most_lines).unwrap_or(b'\t');
        let headers = first_rows(text, &[&[delimiter], &DELIMITERS[..]].concat());
        match headers.into_iter().find(is_header) {
            Some(header) => {
                let rows = records(text, header.offset, header.delimiter, true, Cells::Names)?;
                Self::under(header, rows)
            }
            None => {
                Ok(Self { header: None, rows: records(text, 0, delimiter, true, Cells::OneLine)? })
            }
        }
    }

    /// Reads the column under one of `headings`, or else a file with one entry to a line.
    pub fn list(text: &str, headings: &[&str]) -> Result<Vec<String>> {
        let heading = |row: &Row| headings.iter().find(|heading| row.has(heading));
        let is_header = |row: &Row| !row.is_spaced() && heading(row).is_some();
        let (rows, column) = match Self::possible_headers(text).into_iter().find(is_header) {
            Some(header) => {
                let column = heading(&header).map_or(Ok(None), |name| header.column(name))?;
                (Self::of_text(text, header)?.rows, column.unwrap_or(0))
            }
            None => {
                // A spreadsheet may add blank columns. Any other delimiter is part of its entry.
                let ends_all_lines = |&delimiter: &u8| {
                    filled_lines(text).all(|(_, line)| line.ends_with(char::from(delimiter)))
                };
                let delimiter = DELIMITERS.into_iter().find(ends_all_lines).unwrap_or(b'\0');
                let read = |quoting| records(text, 0, delimiter, quoting, Cells::OneLine);
                (read(true).or_else(|_| read(false))?, 0)
            }
        };
        Ok(rows.iter().filter_map(|row| row.cell(column)).map(str::to_owned).collect())
    }

    fn under(header: Row, mut rows: Vec<Row>) -> Result<Self> {
        // The header comes again where files were joined.
        rows.retain(|row| !row.cells().eq(header.cells()));
        let width = header.cells.len();
        let wide = Vec::from_iter(rows.iter().filter(|row| row.width() > width));
        if let [row, others @ ..] = &wide[..] {
            let lines = Vec::from_iter(others.iter().take(9).map(|row| row.line.to_string()));
            let others = match others.len() {
                0 => String::new(),
                count => format!(" ({count} more have too many, from line {})", lines.join(", ")),
            };
            bail!(
                "line {}: this row has {} cells, and the header {width}{others}; \
                 put a cell that holds {:?} in quotation marks",
                row.line,
                row.cells.len(),
                char::from(header.delimiter)
            );
        }
        Ok(Self { header: Some(header), rows })
    }
}

/// What cells hold, which tells a line break in one from a quotation mark that was left open.
#[derive(Clone, Copy, PartialEq)]
enum Cells {
    Text,
    Names,
    OneLine,
}

fn reader(text: &str, delimiter: u8, quoting: bool) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(quoting);
    builder.from_reader(text.as_bytes())
}

fn first_rows(text: &str, delimiters: &[u8]) -> Vec<Row> {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let mut rows = Vec::new();
    for (line, content) in numbered_lines(start).take(MAX_TITLE_LINES) {
        let offset = content.as_ptr().addr() - text.as_ptr().addr();
        let found = delimiters.iter().filter(|byte| content.as_bytes().contains(byte));
        rows.extend(found.filter_map(|&delimiter| row_of(content, (line, offset), delimiter)));
    }
    rows
}

fn row_of(content: &str, (line, offset): (usize, usize), delimiter: u8) -> Option<Row> {
    let cells = reader(content, delimiter, true).records().next()?.ok()?;
    let is_quoted = quoted_cells(content, &cells).is_some_and(|quoted| all(&quoted));
    Some(Row { line, number: 0, cells, offset, delimiter, is_quoted })
}

fn all(flags: &[bool]) -> bool {
    !flags.contains(&false)
}

/// The rows from `start` on.
fn records(
    text: &str,
    start: usize,
    delimiter: u8,
    quoting: bool,
    kind: Cells,
) -> Result<Vec<Row>> {
    let (mut lines, mut rows) = (LineCounter::new(text), Vec::<Row>::new());
    for (number, cells) in reader(&text[start..], delimiter, quoting).records().enumerate() {
        let mut cells = cells?;
        let position = start + cells.position().map_or(0, |position| position.byte() as usize);
        let raw = text[position..].trim_start_matches(['\r', '\n']);
        let offset = text.len() - raw.len();
        let line = lines.line_at(offset);
        let quoted =
            if quoting { quoted_cells(raw, &cells) } else { Some(vec![false; cells.len()]) };
        let Some(quoted) = quoted else {
            bail!(
                "line {line}: a cell opens with a quotation mark but does not end with one; \
                 put the whole cell in quotation marks, and double those inside it"
            );
        };
        // R quotes all text, the header included, and writes a missing value as a bare NA.
        if rows.first().is_some_and(|first| first.is_quoted) && !all(&quoted) {
            let known =
                |(cell, quoted): (_, &bool)| if cell == "NA" && !quoted { "" } else { cell };
            cells = cells.iter().zip(&quoted).map(known).collect();
        }
        let row = Row { line, number, cells, offset, delimiter, is_quoted: all(&quoted) };
        rows.extend((row.width() > 0).then_some(row));
    }
    if let Some(row) = merged_rows(text, &rows, kind) {
        bail!(
            "line {}: a quotation mark opens here and takes in the rows below; \
             put the whole cell in quotation marks, and double those inside it",
            row.line
        );
    }
    Ok(rows)
}

/// Which cells are quoted. The csv crate never rejects a row, so this also checks that each
/// quoted cell, quoted again, is what the file has.
fn quoted_cells(mut raw: &str, cells: &StringRecord) -> Option<Vec<bool>> {
    let is_quoted = |cell: &str| {
        let is_quoted = raw.starts_with('"');
        let rest = if is_quoted {
            let quoted = |inside: &str| {
                format!("\"{}\"{}", inside.replace('"', "\"\""), &cell[inside.len()..])
            };
            // Spaces at the end of the cell may have stood after its closing mark.
            [cell, cell.trim_end()].into_iter().find_map(|inside| raw.strip_prefix(&quoted(inside)))
        } else {
            raw.get(cell.len()..)
        };
        raw = rest?.get(1..).unwrap_or_default();
        Some(is_quoted)
    };
    cells.iter().map(is_quoted).collect()
}

/// The first row whose lines are rows themselves, joined by two stray quotation marks.
fn merged_rows<'a>(text: &str, rows: &'a [Row], kind: Cells) -> Option<&'a Row> {
    let has_breaks =
        |row: &&Row| memchr::memchr2(b'\n', b'\r', row.cells.as_slice().as_bytes()).is_some();
    let first = rows.iter().find(has_breaks)?;
    if kind == Cells::OneLine {
        return Some(first);
    }
    let width = rows[0].cells.len();
    let known: FxHashSet<(usize, &str)> =
        rows.iter().flat_map(|row| row.cells.iter().enumerate()).collect();
    rows.iter().filter(has_breaks).find(|row| {
        let count = numbered_lines(&[row.cells.as_slice(), "."].concat()).count();
        let (mut full, mut familiar) = (0, 0);
        for (_, line) in numbered_lines(&text[row.offset..]).take(count) {
            let cells = line.split(char::from(row.delimiter)).map(|cell| cell.trim_matches('"'));
            // In prose, a space follows a comma.
            let cells = cells
                .enumerate()
                .filter(|(_, cell)| kind == Cells::Names || !cell.starts_with(' '));
            let filled = Vec::from_iter(cells.clone().filter(|(_, cell)| !cell.is_empty()));
            if cells.count() >= width && filled.len() > 1 {
                full += 1;
                familiar += usize::from(
                    kind == Cells::Names || filled.iter().any(|cell| known.contains(cell)),
                );
            }
        }
        // A real cell of several lines leaves one of them looking like a row.
        familiar > 1 || (full == count && count > 3)
    })
}
