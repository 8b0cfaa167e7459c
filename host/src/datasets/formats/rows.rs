//! What the rows of a table mean.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::columns::{Columns, clean};
use super::contents::Contents;
use super::offsets::{self, Offsets};
use super::records::{Cell, Record, Records};
use super::{contexts, pieces};
use crate::datasets::draft::Draft;
use crate::datasets::faults::Fault;

const MAX_SENSES: usize = 1000;

/// A draft for each row. Those with no id have none yet.
pub fn read(records: &Records, columns: &Columns) -> Result<Contents> {
    let at = columns.find(&records.header).with_context(|| records.place.clone())?;
    let read = |record| Row { record, columns, at: &at }.draft(records.marks_missing);
    let (mut drafts, offsets): (Vec<_>, Vec<_>) = records.rows.par_iter().map(read).unzip();
    offsets::set_targets(&mut drafts, &offsets);
    for draft in drafts.iter_mut().filter(|draft| draft.instance.lexelt.is_empty()) {
        match draft.head().filter(|_| !at.contains_key("word")) {
            Some(head) => draft.instance.lexelt = clean(&draft.text[head]),
            None if at.contains_key("word") => {
                draft.reject(Fault::unclear("this row has no word; fill it in, or delete the row"))
            }
            None => draft.reject(Fault::unclear("this row has no target; give its position")),
        }
    }
    Ok(Contents { drafts, ..Contents::default() })
}

/// A record whose cells go by the names of their columns.
struct Row<'a> {
    record: &'a Record<'a>,
    columns: &'a Columns,
    at: &'a BTreeMap<&'static str, usize>,
}

impl<'a> Row<'a> {
    fn cell(&self, name: &str) -> Cell<'a> {
        self.at.get(name).and_then(|&at| self.record.cell(at)).unwrap_or(Cell::Text(""))
    }

    fn text(&self, name: &str) -> Result<Cow<'a, str>> {
        self.cell(name).text()
    }

    fn filled(&self, name: &str) -> Result<Option<String>> {
        Ok(Some(clean(&self.text(name)?)).filter(|cell| !cell.is_empty()))
    }

    fn draft(&self, marks_missing: bool) -> (Draft, Option<Offsets>) {
        let (mut draft, offsets) = self.context().unwrap_or_else(|error| {
            (Draft { fault: Some(Fault::unclear(error)), ..Draft::default() }, None)
        });
        draft.place = self.record.place.clone();
        if let Err(error) = self.describe(&mut draft, marks_missing) {
            draft.reject(Fault::new(error));
        }
        (draft, offsets)
    }

    /// Fills in all but the text and the target.
    fn describe(&self, draft: &mut Draft, marks_missing: bool) -> Result<()> {
        let instance = &mut draft.instance;
        instance.lexelt = self.filled("word")?.unwrap_or_default();
        instance.id = self.filled("id")?.unwrap_or_default();
        (instance.group, draft.form) = (self.filled("group")?, self.filled("form")?);
        let labels = self.cell("sense").labels(marks_missing)?;
        draft.has_plain_senses = !labels.is_list;
        for sense in labels.senses.iter().map(|sense| clean(sense)) {
            if !sense.is_empty() && !instance.senses.contains(&sense) {
                instance.senses.push(sense);
            }
            ensure!(
                instance.senses.len() <= MAX_SENSES,
                "this row is over the limit of {MAX_SENSES} senses"
            );
        }
        Ok(())
    }

    /// The text with its target, or with offsets, whose unit only the whole file shows.
    fn context(&self) -> Result<(Draft, Option<Offsets>)> {
        let has = |name| self.at.contains_key(name);
        if has("left") {
            let form = self.text(if has("form") { "form" } else { "word" })?;
            let (left, right) = (self.text("left")?, self.text("right")?);
            return Ok((contexts::concordance(&left, &form, &right)?, None));
        }
        let name = if has("tokens") { "tokens" } else { "text" };
        let cell = self.cell(name);
        if let Cell::Json(json) = cell
            && pieces::is_list(json.get())
        {
            return Ok((pieces::draft(json.get())?, None));
        }
        let tokens = if has("tokens") || has("index") { cell.list()? } else { None };
        let text = tokens.as_ref().map_or_else(|| cell.text(), |list| Ok(list.join(" ").into()))?;
        ensure!(
            !text.trim().is_empty(),
            "it has no text under {:?}; fill it in, or delete the row",
            self.columns.heading(name)
        );
        let number = |name| offsets::number(name, &self.text(name)?);
        if let Some(index) = number("index")? {
            return Ok((contexts::indexed(&text, tokens.as_deref(), index)?, None));
        }
        let offsets = match number("start")? {
            Some(start) => Some(Offsets::new(start, number("end")?)),
            None => Offsets::of_span(&self.text("span")?)?,
        };
        Ok(match offsets {
            Some(_) => (Draft { text: text.into_owned(), ..Draft::default() }, offsets),
            None => (contexts::marked(&text)?, None),
        })
    }
}
