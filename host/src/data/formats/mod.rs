//! Recognises a file's format by its content, and hands it to that format's reader.

mod archive;
mod coarsewsd;
mod delimited;
mod json_lines;
mod markup;
mod senseval;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::draft::{Draft, Place};
use super::files::{cannot_read, decode, read_bytes};
use super::instances::Instance;
use table::Columns;

pub(super) use coarsewsd::has_test_split;

const FORMATS: &str = "sensemble reads SENSEVAL lexical-sample XML (also in a zip), tables with the \
    columns word, sense and text (CSV, TSV or JSON Lines), and CoarseWSD-20 folders";

/// What a reader found.
#[derive(Default)]
pub(super) struct Corpus {
    pub drafts: Vec<Draft>,
    /// The language as the file names it.
    pub language: Option<String>,
    pub notes: Vec<String>,
    pub files: Vec<PathBuf>,
}

/// Which half to read of a folder that holds both.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    Train,
    Test,
}

/// Reads at least one instance from a file or folder.
pub(super) fn read(
    path: &Path,
    split: Split,
    columns: &BTreeMap<String, String>,
) -> Result<Corpus> {
    let file = path.display().to_string();
    if path.is_dir() {
        return checked(coarsewsd::read(path, split)?, &file);
    }
    let bytes = read_bytes(path)?;
    let mut corpus = if archive::is_zip(&bytes) {
        checked(archive::read(&bytes, &file)?, &file)?
    } else {
        let text = decode(&bytes).with_context(|| cannot_read(path))?;
        drop(bytes);
        match parse(&text, &file, columns)? {
            Some(corpus) => corpus,
            None if text.trim().is_empty() => bail!("{file} is empty; {FORMATS}"),
            None => {
                bail!("{}; {FORMATS}", delimited::why_not(&text, &file, &Columns::new(columns)?))
            }
        }
    };
    corpus.files.push(path.to_owned());
    Ok(corpus)
}

/// Reads at least one instance from a text, or `None` if it is in no known format.
pub(super) fn parse(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
) -> Result<Option<Corpus>> {
    let columns = Columns::new(columns)?;
    let place = Place { file: file.into(), line: 1 };
    let corpus = if json_lines::is_json(text) {
        json_lines::read(text, &place, &columns)?
    } else if let Some(header) = delimited::find_header(text, &columns) {
        delimited::read(text, &place, &header)?
    } else if senseval::is_xml(text) {
        senseval::read(text, &place)?
    } else if text.lines().take(3).any(json_lines::is_json) {
        bail!(
            "{place}: JSON Lines has no titles or comments; delete what is above the first object"
        );
    } else {
        return Ok(None);
    };
    checked(corpus, file).map(Some)
}

/// Like [`parse`], for new instances of a run whose training data had these `columns`. They may
/// have fewer of those columns, or the usual headings.
pub(super) fn parse_unlabelled(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
) -> Result<Option<Corpus>> {
    let mut required = columns.clone();
    required.retain(|name, _| table::NAMES[..table::REQUIRED].contains(&name.as_str()));
    let mut tries = vec![columns.clone(), required, BTreeMap::new()];
    tries.dedup();
    for columns in &tries {
        if let Some(corpus) = parse(text, file, columns)? {
            return Ok(Some(corpus));
        }
    }
    for columns in &tries {
        let columns = Columns::new(columns)?;
        ensure!(
            !delimited::starts_with_heading(text, &columns),
            delimited::why_not(text, file, &columns)
        );
    }
    Ok(None)
}

/// The instances of a file without their text, or `None` if it is in no known format.
pub(super) fn labels(text: &str, file: &str) -> Result<Option<Vec<Instance>>> {
    let corpus = parse(text, file, &BTreeMap::new())?;
    Ok(corpus.map(|corpus| corpus.drafts.into_iter().map(|draft| draft.instance).collect()))
}

fn checked(corpus: Corpus, file: &str) -> Result<Corpus> {
    ensure!(!corpus.drafts.is_empty(), "{file} holds no instances; {FORMATS}");
    let mut seen = FxHashMap::default();
    for draft in &corpus.drafts {
        if let Some(first) = seen.insert(&draft.instance.id, &draft.place) {
            bail!(
                "{}: this id occurs twice, first at {first}; give each instance its own",
                draft.describe()
            );
        }
    }
    Ok(corpus)
}
