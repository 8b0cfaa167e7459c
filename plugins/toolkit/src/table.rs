//! A dense table of numbers, and its products with sparse rows. Most learners' time is spent here.

use std::array::from_fn;
use std::ops::{Index, IndexMut};

use multiversion::multiversion;
use sensemble_api::{Examples, Sense};

use crate::math::ln;
use crate::{Entry, Row, feature_count};

/// Lines are padded to a multiple of this, which every processor can add in one instruction.
const LANES: usize = 4;

/// A table of numbers, usually with a line for each feature and a column for each sense.
/// `table[feature][sense]` is a cell.
#[derive(Clone, Debug)]
pub struct Table {
    columns: usize,
    stride: usize,
    cells: Vec<f32>,
}

impl Table {
    /// A table of zeros.
    pub fn new(lines: usize, columns: usize) -> Self {
        let stride = columns.max(1).next_multiple_of(LANES);
        Self { columns, stride, cells: vec![0.0; lines * stride] }
    }

    /// Zeros for each feature and sense of some examples.
    pub fn zeros(examples: &Examples<Row>) -> Self {
        Self::new(feature_count(examples), examples.sense_count())
    }

    /// For each feature and sense, the sum of the feature's values in that sense's examples.
    pub fn sums(examples: &Examples<Row>) -> Self {
        let mut sums = Self::zeros(examples);
        for example in examples {
            for &sense in example.senses() {
                sums.add(example, sense, 1.0);
            }
        }
        sums
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Each line in turn.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.cells.chunks_exact(self.stride).map(|line| &line[..self.columns])
    }

    /// Each line in turn, to be changed.
    pub fn lines_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [f32]> {
        let columns = self.columns;
        self.cells.chunks_exact_mut(self.stride).map(move |line| &mut line[..columns])
    }

    /// Scales each column to length 1, unless it is all zeros.
    pub fn normalise_columns(&mut self) {
        let mut scales = vec![f32::MIN_POSITIVE; self.stride];
        for line in self.cells.chunks_exact(self.stride) {
            scales.iter_mut().zip(line).for_each(|(sum, cell)| *sum += cell * cell);
        }
        scales.iter_mut().for_each(|sum| *sum = sum.sqrt().recip());
        for line in self.cells.chunks_exact_mut(self.stride) {
            line.iter_mut().zip(&scales).for_each(|(cell, scale)| *cell *= scale);
        }
    }

    /// Adds a multiple of a row to one sense's column.
    pub fn add(&mut self, row: &[Entry], sense: Sense, times: f32) {
        let (stride, column) = (self.stride, self.cells_from(sense.index()));
        for entry in row {
            column[entry.index() * stride] += times * entry.value;
        }
    }

    /// Adds a multiple of a row to every column.
    pub fn add_to_each(&mut self, row: &[Entry], times: &[f32]) {
        // Eight at a time, so that the multiples stay in registers.
        for (start, times) in (0..).step_by(2 * LANES).zip(times[..self.columns].chunks(2 * LANES))
        {
            match times.len() {
                _ if times.iter().all(|&times| times == 0.0) => {}
                ..=LANES => self.add_to_tile::<LANES>(row, start, times),
                _ => self.add_to_tile::<{ 2 * LANES }>(row, start, times),
            }
        }
    }

    fn add_to_tile<const WIDTH: usize>(&mut self, row: &[Entry], start: usize, times: &[f32]) {
        let padded: [f32; WIDTH] = from_fn(|at| times.get(at).copied().unwrap_or(0.0));
        let (stride, cells) = (self.stride, self.cells_from(start));
        for &entry in row {
            let tile = &mut cells[entry.index() * stride..][..WIDTH];
            for (cell, times) in tile.iter_mut().zip(padded) {
                *cell += times * entry.value;
            }
        }
    }

    /// The cells from a column of the first line onward. A table may have no lines.
    fn cells_from(&mut self, column: usize) -> &mut [f32] {
        self.cells.get_mut(column..).unwrap_or_default()
    }

    /// For each column, the sum over a row's entries of `value * cell`.
    pub fn dot(&self, row: &[Entry]) -> Vec<f32> {
        self.dot_from(0, row)
    }

    /// The same as [`dot`](Self::dot), where the columns before `first` are not needed.
    pub(crate) fn dot_from(&self, first: usize, row: &[Entry]) -> Vec<f32> {
        let terms = row.iter().map(|&entry| (entry, move |cell, _| entry.value * cell));
        self.sum_terms(first, &[], terms)
    }

    /// For each column, the sum over entries of `value * ln(scale * cell + offset)`. Each column
    /// has a scale and each entry an offset. They must make the sum in brackets positive.
    ///
    /// Naive Bayes takes its logarithms here, as it scores, because most cells are never asked for.
    pub fn dot_ln(&self, scales: &[f32], entries: &[(Entry, f32)]) -> Vec<f32> {
        let terms = entries.iter().map(|&(entry, offset)| {
            (entry, move |cell: f32, scale: f32| entry.value * ln(scale * cell + offset))
        });
        self.sum_terms(0, scales, terms)
    }

    /// For each column from `first`, the sum of `term(cell, scale)` over the entries' lines.
    /// It works on tiles of columns whose width the compiler knows, so that sums stay in registers.
    fn sum_terms<Term: Fn(f32, f32) -> f32>(
        &self,
        first: usize,
        scales: &[f32],
        terms: impl Iterator<Item = (Entry, Term)> + Clone,
    ) -> Vec<f32> {
        let mut sums = Vec::with_capacity(self.stride);
        sums.resize(first - first % LANES, 0.0);
        while sums.len() < self.stride {
            match (self.stride - sums.len()) / LANES {
                1 => sum_tile::<4, _>(self, scales, terms.clone(), &mut sums),
                2 => sum_tile::<8, _>(self, scales, terms.clone(), &mut sums),
                3 => sum_tile::<12, _>(self, scales, terms.clone(), &mut sums),
                4..8 => sum_tile::<16, _>(self, scales, terms.clone(), &mut sums),
                8..16 => sum_tile::<32, _>(self, scales, terms.clone(), &mut sums),
                _ => sum_tile::<64, _>(self, scales, terms.clone(), &mut sums),
            }
        }
        sums.truncate(self.columns);
        sums
    }
}

/// Appends the sums of a table's next `WIDTH` columns.
#[multiversion(targets("x86_64+avx2"))]
fn sum_tile<const WIDTH: usize, Term: Fn(f32, f32) -> f32>(
    table: &Table,
    scales: &[f32],
    terms: impl Iterator<Item = (Entry, Term)>,
    done: &mut Vec<f32>,
) {
    let start = done.len();
    let scales: [f32; WIDTH] = from_fn(|at| scales.get(start + at).copied().unwrap_or(0.0));
    let (cells, mut sums) = (table.cells.get(start..).unwrap_or_default(), [0.0; WIDTH]);
    for (entry, term) in terms {
        let tile = &cells[entry.index() * table.stride..][..WIDTH];
        for column in 0..WIDTH {
            sums[column] += term(tile[column], scales[column]);
        }
    }
    done.extend_from_slice(&sums);
}

impl Index<usize> for Table {
    type Output = [f32];

    #[inline]
    fn index(&self, line: usize) -> &[f32] {
        &self.cells[line * self.stride..][..self.columns]
    }
}

impl IndexMut<usize> for Table {
    #[inline]
    fn index_mut(&mut self, line: usize) -> &mut [f32] {
        &mut self.cells[line * self.stride..][..self.columns]
    }
}
