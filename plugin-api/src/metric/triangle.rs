//! A symmetric matrix over the candidates, of which only one half is stored.

use multiversion::multiversion;

use super::Merges;

/// Values for each pair of candidates. Row `i` holds the pairs of `i` with `i` and later ones.
pub struct Triangle<T>(Vec<Vec<T>>);

impl<T: Copy + Default> Triangle<T> {
    /// Makes the matrix by having `fill` write each stored row, which starts as zeros.
    pub fn new(size: usize, fill: impl FnMut(usize, &mut [T])) -> Self {
        let mut triangle = Self((0..size).map(|row| vec![T::default(); size - row]).collect());
        triangle.change(fill);
        triangle
    }

    /// Has `change` revise each stored row.
    pub fn change(&mut self, mut change: impl FnMut(usize, &mut [T])) {
        self.0.iter_mut().enumerate().for_each(|(row, values)| change(row, values));
    }

    /// Each candidate's value with itself.
    pub fn diagonal(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|values| values[0])
    }

    /// Replaces the whole row, and so the column, of one candidate.
    pub fn set(&mut self, row: usize, values: &[T]) {
        for (earlier, &value) in values[..row].iter().enumerate() {
            self.0[earlier][row - earlier] = value;
        }
        self.0[row].copy_from_slice(&values[row..]);
    }

    /// Drops the rows and columns of the candidates that a re-parsing absorbed.
    pub fn shrink(&mut self, merges: &Merges) {
        let size = self.0.len();
        let mut gaps: Vec<usize> = (0..size).filter(|&row| !merges.kept[row]).collect();
        gaps.push(size);
        for (row, values) in self.0.iter_mut().enumerate().filter(|&(row, _)| merges.kept[row]) {
            let later = &gaps[gaps.partition_point(|&gap| gap < row)..];
            let mut end = later[0] - row;
            for pair in later.windows(2) {
                values.copy_within(pair[0] + 1 - row..pair[1] - row, end);
                end += pair[1] - pair[0] - 1;
            }
            values.truncate(end);
        }
        merges.retain(&mut self.0);
    }

    /// Writes the end of a row of cosines, given that the matrix holds dot products and `scales`
    /// holds one over each vector's length.
    pub fn cosines(&self, row: usize, scales: &[f64], out: &mut [f64])
    where
        T: Into<f64>,
    {
        let (first, own) = (scales.len() - out.len(), scales[row]);
        let stored_from = first.max(row);
        let (earlier, later) = out.split_at_mut(stored_from - first);
        for (column, out) in (first..).zip(earlier) {
            *out = self.0[column][row - column].into() * (own * scales[column]);
        }
        scale(&self.0[row][stored_from - row..], own, &scales[stored_from..], later);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn scale<T: Copy + Into<f64>>(products: &[T], own: f64, scales: &[f64], out: &mut [f64]) {
    for ((out, &product), scale) in out.iter_mut().zip(products).zip(scales) {
        *out = product.into() * (own * scale);
    }
}
