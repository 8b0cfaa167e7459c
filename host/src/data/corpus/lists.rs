//! Reads word lists and gold classes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::data::files::{LineCounter, numbered_lines};
use crate::data::read_text;

/// In order of preference: a cell may hold the later ones.
const DELIMITERS: [char; 4] = ['\t', ';', ',', ' '];

/// Words or phrases, given in the experiment or in a file with one to a line.
#[derive(Clone, Debug)]
pub enum WordList {
    File(PathBuf),
    Inline(Vec<String>),
}

impl WordList {
    pub(super) fn read(&self) -> Result<Vec<String>> {
        let mut entries = match self {
            Self::Inline(entries) => entries.clone(),
            Self::File(path) => {
                numbered_lines(&read_text(path)?).map(|(_, line)| line.trim().to_owned()).collect()
            }
        };
        entries.retain(|entry| !entry.is_empty());
        Ok(entries)
    }
}

/// Reads rows of a class and a word, and gives (word, class). A header may set another order.
pub fn read_gold(path: &Path) -> Result<Vec<(String, String)>> {
    let (text, file) = (read_text(path)?, path.display());
    let mut rows =
        rows(&text).with_context(|| format!("cannot read the gold classes in {file}"))?;
    let column = |cells: &[String], name: &str| {
        cells.iter().position(|cell| cell.eq_ignore_ascii_case(name))
    };
    let header = rows
        .iter()
        .enumerate()
        .find_map(|(at, (_, cells))| Some((at, column(cells, "class")?, column(cells, "word")?)));
    let (class_at, word_at) = header.map_or((0, 1), |(_, class, word)| (class, word));
    rows.drain(..header.map_or(0, |(at, ..)| at + 1));
    // `Fruit` and `fruit` are one class, under the spelling that comes first.
    let mut spellings = FxHashMap::default();
    for class in rows.iter_mut().filter_map(|(_, cells)| cells.get_mut(class_at)) {
        let folded = class.nfkc().collect::<String>().to_lowercase();
        *class = spellings.entry(folded).or_insert(class.clone()).clone();
    }
    let mut entries = Vec::new();
    for (line, cells) in &rows {
        let cell = |at: usize| cells.get(at).filter(|cell| !cell.is_empty());
        let spills = header.is_none() && cells.iter().skip(2).any(|cell| !cell.is_empty());
        match (cell(class_at), cell(word_at)) {
            (Some(class), Some(word)) if !spills => entries.push((line, class, word)),
            _ => bail!(
                "{file}, line {line}: expected a class, a tab and a word, with one word to a line, or a header that names the `class` and `word` columns"
            ),
        }
    }
    ensure!(
        !entries.is_empty(),
        "{file} holds no gold classes; each line must be a class, a tab and a word"
    );
    let classes = entries.iter().map(|entry| entry.1).collect::<FxHashSet<_>>().len();
    let words = entries.iter().map(|entry| entry.2).collect::<FxHashSet<_>>().len();
    ensure!(
        classes <= words,
        "{file} has {classes} classes and only {words} words, so its columns look swapped; put the class first and the word second"
    );
    let (mut first_seen, mut gold) = (FxHashMap::default(), Vec::new());
    for (line, class, word) in entries {
        let (first_line, first_class) = *first_seen.entry(word).or_insert((line, class));
        ensure!(
            first_class == class,
            "{file}, line {line}: {word:?} is already in the class {first_class:?}, on line {first_line}; keep each word in one class"
        );
        if first_line == line {
            gold.push((word.clone(), class.clone()));
        }
    }
    Ok(gold)
}

/// The rows that are not blank, with their line numbers.
pub fn rows(text: &str) -> Result<Vec<(usize, Vec<String>)>> {
    let lines = || numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
    let parts_most_lines = |delimiter: &char| {
        2 * lines().filter(|(_, line)| line.contains(*delimiter)).count() >= lines().count()
    };
    let delimiter = DELIMITERS.into_iter().find(parts_most_lines).unwrap_or('\t');
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter as u8);
    let (mut rows, mut counter) = (Vec::new(), LineCounter::new(text));
    for record in builder.from_reader(text.as_bytes()).records() {
        let record = record?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line =
            counter.line_at(text.len() - text[start..].trim_start_matches(['\r', '\n']).len());
        // The csv crate lets a stray quotation mark swallow the rows that follow.
        ensure!(
            !record.as_slice().contains(['\r', '\n']),
            "line {line} opens a quotation mark and does not close it"
        );
        if !record.as_slice().is_empty() {
            rows.push((line, record.iter().map(str::to_owned).collect()));
        }
    }
    Ok(rows)
}
