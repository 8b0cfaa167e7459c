//! Recognises a file's format by its content, and hands it to that format's reader.

mod archive;
mod coarsewsd;
mod columns;
mod contents;
mod delimited;
mod json_lines;
mod labels;
mod markup;
mod pieces;
mod rows;
mod senseval;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::draft::Place;
use crate::input::files::{Decoder, read_bytes};
use columns::{Columns, NAMES, REQUIRED};
use contents::FORMATS;

pub(super) use coarsewsd::has_test_split;
pub(super) use contents::Contents;
pub use pieces::Piece;

/// Reads at least one instance from a file, or from the `split` of a folder that has two.
pub(super) fn read(
    path: &Path,
    split: &str,
    columns: &BTreeMap<String, String>,
    decoder: &Decoder,
) -> Result<Contents> {
    let file = path.display().to_string();
    if path.is_dir() {
        return checked(coarsewsd::read(path, split, decoder)?, &file);
    }
    let bytes = read_bytes(path)?;
    let mut contents = if archive::is_zip(&bytes) {
        checked(archive::read(&bytes, &file, decoder)?, &file)?
    } else {
        let text = decoder.decode(&bytes, &file)?;
        drop(bytes);
        match parse(&text, &file, columns)? {
            Some(contents) => contents,
            None if text.trim().is_empty() => bail!("{file} is empty; {FORMATS}"),
            None => {
                bail!("{}; {FORMATS}", delimited::why_not(&text, &file, &Columns::new(columns)?))
            }
        }
    };
    contents.files.push(path.to_owned());
    Ok(contents)
}

/// Reads at least one instance from a text, or `None` if it is in no known format.
pub(super) fn parse(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
) -> Result<Option<Contents>> {
    let columns = Columns::new(columns)?;
    let place = Place { file: file.into(), line: 1 };
    let contents = if json_lines::is_json(text) {
        json_lines::read(text, &place, &columns)?
    } else if let Some(header) = delimited::find_header(text, &columns) {
        delimited::read(text, &place, header, &columns)?
    } else if senseval::is_xml(text) {
        senseval::read(text, &place)?
    } else if text.lines().take(3).any(json_lines::is_json) {
        bail!(
            "{place}: JSON Lines has no titles or comments; delete what is above the first object"
        );
    } else {
        return Ok(None);
    };
    checked(contents, file).map(Some)
}

/// Like [`parse`], for new instances of a run whose training data had these `columns`. They may
/// have fewer of those columns, or the usual headings.
pub(super) fn parse_unlabelled(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
) -> Result<Option<Contents>> {
    let mut required = columns.clone();
    required.retain(|name, _| NAMES[..REQUIRED].contains(&name.as_str()));
    let mut tries = vec![columns.clone(), required, BTreeMap::new()];
    tries.dedup();
    for columns in &tries {
        if let Some(contents) = parse(text, file, columns)? {
            return Ok(Some(contents));
        }
    }
    for columns in &tries {
        let columns = Columns::new(columns)?;
        ensure!(!delimited::has_headings(text, &columns), delimited::why_not(text, file, &columns));
    }
    Ok(None)
}

fn checked(contents: Contents, file: &str) -> Result<Contents> {
    ensure!(!contents.drafts.is_empty(), "{file} holds no instances; {FORMATS}");
    let mut seen = FxHashMap::default();
    for draft in &contents.drafts {
        if let Some(first) = seen.insert(&draft.instance.id, &draft.place) {
            bail!(
                "{}: this id occurs twice, first at {first}; give each instance its own",
                draft.describe()
            );
        }
    }
    Ok(contents)
}
