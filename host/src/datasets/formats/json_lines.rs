//! Reads a table whose rows are JSON objects, one after another or in an array.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::de::{Deserialize, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::columns::{Columns, NAMES, REQUIRED};
use super::contents::Contents;
use super::labels::{self, Labels};
use super::pieces;
use super::rows::{Cells, Rows, marked};
use crate::datasets::draft::{Draft, Place};
use crate::input::lines::LineCounter;

/// Whether a text opens with an object's first key.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

pub fn read(text: &str, place: &Place, columns: &Columns) -> Result<Contents> {
    let objects: serde_json::Result<Vec<&RawValue>> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        Deserializer::from_str(text).into_iter().collect()
    };
    let objects = objects.or_else(|error| {
        bail!("{}: {error}; write one JSON object on each line", place.at(error.line()))
    })?;
    let mut lines = LineCounter::new(text);
    let mut rows = Rows::default();
    for object in objects {
        let place = place.at(lines.line_at(object.get().as_ptr().addr() - text.as_ptr().addr()));
        let [word, text, senses, id, form, group] =
            values(object, columns).with_context(|| place.clone())?;
        let cell = |value| joined(value).with_context(|| place.clone());
        let cells =
            Cells { word: &cell(word)?, id: &cell(id)?, form: &cell(form)?, group: &cell(group)? };
        rows.push(cells, senses_of(senses), context(text), place)?;
    }
    rows.finish()
}

/// The JSON of each of [`NAMES`].
fn values<'a>(object: &'a RawValue, columns: &Columns) -> Result<[&'a str; NAMES.len()]> {
    let Entries(entries) = serde_json::from_str(object.get()).context("expected a JSON object")?;
    let mut row = [None; NAMES.len()];
    for (key, value) in entries {
        if let Some(role) = columns.role(&key) {
            let earlier = row[role].replace(value.get());
            ensure!(earlier.is_none(), "two keys are the {}; rename one", NAMES[role]);
        }
    }
    if let Some(role) = row[..REQUIRED].iter().position(Option::is_none) {
        bail!(
            "this object has no key {:?}; add it, or name your keys with `columns` under `data`",
            columns.headings[role]
        );
    }
    Ok(row.map(|value| value.unwrap_or("null")))
}

fn senses_of(json: &str) -> Result<Labels> {
    if !json.starts_with('[') {
        return labels::parse(scalar(json)?.trim(), true);
    }
    // Numbers and then a name are a span, which `labels` refuses.
    let is_span = json[1..].trim_start().starts_with(char::is_numeric) && json.contains('"');
    if is_span {
        labels::parse(json, true)
    } else {
        Ok(Labels { senses: items(json)?, is_list: true })
    }
}

fn context(json: &str) -> Result<Draft> {
    if json.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{')) {
        pieces::draft(serde_json::from_str(json).context("a piece of its text is faulty")?)
    } else {
        marked(&joined(json)?)
    }
}

/// A string, or a list of tokens with spaces between them.
fn joined(json: &str) -> Result<String> {
    if json.starts_with('[') { Ok(items(json)?.join(" ")) } else { scalar(json) }
}

fn items(json: &str) -> Result<Vec<String>> {
    serde_json::from_str::<Vec<&RawValue>>(json)?.iter().map(|item| scalar(item.get())).collect()
}

/// A number stays as it is written, since the sense 1.10 is not the sense 1.1.
fn scalar(json: &str) -> Result<String> {
    ensure!(
        !json.starts_with(['[', '{']),
        "it holds nested values, such as spans, where a string belongs; \
         give the sense as a name, and mark the target in the text [[like this]]"
    );
    Ok(match json {
        "null" => String::new(),
        _ if json.starts_with('"') => serde_json::from_str(json)?,
        // pandas writes a column of whole numbers as 1.0 once any is missing.
        _ => json.trim_end_matches(".0").to_owned(),
    })
}

/// An object's keys and values. A map would silently drop one of two equal keys.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
