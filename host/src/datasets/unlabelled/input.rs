//! Opens a file of new text, and tells plain text from a table.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::options::Options;
use super::stream::Stream;
use crate::datasets::draft::Place;
use crate::datasets::formats::columns::{Columns, Headings};
use crate::datasets::formats::delimited::{has_headings, headings, is_like_header, why_not};
use crate::datasets::formats::recognise::Format;
use crate::input::Decoder;
use crate::input::files::{cannot_read, read_rest};
use crate::input::table::{Row, Table};
use crate::input::workbook::is_workbook;

pub enum Input {
    /// Plain text in UTF-8, and its first lines.
    Stream(Stream, Vec<u8>),
    /// Plain text that had to be read whole.
    Text(String),
    /// A file of instances or documents, or each such sheet of a workbook.
    Formatted(Vec<(Place, String, Format)>),
}

/// A file's name in messages.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Opens a file or, as `-`, standard input. It also gives notes.
pub fn open(path: &Path, options: &Options, decoder: &Decoder) -> Result<(Input, Vec<String>)> {
    let name = name_of(path);
    let ending = name.trim_end_matches(".gz").rsplit('.').next().unwrap_or_default();
    let is_table = ["csv", "tsv"].contains(&&*ending.to_lowercase());
    let unheaded = format!("{name} has no column `text`; head one so, or name it with `--columns`");
    let as_plain =
        (is_table && !options.is_plain).then(|| format!("Read as plain text: {unheaded}."));

    let unreadable = || cannot_read(name.as_ref());
    let mut stream = Stream::open(path).with_context(unreadable)?;
    let start = stream.next_lines().with_context(unreadable)?;
    let is_plain = str::from_utf8(&start).is_ok_and(|start| {
        let text = start.trim_start_matches('\u{feff}');
        let format = format_of(text, &Place::of(&name), options, is_table);
        !text.contains('\0') && matches!(format, Ok(None))
    });
    // Any other encoding is told from the whole text, as the quoting of a table is.
    let can_stream = match path != "-" && path.is_file() {
        true => is_plain && Stream::open(path)?.is_utf8()?,
        false => is_plain || options.is_plain,
    };
    if can_stream {
        return Ok((Input::Stream(stream, start), Vec::from_iter(as_plain)));
    }

    let bytes = read_rest(stream.0, start).with_context(unreadable)?;
    let is_workbook = is_workbook(&bytes);
    let (mut tables, mut notes, mut refusal) = (Vec::new(), Vec::new(), None);
    for (name, text) in decoder.texts(&bytes, &name)? {
        let place = Place::of(&name);
        match format_of(&text, &place, options, is_table || is_workbook) {
            Ok(Some(format)) => tables.push((place, text, format)),
            Ok(None) if !is_workbook => return Ok((Input::Text(text), Vec::from_iter(as_plain))),
            other => {
                refusal = refusal.or(other.err());
                notes.push(format!("Passed over {name}."));
            }
        }
    }
    match refusal {
        _ if !tables.is_empty() => Ok((Input::Formatted(tables), notes)),
        Some(error) => Err(error),
        None if options.is_plain => bail!("{name} is a workbook, and no plain text"),
        None => bail!(unheaded),
    }
}

/// `None` for plain text. What `is_table` by its name or kind may have just one column.
fn format_of(
    text: &str,
    place: &Place,
    options: &Options,
    is_table: bool,
) -> Result<Option<Format>> {
    if options.is_plain {
        return Ok(None);
    }
    let is_named = !options.columns.is_empty();
    let is_header = |row: &Row| {
        let header = headings(row);
        options.columns_under(&header).is_ok_and(|columns| {
            // Prose may have the one word "text" between commas.
            let is_sure = is_named
                || is_table && (row.line == 1 || !row.is_spaced())
                || is_like_header(row, &columns);
            columns.missing(&header).is_empty() && (is_sure || columns.has_targets(&header))
        })
    };
    let lone = || Table::lone_header(text).filter(|row| (is_named || is_table) && is_header(row));
    let format = Format::of(text, place, is_header)?;
    if let Some(format) = format.or_else(|| Some(Format::Delimited { header: lone()? })) {
        return Ok(Some(format));
    }
    if is_named {
        bail!(why_not(text, place, &options.columns_under(&[])?));
    }
    for named in [&options.trained_columns, &Headings::new()] {
        let columns = Columns::new(named)?.lenient().without(&["word"]);
        if has_headings(text, &columns) {
            bail!(why_not(text, place, &columns));
        }
    }
    Ok(None)
}
