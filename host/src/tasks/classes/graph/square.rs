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

    /// The mean over all pairs of different words, and over each word with its nearest.
    pub fn mean_and_nearest(&self) -> (f64, f64) {
        let values = |row| self.row(row).iter().map(|&value| f64::from(value));
        let of_row = |row| values(row).fold((0.0, 0.0), |(sum, most), it| (sum + it, it.max(most)));
        let (sums, nearest): (Vec<f64>, Vec<f64>) =
            (0..self.size).into_par_iter().map(of_row).unzip();
        let size = self.size as f64;
        (sums.iter().sum::<f64>() / (size * (size - 1.0)), nearest.iter().sum::<f64>() / size)
    }
}
