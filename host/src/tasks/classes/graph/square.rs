//! A full symmetric matrix of similarities, with zeros on its diagonal.

use rayon::prelude::*;

/// Mirroring one half goes tile by tile, so that both halves stay in the processor's cache.
const TILE: usize = 64;

#[derive(Clone)]
pub struct Square {
    size: usize,
    values: Vec<f32>,
}

impl Square {
    /// Has `fill` write each row's similarities to the later rows, over zeros.
    pub fn symmetric(size: usize, fill: impl Fn(usize, &mut [f64]) + Sync) -> Self {
        let mut values = vec![0.0; size * size];
        values.par_chunks_mut(size.max(1)).enumerate().for_each(|(row, values)| {
            let mut later = vec![0.0; size - row - 1];
            fill(row, &mut later);
            for (value, exact) in values[row + 1..].iter_mut().zip(later) {
                *value = exact as f32;
            }
        });
        for left in (0..size).step_by(TILE) {
            for row in left..size {
                for column in left..row.min(left + TILE) {
                    values[row * size + column] = values[column * size + row];
                }
            }
        }
        Self { size, values }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.size..][..self.size]
    }

    pub fn set(&mut self, a: usize, b: usize, value: f32) {
        self.values[a * self.size + b] = value;
        self.values[b * self.size + a] = value;
    }

    /// The mean over pairs of different words, one from each of two classes or both from one.
    pub fn mean_between(&self, left: &[usize], right: &[usize]) -> f64 {
        let row_sum = |&a: &usize| right.iter().map(|&b| f64::from(self.row(a)[b])).sum::<f64>();
        let pairs = left.len() * (right.len() - usize::from(left == right));
        left.iter().map(row_sum).sum::<f64>() / pairs as f64
    }

    /// The mean and standard deviation over pairs of different words.
    pub fn mean_and_deviation(&self) -> (f64, f64) {
        let values =
            (0..self.size).flat_map(|row| &self.row(row)[..row]).map(|&value| f64::from(value));
        let (sum, squares) =
            values.fold((0.0, 0.0), |(sum, squares), value| (sum + value, squares + value * value));
        let pairs = (self.size * self.size.saturating_sub(1) / 2).max(1) as f64;
        (sum / pairs, (squares / pairs - (sum / pairs).powi(2)).max(0.0).sqrt())
    }
}
