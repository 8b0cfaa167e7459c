//! Reads a table whose rows are JSON objects, one after another or in an array.

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::Corpus;
use super::table::{Columns, NAMES, REQUIRED, SENSE_SEPARATOR, Table};
use crate::data::draft::Place;
use crate::data::files::LineCounter;

/// Whether a text opens with an object's first key.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

pub fn read(text: &str, place: &Place, columns: &Columns) -> Result<Corpus> {
    let objects: serde_json::Result<Vec<&RawValue>> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        Deserializer::from_str(text).into_iter().collect()
    };
    let objects = objects.or_else(|error| {
        bail!("{}: {error}; write one JSON object on each line", place.at(error.line()))
    })?;
    let mut lines = LineCounter::new(text);
    let mut table = Table::default();
    for object in objects {
        let place = place.at(lines.line_at(object.get().as_ptr().addr() - text.as_ptr().addr()));
        let row = cells(object, columns).with_context(|| place.clone())?;
        table.push(row.each_ref().map(String::as_str), place)?;
    }
    Ok(table.corpus)
}

fn cells(object: &RawValue, columns: &Columns) -> Result<[String; NAMES.len()]> {
    let object: Map<String, Value> = serde_json::from_str(object.get())
        .context("expected a JSON object, nested within the limit of 128 levels")?;
    let mut row: [Option<String>; NAMES.len()] = Default::default();
    for (key, value) in &object {
        let Some(role) = columns.role(key) else {
            continue;
        };
        let cell = match value {
            Value::Array(items) => {
                // Several senses, or a sentence that is already a list of tokens.
                let separator = if NAMES[role] == "sense" { SENSE_SEPARATOR } else { " " };
                items
                    .iter()
                    .map(scalar)
                    .collect::<Option<Vec<_>>>()
                    .map(|items| items.join(separator))
            }
            single => scalar(single),
        };
        let cell =
            cell.with_context(|| format!("{key:?} holds nested values; make it a string"))?;
        ensure!(row[role].replace(cell).is_none(), "two keys are the {}; rename one", NAMES[role]);
    }
    if let Some(role) = row[..REQUIRED].iter().position(Option::is_none) {
        bail!(
            "this object has no key {:?}; add it, or name your keys with `columns` under `data`",
            columns.headings[role]
        );
    }
    Ok(row.map(Option::unwrap_or_default))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        // pandas writes a column of whole numbers as 1.0 once any is missing.
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Array(_) | Value::Object(_) => None,
    }
}
