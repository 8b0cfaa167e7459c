//! Makes the cosines of different words' vectors comparable (Su et al. 2021).
//!
//! A transformer's vectors all point much the same way, and a few directions hold most of their
//! spread. So they are centred, and each of their main directions is scaled to the same spread.

use nalgebra::DMatrix;
use rayon::prelude::*;
use sensemble_api::wire::Block;
use serde::{Deserialize, Serialize};

/// About this many vectors are enough to find the directions.
const SAMPLE: usize = 25_000;
/// Vectors that are multiplied at once.
const BATCH: usize = 256;
/// Numbers are kept in 8 bits, on a scale whose ends are this many times their usual size.
const RANGE: f32 = 8.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Whitening {
    mean: Block<f32>,
    /// It has a column for each of the encoder's dimensions.
    matrix: Block<f32>,
}

/// Whitened vectors of length 1, at a quarter of their size in floats.
#[derive(Default, Serialize, Deserialize)]
pub struct Rows {
    pub size: usize,
    pub numbers: Block<i8>,
}

impl Whitening {
    /// Keeps up to `size` directions. `shrinkage` is added to each one's variance, as a share of the
    /// mean variance. The order of the vectors makes no difference.
    pub fn fit(mut vectors: Vec<&[f32]>, size: usize, shrinkage: f32) -> Self {
        let hash = |vector: &&[f32]| xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(vector));
        vectors.par_sort_by_cached_key(hash);
        vectors.truncate(SAMPLE);
        let (count, width) = (vectors.len(), vectors[0].len());
        let mut data = DMatrix::from_vec(width, count, vectors.concat());
        let mean = data.column_mean();
        data.column_iter_mut().for_each(|mut column| column -= &mean);
        let eigen = (&data * data.transpose() / count as f32).cast::<f64>().symmetric_eigen();
        let mut order = Vec::from_iter(0..width);
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        // Few vectors say little about the directions, so then all are kept and hardly scaled.
        order.truncate(if count > 4 * width { size } else { width });
        let shrinkage = f64::from(shrinkage) + (4.0 * width as f64 / count as f64).powi(2);
        let added = (shrinkage * eigen.eigenvalues.mean()).max(1e-20);
        let matrix = DMatrix::from_fn(order.len(), width, |row, column| {
            let spread = (eigen.eigenvalues[order[row]].max(0.0) + added).sqrt();
            (eigen.eigenvectors[(column, order[row])] / spread) as f32
        });
        Self { mean: Block(mean.as_slice().to_vec()), matrix: Block(matrix.as_slice().to_vec()) }
    }

    /// The length of the encoder's vectors.
    pub fn width(&self) -> usize {
        self.mean.0.len()
    }

    pub fn apply(&self, vectors: &[&[f32]]) -> Rows {
        let (width, size) = (self.width(), self.matrix.0.len() / self.width());
        let matrix = nalgebra::DMatrixView::from_slice(&self.matrix.0, size, width);
        let batch = |vectors: &[&[f32]]| {
            // A narrow product would be added up in another order, and so rounded differently.
            let mut data = DMatrix::zeros(width, vectors.len().max(8));
            for (column, vector) in data.as_mut_slice().chunks_mut(width).zip(vectors) {
                let centred = vector.iter().zip(&self.mean.0).map(|(value, mean)| value - mean);
                column.iter_mut().zip(centred).for_each(|(cell, value)| *cell = value);
            }
            let mut numbers = Vec::with_capacity(vectors.len() * size);
            for column in (matrix * data).column_iter().take(vectors.len()) {
                let scale = (column.norm().max(1e-20) * step(size)).recip();
                numbers.extend(column.iter().map(|value| (value * scale).round() as i8));
            }
            numbers
        };
        let batches: Vec<_> = vectors.par_chunks(BATCH).map(batch).collect();
        Rows { size, numbers: Block(batches.concat()) }
    }
}

/// What the number 1 stands for, in a vector of length 1 that has `size` numbers.
fn step(size: usize) -> f32 {
    (RANGE / (size as f32).sqrt()).min(1.0) / 127.0
}

impl Rows {
    pub fn count(&self) -> usize {
        self.numbers.0.len() / self.size.max(1)
    }

    /// Some rows, one after another.
    pub fn values(&self, rows: &[usize]) -> Vec<f32> {
        let (size, mut values) = (self.size, vec![0.0; rows.len() * self.size]);
        let step = step(size);
        values.par_chunks_mut(size.max(1)).zip(rows).with_min_len(BATCH).for_each(
            |(values, row)| {
                let numbers = &self.numbers.0[row * size..][..size];
                values
                    .iter_mut()
                    .zip(numbers)
                    .for_each(|(value, &number)| *value = f32::from(number) * step);
            },
        );
        values
    }
}
