//! What the rows of a table mean, whether they come from CSV, TSV or JSON Lines.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::clean;
use super::contents::Contents;
use super::labels::Labels;
use crate::datasets::draft::{Draft, Place, Role};
use crate::text::note;

const MAX_SENSES: usize = 1000;
/// What other tools put between senses.
const SEPARATORS: [char; 3] = ['#', ';', ','];
/// What people put between senses, but as often inside one.
const DOUBTFUL_SEPARATORS: [char; 3] = ['/', '+', '&'];

/// A row's cells other than its senses and text. A missing one is empty.
pub struct Cells<'a> {
    pub word: &'a str,
    pub id: &'a str,
    pub form: &'a str,
    pub group: &'a str,
}

/// Collects rows as instances.
#[derive(Default)]
pub struct Rows {
    drafts: Vec<Draft>,
    /// Rows so far for each word. They number the rows that have no id.
    counts: FxHashMap<String, usize>,
    /// The rows whose senses are no list, and so may be several that are run together.
    unlisted: Vec<usize>,
}

impl Rows {
    /// Adds a row. An error in its labels or its text is given the row's place.
    pub fn push(
        &mut self,
        cells: Cells,
        labels: Result<Labels>,
        text: Result<Draft>,
        place: Place,
    ) -> Result<()> {
        let filled = |cell: &str| Some(clean(cell)).filter(|cell| !cell.is_empty());
        let mut draft = Draft { form: filled(cells.form), ..Draft::default() };
        let instance = &mut draft.instance;
        instance.lexelt = filled(cells.word).with_context(|| {
            format!("{place}: this row has no word; fill it in, or delete the row")
        })?;
        let count = self.counts.entry(instance.lexelt.clone()).or_default();
        *count += 1;
        instance.id = filled(cells.id).unwrap_or_else(|| format!("{}.{count}", instance.lexelt));
        instance.group = filled(cells.group);
        let labels = labels.with_context(|| place.clone())?;
        for sense in labels.senses.iter().filter_map(|sense| filled(sense)) {
            if !instance.senses.contains(&sense) {
                instance.senses.push(sense);
            }
            ensure!(
                instance.senses.len() <= MAX_SENSES,
                "{place}: this row is over the limit of {MAX_SENSES} senses"
            );
        }
        draft.place = place;
        let Draft { text, spans, .. } = text.with_context(|| draft.describe())?;
        self.unlisted.extend((!labels.is_list).then_some(self.drafts.len()));
        self.drafts.push(Draft { text, spans, ..draft });
        Ok(())
    }

    /// Fails on a sense such as `a#b`, where the word also has the senses `a` and `b`.
    pub fn finish(self) -> Result<Contents> {
        fn senses(draft: &Draft) -> impl Iterator<Item = (&str, &str)> {
            draft.instance.senses.iter().map(|sense| (&*draft.instance.lexelt, &**sense))
        }
        let known: FxHashSet<_> = self.drafts.iter().flat_map(senses).collect();
        let mut doubtful = BTreeSet::new();
        for draft in self.unlisted.iter().map(|&row| &self.drafts[row]) {
            for (word, sense) in senses(draft) {
                let is_known = |part: &str| {
                    let part = part.trim_matches([' ', '[', ']', '{', '}']);
                    part != sense && known.contains(&(word, part))
                };
                if sense.split(SEPARATORS).all(is_known) {
                    bail!(
                        "{}: {sense:?} may be a list of senses or one sense; \
                         part senses with `|`, or write [{sense:?}] for one of that name",
                        draft.place
                    );
                }
                if sense.split(SEPARATORS).any(is_known)
                    || sense.split(DOUBTFUL_SEPARATORS).all(is_known)
                {
                    doubtful.insert(sense);
                }
            }
        }
        let title =
            "Senses that hold another, and are each read as one sense, since only `|` parts senses";
        let notes = Vec::from_iter(note(title, doubtful.into_iter()));
        Ok(Contents { drafts: self.drafts, notes, ..Contents::default() })
    }
}

/// Reads a text whose first `[[mark]]` is the target. Any others are its satellites.
pub fn marked(text: &str) -> Result<Draft> {
    let (mut text, mut draft) = (text.trim(), Draft::default());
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
    Ok(draft)
}
