//! Reads a table whose rows are JSON objects, one after another or in an array.

use std::fmt;

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use serde::de::{Deserialize, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::columns::fold;
use super::records::{Cells, Record, Records};
use crate::datasets::draft::Place;
use crate::input::lines::LineCounter;

/// Whether a text opens with an object's first key.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

/// The header is every key that any object has.
pub fn read<'a>(text: &'a str, place: &Place) -> Result<Records<'a>> {
    let is_array = text.trim_start().starts_with('[');
    let objects: serde_json::Result<Vec<&RawValue>> = if is_array {
        serde_json::from_str(text)
    } else {
        Deserializer::from_str(text).into_iter().collect()
    };
    let objects = objects.or_else(|error| {
        bail!("{}: {error}; write one JSON object on each line", place.at(error.line()))
    })?;
    let (mut lines, mut header, mut rows) = (LineCounter::new(text), IndexMap::new(), Vec::new());
    for (number, object) in (1..).zip(objects) {
        let line = lines.line_at(object.get().as_ptr().addr() - text.as_ptr().addr());
        let place = Place { item: is_array.then_some(number), ..place.at(line) };
        let Entries(entries) = serde_json::from_str(object.get())
            .with_context(|| format!("{place}: expected a JSON object"))?;
        let mut values = Vec::new();
        for (key, value) in entries {
            let mut column = (fold(&key), 0);
            // A key that comes again is another column with the same heading.
            let is_filled = |at| values.iter().any(|&(filled, _)| filled == at);
            while header.get_index_of(&column).is_some_and(is_filled) {
                column.1 += 1;
            }
            let entry = header.entry(column);
            values.push((entry.index(), value));
            entry.or_insert(key);
        }
        rows.push(Record { place, number, cells: Cells::Object(values) });
    }
    let place = rows.first().map_or(place, |row| &row.place).clone();
    Ok(Records { place, header: header.into_values().collect(), rows, marks_missing: true })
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
