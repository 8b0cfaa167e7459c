//! Where a target is in the user's input, so that its tag can be joined back to it.

use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::text::Instances;

/// A table's own cells, as JSON, each after its column's place in the input's header.
pub type OwnCells = Arc<[(usize, Box<RawValue>)]>;

#[derive(Clone, Default)]
pub struct Location {
    /// Its file or sheet, if the input has several.
    pub file: Option<Arc<str>>,
    /// From 1. In a table it is the row.
    pub line: usize,
    /// In characters from 0, in that line or cell. XML has none for a target with markup in it.
    pub offsets: Option<Range<usize>>,
    /// The whole context, and the bytes of it that are the target.
    pub text: Arc<str>,
    pub target: Range<usize>,
    /// Whether running text writes it as a name, where that can be told.
    pub is_name: Option<bool>,
    pub cells: OwnCells,
}

impl Location {
    /// The target as the input has it.
    pub fn form(&self) -> &str {
        &self.text[self.target.clone()]
    }
}

/// The targets of a part of the input.
#[derive(Default)]
pub struct Batch {
    pub instances: Instances,
    pub locations: Vec<Location>,
    /// The lines of plain text that it covers.
    pub lines: Range<usize>,
}

impl Batch {
    /// Parts of about `size()` targets each. None divides a context or, if they are to be whole, a line.
    pub(super) fn divide(
        self,
        keeps_lines: bool,
        mut size: impl FnMut() -> usize,
    ) -> impl Iterator<Item = Self> {
        let Self { instances: Instances { spellings, items }, locations, mut lines } = self;
        let (mut items, mut locations, mut is_done) =
            (items.into_iter(), locations.into_iter(), false);
        std::iter::from_fn(move || {
            (!is_done).then_some(())?;
            let (rest, places) = (items.as_slice(), locations.as_slice());
            let is_break = |&at: &usize| {
                !rest[at].shares_context(&rest[at - 1])
                    && (!keeps_lines || places[at].line != places[at - 1].line)
            };
            let count = (size()..rest.len()).find(is_break).unwrap_or(rest.len());
            let own =
                lines.start..places.get(count).map_or(lines.end, |next| next.line.min(lines.end));
            (lines.start, is_done) = (own.end, count == rest.len());
            let instances = Instances {
                spellings: spellings.clone(),
                items: items.by_ref().take(count).collect(),
            };
            Some(Self {
                instances,
                locations: locations.by_ref().take(count).collect(),
                lines: own,
            })
        })
    }
}

/// Counts characters up to rising byte offsets, in one pass over a text.
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// Line ends so far.
    pub lines: usize,
    /// Characters since the last line end.
    pub column: usize,
    pub characters: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, lines: 0, column: 0, characters: 0 }
    }

    pub fn advance_to(&mut self, offset: usize) {
        let passed = &self.text[self.offset..offset];
        let mut line = passed;
        for at in memchr::memchr2_iter(b'\n', b'\r', passed.as_bytes()) {
            self.lines += usize::from(!passed[at..].starts_with("\r\n"));
            (line, self.column) = (&passed[at + 1..], 0);
        }
        self.column += line.chars().count();
        self.characters += passed.chars().count();
        self.offset = offset;
    }
}

/// The offsets of a form that starts at `start`.
pub fn offsets(start: usize, form: &str) -> Option<Range<usize>> {
    Some(start..start + form.chars().count())
}
