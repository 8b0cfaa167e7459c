//! Targets that are given by offsets. The whole file decides what those count.

use std::ops::Range;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::likeness::{self, Fit};
use crate::datasets::draft::Draft;
use crate::datasets::faults::Fault;
use crate::text::alignment::{is_blank, source_ranges, token_bytes, trimmed};
use crate::text::words::{is_unspaced, words};

#[derive(Clone, Copy)]
pub struct Offsets {
    start: usize,
    end: Option<usize>,
    /// Whether the target stops at `end`, and is not the whole token at `start`.
    is_exact: bool,
}

/// What offsets count, and whether the end is that of the last character or the one after it.
#[derive(Clone, Copy)]
struct Convention {
    unit: &'static str,
    length: Length,
    includes_end: bool,
}

/// How many units a character is.
type Length = fn(char) -> usize;

/// In order of preference. Annotation tools that run in a browser count UTF-16's units.
const UNITS: [(&str, Length); 3] =
    [("characters", |_| 1), ("bytes", char::len_utf8), ("UTF-16 units", char::len_utf16)];

/// Reads a whole number from 0, which a spreadsheet may have written as `90.0`.
pub fn number(column: &str, cell: &str) -> Result<Option<usize>> {
    let cell = cell.trim();
    let digits = cell.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(cell);
    let number = (!cell.is_empty()).then(|| digits.parse().ok());
    let expected = || format!("its {column} is {cell:?}; expected a whole number from 0");
    number.map(|number| number.with_context(expected)).transpose()
}

impl Offsets {
    pub fn new(start: usize, end: Option<usize>) -> Self {
        Self { start, end, is_exact: end.is_some() }
    }

    /// Reads the first span of a cell such as `90-95`, `0-5, 90-95` or `[(90, 95)]`.
    pub fn of_span(cell: &str) -> Result<Option<Self>> {
        let spans = cell.trim_matches(|c: char| c.is_whitespace() || "[]()".contains(c));
        if spans.is_empty() {
            return Ok(None);
        }
        let mut parts = spans.split(|c: char| !c.is_ascii_digit() && c != '.');
        let start = parts.next().and_then(|part| number("span", part).ok()?);
        let start =
            start.with_context(|| format!("its span is {cell:?}; expected one like 90-95"))?;
        let end = parts.find_map(|part| number("span", part).ok()?);
        Ok(Some(Self { start, end, is_exact: false }))
    }

    /// The bytes of a draft's text that they stand for.
    fn range(self, draft: &Draft, convention: Convention) -> Option<Range<usize>> {
        let text = &draft.text;
        let start = convention.byte(text, self.start)?;
        let end = self.end.map(|end| end.saturating_add(convention.includes_end.into()));
        let end = || convention.byte(text, end?).filter(|&end| end >= start);
        let name = likeness::name(draft);
        // Where words have no spaces between them, only a name or an end shows how long one is.
        let end = match name.is_empty() && text[start..].starts_with(is_unspaced) {
            false if !self.is_exact => start + token_length(&text[start..], &name)?,
            _ => end()?,
        };
        Some(trimmed(text, start..end, is_blank)).filter(|range| !range.is_empty())
    }
}

impl Convention {
    /// The byte at an offset, unless that is inside a character or beyond the text.
    fn byte(self, text: &str, offset: usize) -> Option<usize> {
        let mut count = 0;
        for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
            if count >= offset {
                return (count == offset).then_some(at);
            }
            count += (self.length)(c);
        }
        None
    }
}

/// The length of a text's first token, or of all those that spell `name`, as `ice creams` do.
fn token_length(text: &str, name: &str) -> Option<usize> {
    let text = &text[..text.floor_char_boundary(100 + 4 * name.len())];
    if text.starts_with(is_blank) {
        return None;
    }
    let parts = words(name).len();
    let tokens = words(if parts > 1 { text } else { text.split_whitespace().next()? });
    let spelt = tokens[..parts.min(tokens.len())].concat();
    let all_but_last = token_bytes(name) - name.chars().next_back().map_or(0, char::len_utf8);
    let is_whole =
        parts > 1 && likeness::fold(&spelt).starts_with(name.replace(' ', "").get(..all_but_last)?);
    let length = if is_whole { spelt.len() } else { tokens.first()?.len() };
    Some(source_ranges(text, Some(0..length))[0].end)
}

/// Sets the target of each draft that has offsets, by the convention that fits most of them.
pub fn set_targets(drafts: &mut [Draft], offsets: &[Option<Offsets>]) {
    let land = |draft: &Draft, offsets: Offsets, convention| {
        Some(likeness::fit(draft, offsets.range(draft, convention)?))
    };
    if offsets.iter().all(Option::is_none) {
        return;
    }
    let score = |&convention: &Convention| -> usize {
        let rows = drafts.par_iter().zip(offsets);
        rows.filter_map(|(draft, &at)| Some(land(draft, at?, convention)?.0 as usize)).sum()
    };
    let conventions = [false, true].into_iter().flat_map(|includes_end| {
        UNITS.map(|(unit, length)| Convention { unit, length, includes_end })
    });
    // Of several that are equal, `max_by_key` gives the last.
    let convention = conventions.rev().max_by_key(score).expect("there are conventions");
    for (draft, offsets) in drafts.iter_mut().zip(offsets) {
        let Some(offsets @ Offsets { start, end, .. }) = *offsets else { continue };
        let found = match land(draft, offsets, convention) {
            Some((Fit::Miss, range)) => Some(range),
            None => None,
            Some((_, range)) => {
                draft.set_head(range);
                continue;
            }
        };
        let end = end.map_or(String::new(), |end| format!("-{end}"));
        let position = format!("{start}{end}, in {} from 0,", convention.unit);
        draft.reject(Fault::unclear(likeness::miss(draft, &position, found)));
    }
}
