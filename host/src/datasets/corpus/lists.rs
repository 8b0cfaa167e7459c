//! Reads word lists and gold classes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::input::Decoder;
use crate::input::table::{Row, Table};

/// Headings for the column that holds a list, in a table of several.
const LIST_HEADINGS: [&str; 3] = ["word", "candidate", "phrase"];

/// Words or phrases, given in the experiment or in a file with one to a line.
pub enum WordList {
    File(PathBuf),
    Inline(Vec<String>),
}

impl WordList {
    pub(super) fn read(&self, decoder: &Decoder) -> Result<Vec<String>> {
        match self {
            Self::Inline(entries) => {
                Ok(entries.iter().filter(|entry| !entry.is_empty()).cloned().collect())
            }
            Self::File(path) => Table::list(&decoder.read(path)?, &LIST_HEADINGS)
                .map_err(|error| anyhow!("{}, {error}", path.display())),
        }
    }
}

/// Reads rows of a class and a word, and gives (word, class). A header may set another order.
pub fn read_gold(path: &Path, decoder: &Decoder) -> Result<Vec<(String, String)>> {
    let (text, file) = (decoder.read(path)?, path.display());
    let in_file = |error| anyhow!("{file}, {error}");
    let is_header = |row: &Row| row.has("class") && row.has("word");
    let Table { header, rows } = Table::of_names(&text, is_header).map_err(in_file)?;
    let column = |name| header.as_ref().map_or(Ok(None), |row| row.column(name)).map_err(in_file);
    let (class_at, word_at) = (column("class")?.unwrap_or(0), column("word")?.unwrap_or(1));
    let (mut spellings, mut entries) = (FxHashMap::default(), Vec::new());
    for row in &rows {
        let spills = header.is_none() && row.width() > 2;
        let (Some(class), Some(word), false) = (row.cell(class_at), row.cell(word_at), spills)
        else {
            bail!(
                "{file}, line {}: expected a class, a tab and a word, with one word to a line, \
                 or a header that names the `class` and `word` columns",
                row.line
            );
        };
        // `Fruit` and `fruit` are one class, under the spelling that comes first.
        let folded = class.nfkc().collect::<String>().to_lowercase();
        entries.push((row.line, *spellings.entry(folded).or_insert(class), word));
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
            gold.push((word.to_owned(), class.to_owned()));
        }
    }
    Ok(gold)
}
