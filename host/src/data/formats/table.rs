//! What the rows of a table mean, whether they come from CSV, TSV or JSON Lines.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Corpus;
use crate::data::draft::{Draft, Place, Role};

pub const NAMES: [&str; 6] = ["word", "text", "sense", "id", "form", "group"];
/// The first of [`NAMES`] that every table has.
pub const REQUIRED: usize = 2;
/// Parts the senses of an instance that has several.
pub const SENSE_SEPARATOR: &str = "|";

/// A row's cells in the order of [`NAMES`]. A missing one is empty.
pub type Row<'a> = [&'a str; NAMES.len()];

/// The heading of each of [`NAMES`] in the user's table.
pub struct Columns {
    pub headings: [String; NAMES.len()],
}

impl Columns {
    pub fn new(renamed: &BTreeMap<String, String>) -> Result<Self> {
        for name in renamed.keys() {
            ensure!(
                NAMES.contains(&name.as_str()),
                "`columns` has {name:?}, but its keys are {}",
                NAMES.join(", ")
            );
        }
        let heading = |name: &str| match renamed.get(name) {
            Some(heading) => fold(heading),
            // With `text: word`, the column `word` no longer has its usual meaning.
            None if renamed.values().any(|heading| fold(heading) == name) => format!("({name})"),
            None => name.to_owned(),
        };
        Ok(Self { headings: NAMES.map(heading) })
    }

    /// Which of [`NAMES`] a heading stands for.
    pub fn role(&self, heading: &str) -> Option<usize> {
        let heading = fold(heading);
        self.headings.iter().position(|known| *known == heading)
    }

    /// The headings that the user asked for by name, or that every table needs.
    pub fn expected(&self) -> impl Iterator<Item = (usize, &str)> {
        let headings = self.headings.iter().map(String::as_str).enumerate();
        headings.filter(|&(role, heading)| {
            role < REQUIRED || heading.trim_matches(['(', ')']) != NAMES[role]
        })
    }
}

fn fold(heading: &str) -> String {
    clean(heading).to_lowercase()
}

fn clean(cell: &str) -> String {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
        .nfc()
        .collect()
}

/// Collects rows as instances.
#[derive(Default)]
pub struct Table {
    pub corpus: Corpus,
    /// Rows so far for each word. They number the rows that have no id.
    counts: FxHashMap<String, usize>,
}

impl Table {
    pub fn push(&mut self, row: Row, place: Place) -> Result<()> {
        let [word, text, senses, id, form, group] = row;
        let filled = |cell: &str| Some(clean(cell)).filter(|cell| !cell.is_empty());
        let mut draft = Draft { form: filled(form), ..Draft::default() };
        let instance = &mut draft.instance;
        instance.lexelt = filled(word).with_context(|| {
            format!("{place}: this row has no word; fill it in, or delete the row")
        })?;
        let count = self.counts.entry(instance.lexelt.clone()).or_default();
        *count += 1;
        instance.id = filled(id).unwrap_or_else(|| format!("{}.{count}", instance.lexelt));
        instance.group = filled(group);
        for sense in senses.split(SENSE_SEPARATOR).filter_map(filled) {
            if !instance.senses.contains(&sense) {
                instance.senses.push(sense);
            }
            ensure!(
                instance.senses.len() <= 1000,
                "{place}: this row is over the limit of 1000 senses"
            );
        }
        draft.place = place;
        push_marked(&mut draft, text.trim()).with_context(|| draft.describe())?;
        self.corpus.drafts.push(draft);
        Ok(())
    }
}

/// The first `[[mark]]` is the target, and any others are its satellites.
fn push_marked(draft: &mut Draft, mut text: &str) -> Result<()> {
    ensure!(!text.is_empty(), "it has no text; fill it in, or delete the row");
    let mut role = Role::Head;
    while let Some(open) = text.find("[[") {
        // In `[[[bank]]]`, the outer brackets are the author's.
        let inside = text[open..].trim_start_matches('[');
        let before = &text[..text.len() - inside.len() - 2];
        let (marked, after) = inside
            .split_once("]]")
            .context("its `[[` is never closed; mark the target [[like this]]")?;
        draft.text.push_str(before);
        draft.push_span(marked, role);
        (text, role) = (after, Role::Satellite);
    }
    draft.text.push_str(text);
    Ok(())
}
