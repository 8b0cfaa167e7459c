//! Finds targets in running text: lines, paragraphs or the cells of a table of documents.

use std::sync::Arc;

use super::finder::Finder;
use super::location::{Batch, Cursor, Location, OwnCells, offsets};
use crate::input::numbered_lines;
use crate::text::content_words::Found;
use crate::text::paragraphs::Unit;

/// A paragraph is cut after this many lines, so that a text with no blank line is not held whole.
const MAX_LINES: usize = 1000;

/// One context.
pub struct Passage {
    /// Its first line, or its row.
    pub line: usize,
    pub text: Arc<str>,
    /// Its row's, if it is a cell.
    pub cells: Option<OwnCells>,
}

/// Cuts text that arrives in blocks of whole lines into passages.
#[derive(Default)]
pub struct Cutter {
    unit: Unit,
    /// The lines that are in passages already.
    lines: usize,
    waiting: Vec<String>,
}

impl Cutter {
    pub fn new(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }

    pub fn join_lines(&mut self) {
        self.unit = Unit::Paragraph;
    }

    pub fn cut<'a>(&'a mut self, block: &'a str) -> impl Iterator<Item = Passage> + 'a {
        let block = block.strip_suffix('\r').unwrap_or(block);
        numbered_lines(block).filter_map(|(_, line)| {
            self.waiting.push(line.to_owned());
            (self.unit.ends_at(line) || self.waiting.len() == MAX_LINES).then(|| self.finish())?
        })
    }

    /// The lines that are waiting for their paragraph to end.
    pub fn finish(&mut self) -> Option<Passage> {
        let (line, lines) = (self.lines + 1, std::mem::take(&mut self.waiting));
        self.lines += lines.len();
        (!lines.is_empty()).then(|| Passage { line, text: lines.join("\n").into(), cells: None })
    }
}

/// The id `3.2` is the second target on line 3, or in row 3.
pub fn find(passages: &[Passage], finder: &mut Finder) -> Batch {
    let Found { mut instances, targets, are_names } =
        finder.find(passages.iter().map(|one| (one.line, &*one.text)));
    let mut locations = Vec::new();
    for (Passage { line, text, cells }, targets) in passages.iter().zip(targets) {
        let mut cursor = Cursor::new(text);
        for mut target in targets {
            cursor.advance_to(target.start);
            let (line, start) = match cells {
                Some(_) => (*line, cursor.characters),
                None => {
                    // Offsets count in one line, so an expression that runs on ends with it.
                    let first = text[target.clone()].lines().next().unwrap_or_default();
                    target.end = target.start + first.trim_end().len();
                    (line + cursor.lines, cursor.column)
                }
            };
            let offsets = offsets(start, &text[target.clone()]);
            let (text, cells) = (text.clone(), cells.clone().unwrap_or_default());
            let is_name = are_names.get(locations.len()).copied().flatten();
            locations.push(Location { file: None, is_name, line, offsets, text, target, cells });
        }
    }
    let lines = locations.chunk_by(|a, b| a.line == b.line);
    let ids = lines.flat_map(|line| (1..).zip(line).map(|(n, at)| format!("{}.{n}", at.line)));
    instances.items.iter_mut().zip(ids).for_each(|(item, id)| item.id = id);
    let lines = match passages {
        [first @ Passage { cells: None, .. }, ..] => {
            let count = passages.iter().map(|one| one.text.split('\n').count());
            first.line..first.line + count.sum::<usize>()
        }
        _ => 0..0,
    };
    Batch { instances, locations, lines }
}
