//! The rows of a table, whether they come from CSV, TSV, a workbook or JSON.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use serde_json::value::RawValue;

use super::labels::{self, Labels};
use crate::datasets::draft::Place;
use crate::input::table::{Row, trim};

pub struct Records<'a> {
    /// Where the header is.
    pub place: Place,
    pub header: Vec<String>,
    pub rows: Vec<Record<'a>>,
    /// Whether the file has another way to write a missing value than the text `NA`.
    pub marks_missing: bool,
}

pub struct Record<'a> {
    pub place: Place,
    /// The first row under the header is 1.
    pub number: usize,
    pub cells: Cells<'a>,
}

pub enum Cells<'a> {
    Row(Row),
    /// Each value, after its key's place in the header.
    Object(Vec<(usize, &'a RawValue)>),
}

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    Json(&'a RawValue),
}

impl Record<'_> {
    pub fn cell(&self, column: usize) -> Option<Cell<'_>> {
        match &self.cells {
            Cells::Row(row) => row.untrimmed(column).map(Cell::Text),
            Cells::Object(values) => {
                values.iter().find(|(at, _)| *at == column).map(|(_, value)| Cell::Json(value))
            }
        }
    }
}

impl<'a> Cell<'a> {
    /// A string with any space around it, or a list of tokens with spaces between them.
    pub fn text(self) -> Result<Cow<'a, str>> {
        Ok(match self {
            Self::Text(text) => text.into(),
            Self::Json(json) if json.get().starts_with('[') => items(json.get())?.join(" ").into(),
            Self::Json(json) => scalar(json.get())?.into(),
        })
    }

    /// Its items, if it is a list in JSON, or is one that Python or R has written as text.
    pub fn list(self) -> Result<Option<Vec<String>>> {
        match self {
            Self::Json(json) if json.get().starts_with('[') => items(json.get()).map(Some),
            _ => Ok(labels::quoted_list(trim(&self.text()?))),
        }
    }

    pub fn labels(self, marks_missing: bool) -> Result<Labels> {
        match self {
            Self::Json(json) if json.get().starts_with('[') => {
                let json = json.get();
                // Numbers and then a name are a span, which `parse` refuses.
                if json[1..].trim_start().starts_with(char::is_numeric) && json.contains('"') {
                    return labels::parse(json, marks_missing);
                }
                Ok(Labels { senses: items(json)?, is_list: true })
            }
            _ => labels::parse(trim(&self.text()?), marks_missing),
        }
    }

    /// It as JSON on one line, with numbers as they were written.
    pub fn to_json(self) -> Box<RawValue> {
        let json = match self {
            Self::Text(text) => serde_json::value::to_raw_value(text),
            // No string holds a bare line break.
            Self::Json(json) => RawValue::from_string(json.get().lines().map(str::trim).collect()),
        };
        json.expect("it is valid JSON")
    }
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
