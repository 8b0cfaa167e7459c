//! Inverted indexes, which find the rows that have a feature.

use crate::rows::keep;
use crate::{Entry, Table};

/// For each feature, the rows that have it.
pub struct Postings {
    starts: Vec<u32>,
    postings: Vec<Entry>,
}

impl Postings {
    /// Inverts rows whose features are all below `feature_count`.
    pub fn new(feature_count: usize, rows: &[&[Entry]]) -> Self {
        // A counting sort. Each list is filled from its end, which moves down to be its start.
        let mut starts = vec![0; feature_count + 1];
        rows.iter().copied().flatten().for_each(|entry| starts[entry.index()] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut postings = vec![Entry::default(); total as usize];
        for (at, &row) in rows.iter().enumerate().rev() {
            for entry in row {
                let start = &mut starts[entry.index()];
                *start -= 1;
                postings[*start as usize] = Entry::new(at, entry.value);
            }
        }
        Self { starts, postings }
    }

    /// A feature's column: an entry for each row that has it, numbered by the row's position.
    #[inline]
    pub fn of(&self, feature: usize) -> &[Entry] {
        &self.postings[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }
}

/// Finds one row's dot products with many.
pub struct Index {
    postings: Postings,
    /// A line for each common feature, with its value in every row. Adding a whole line is quicker
    /// than following a long list of postings.
    common: Table,
    /// Each feature's line in `common`, or `RARE`.
    lines: Vec<u32>,
}

const RARE: u32 = u32::MAX;

impl Index {
    /// Indexes rows whose features are all below `feature_count`.
    pub fn new(feature_count: usize, rows: &[&[Entry]]) -> Self {
        // Rows may all open with the same features, such as a dense vector's. Those need no postings.
        let mut opening = rows.first().copied().unwrap_or_default();
        for row in rows {
            let same = opening.iter().zip(*row).take_while(|(a, b)| a.feature == b.feature);
            opening = &opening[..same.count()];
        }
        let rests = Vec::from_iter(rows.iter().map(|row| &row[opening.len()..]));
        let postings = Postings::new(feature_count, &rests);
        let mut lines = vec![RARE; feature_count];
        opening.iter().for_each(|entry| lines[entry.index()] = 0);
        let is_common =
            |&it: &usize| lines[it] != RARE || postings.of(it).len() > rows.len() / 12 + 1;
        let features: Vec<usize> = (0..feature_count).filter(is_common).collect();
        let mut common = Table::new(features.len(), rows.len());
        for (line, feature) in features.into_iter().enumerate() {
            lines[feature] = line as u32;
            for row in postings.of(feature) {
                common[line][row.index()] += row.value;
            }
        }
        for (at, entry) in opening.iter().enumerate() {
            let cells = common[lines[entry.index()] as usize].iter_mut();
            cells.zip(rows).for_each(|(cell, row)| *cell += row[at].value);
        }
        Self { postings, common, lines }
    }

    /// A row's dot product with each indexed row.
    pub fn dots(&self, row: &[Entry]) -> Vec<f32> {
        let mut dots = self.common_dots(0, row);
        let mut entries = row.to_vec();
        let rare = keep(&mut entries, |entry| self.lines[entry.index()] == RARE);
        for entry in &entries[..rare] {
            for other in self.postings.of(entry.index()) {
                dots[other.index()] += entry.value * other.value;
            }
        }
        dots
    }

    /// The [`dots`](Self::dots) of each indexed row. They are symmetric, so half are worked out.
    pub(crate) fn gram(&self, rows: &[&[Entry]]) -> Table {
        let mut gram = Table::new(rows.len(), rows.len());
        for (at, row) in rows.iter().enumerate() {
            gram[at].copy_from_slice(&self.common_dots(at, row));
        }
        for feature in (0..self.lines.len()).filter(|&feature| self.lines[feature] == RARE) {
            let postings = self.postings.of(feature);
            for entry in postings {
                let line = &mut gram[entry.index()];
                postings.iter().for_each(|other| line[other.index()] += entry.value * other.value);
            }
        }
        for at in 0..rows.len() {
            (0..at).for_each(|other| gram[at][other] = gram[other][at]);
        }
        gram
    }

    /// The common features' part of a row's dot products, with the rows from `first` on.
    fn common_dots(&self, first: usize, row: &[Entry]) -> Vec<f32> {
        let renumbered = |entry: &Entry| Entry { feature: self.lines[entry.index()], ..*entry };
        let mut entries = Vec::from_iter(row.iter().map(renumbered));
        let common = keep(&mut entries, |entry| entry.feature != RARE);
        self.common.dot_from(first, &entries[..common])
    }
}
