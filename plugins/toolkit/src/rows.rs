//! Sparse rows of features, and the space that one lexelt's rows share.

use std::array::from_fn;
use std::cell::OnceCell;
use std::ops::{Deref, Range};
use std::rc::Rc;

use sensemble_api::Examples;

use crate::{Index, Table};

/// A feature that an instance has, and how strongly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    /// The feature's number within its lexelt.
    pub feature: u32,
    /// Its count or weight.
    pub value: f32,
}

impl Entry {
    /// The entry for the feature at a position in a table.
    #[inline]
    pub fn new(index: usize, value: f32) -> Self {
        Self { feature: index as u32, value }
    }

    /// The feature's position in a table.
    #[inline]
    pub fn index(self) -> usize {
        self.feature as usize
    }
}

/// One instance's features. It has all the methods of a slice of [`Entry`].
///
/// A held-out row may have features that no example of its fold has, whereas a new instance's row
/// has lost those already. A learner must ignore them, or cross-validation would mislead.
pub struct Row {
    space: Rc<Space>,
    entries: Entries,
}

enum Entries {
    /// Its position among the training rows, and its part of their entries.
    InSpace(usize, Range<usize>),
    Own(Vec<Entry>),
}

impl Row {
    /// The training rows of its lexelt.
    pub fn space(&self) -> &Rc<Space> {
        &self.space
    }

    /// Its dot product with itself.
    pub fn squared_length(&self) -> f32 {
        squared_length(self)
    }

    /// Its position among the training rows, unless it is a new instance's.
    pub(crate) fn position(&self) -> Option<usize> {
        if let Entries::InSpace(at, _) = self.entries { Some(at) } else { None }
    }
}

impl Deref for Row {
    type Target = [Entry];

    #[inline]
    fn deref(&self) -> &[Entry] {
        match &self.entries {
            Entries::InSpace(_, range) => &self.space.entries[range.clone()],
            Entries::Own(entries) => entries,
        }
    }
}

pub(crate) fn squared_length(entries: &[Entry]) -> f32 {
    // Separate running totals let the processor work on several squares at once.
    let (fours, rest) = entries.as_chunks::<4>();
    let add = |sums: [f32; 4], four: &[Entry; 4]| from_fn(|at| sums[at] + four[at].value.powi(2));
    let sums = fours.iter().fold([0.0; 4], add);
    sums.into_iter().chain(rest.iter().map(|entry| entry.value.powi(2))).sum()
}

/// Moves the wanted items to the front and gives their number. Unlike `retain`, it does not branch,
/// which matters because no processor can guess which of a text's words are wanted.
pub(crate) fn keep<T: Copy>(items: &mut [T], mut is_wanted: impl FnMut(T) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(is_wanted(item));
    }
    kept
}

/// The number of features that a table for these examples needs.
pub fn feature_count(examples: &Examples<Row>) -> usize {
    examples.first().map_or(0, |example| example.space.feature_count)
}

/// A lexelt's training rows, with what is worked out from them once for all folds.
pub struct Space {
    feature_count: usize,
    entries: Vec<Entry>,
    ranges: Vec<Range<usize>>,
    index: OnceCell<Index>,
    remembered: OnceCell<Index>,
    gram: OnceCell<Table>,
}

impl Space {
    /// The most rows that a [`Memory`](crate::Memory) holds. Instances come shuffled,
    /// so the first of a larger lexelt are a fair sample, and time stays linear.
    pub const MEMORY: usize = 8192;

    /// Gathers rows that lie end to end in `entries`, given where each of them ends.
    pub fn new(feature_count: usize, entries: Vec<Entry>, ends: &[usize]) -> Rc<Self> {
        let starts = std::iter::once(&0).chain(ends);
        let ranges = starts.zip(ends).map(|(&start, &end)| start..end).collect();
        let (index, remembered, gram) = Default::default();
        Rc::new(Self { feature_count, entries, ranges, index, remembered, gram })
    }

    /// Every feature's number is below this.
    pub fn feature_count(&self) -> usize {
        self.feature_count
    }

    /// The number of training rows.
    pub fn row_count(&self) -> usize {
        self.ranges.len()
    }

    /// The training rows.
    pub fn rows(self: &Rc<Self>) -> Vec<Row> {
        let row = |(at, range)| Row { space: self.clone(), entries: Entries::InSpace(at, range) };
        self.ranges.iter().cloned().enumerate().map(row).collect()
    }

    /// The row of a new instance.
    pub fn new_row(self: &Rc<Self>, entries: Vec<Entry>) -> Row {
        Row { space: self.clone(), entries: Entries::Own(entries) }
    }

    /// A row's dot product with each training row.
    /// [`Example::index`](sensemble_api::Example::index) is an example's place among them.
    pub fn similarities(&self, row: &[Entry]) -> Vec<f32> {
        self.index().dots(row)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| self.index_of_first(self.row_count()))
    }

    /// The first [`MEMORY`](Self::MEMORY) of the [`similarities`](Self::similarities), which are
    /// all that a [`Memory`](crate::Memory) reads.
    pub fn remembered_similarities(&self, row: &[Entry]) -> Vec<f32> {
        self.remembered.get_or_init(|| self.index_of_first(Self::MEMORY)).dots(row)
    }

    /// An index of the first `count` training rows.
    pub fn index_of_first(&self, count: usize) -> Index {
        Index::new(self.feature_count, &self.slices().take(count).collect::<Vec<_>>())
    }

    /// The Gram matrix: the [`similarities`](Self::similarities) of the rows to one another.
    /// Its size is quadratic, so look at [`row_count`](Self::row_count) first.
    pub fn gram(&self) -> &Table {
        self.gram.get_or_init(|| self.index().gram(&Vec::from_iter(self.slices())))
    }

    pub(crate) fn slices(&self) -> impl Iterator<Item = &[Entry]> {
        self.ranges.iter().map(|range| &self.entries[range.clone()])
    }
}
