//! Dot products of one sparse vector with many, through an inverted index.

use multiversion::multiversion;

/// A vector as `(feature number, weight)` pairs, each feature at most once, in any order.
pub type Sparse = Vec<(u32, f64)>;

/// A feature that more than one vector in this many has is quicker to read as a full column.
const DENSE_SHARE: usize = 6;

/// One over a vector's length, or 0 for an empty vector, whose cosines are then 0.
pub fn inverse_length(vector: &[(u32, f64)]) -> f64 {
    let square: f64 = vector.iter().map(|(_, weight)| weight * weight).sum();
    if square == 0.0 { 0.0 } else { square.sqrt().recip() }
}

/// Scales a vector to length 1, so that its dot products are cosines.
pub fn unit(mut vector: Sparse) -> Sparse {
    let scale = inverse_length(&vector);
    vector.iter_mut().for_each(|(_, weight)| *weight *= scale);
    vector
}

/// A list of vectors, stored feature by feature.
pub struct Products {
    vectors: usize,
    /// Where each feature's column starts in `rows` and `weights`. A column as long as the list
    /// of vectors is a full one.
    starts: Vec<usize>,
    rows: Vec<u32>,
    weights: Vec<f64>,
}

impl Products {
    /// Indexes the vectors.
    pub fn new(vectors: &[Sparse]) -> Self {
        let features = || vectors.iter().flatten().map(|&(feature, _)| feature as usize);
        let mut lengths = vec![0; features().max().map_or(0, |last| last + 1)];
        features().for_each(|feature| lengths[feature] += 1);
        let mut starts = vec![0];
        for (feature, length) in lengths.iter_mut().enumerate() {
            if *length * DENSE_SHARE > vectors.len() {
                *length = vectors.len();
            }
            starts.push(starts[feature] + *length);
        }
        let total = starts[lengths.len()];
        let (mut rows, mut weights, mut next) = (vec![0; total], vec![0.0; total], starts.clone());
        for (row, vector) in vectors.iter().enumerate() {
            for &(feature, weight) in vector {
                let feature = feature as usize;
                let at = if lengths[feature] == vectors.len() {
                    starts[feature] + row
                } else {
                    next[feature]
                };
                (rows[at], weights[at]) = (row as u32, weight);
                next[feature] += 1;
            }
        }
        Self { vectors: vectors.len(), starts, rows, weights }
    }

    /// Adds to `out` the dot products of `query` with the last `out.len()` vectors.
    pub fn add_to(&self, query: &[(u32, f64)], out: &mut [f64]) {
        let first = self.vectors - out.len();
        // Full columns are added four at a time, which saves three passes over `out`.
        let (mut waiting, mut count) = ([(0.0, &[][..]); 4], 0);
        for &(feature, factor) in query {
            let Some(&[start, end]) = self.starts.get(feature as usize..feature as usize + 2)
            else {
                continue;
            };
            if end - start == self.vectors {
                waiting[count] = (factor, &self.weights[start + first..end]);
                count = (count + 1) % waiting.len();
                if count == 0 {
                    add_four(waiting, out);
                }
                continue;
            }
            let column = self.rows[start..end].iter().zip(&self.weights[start..end]);
            for (&row, weight) in column.rev() {
                // An earlier row wraps round, so one test finds both ends of `out`.
                let Some(sum) = out.get_mut((row as usize).wrapping_sub(first)) else { break };
                *sum += factor * weight;
            }
        }
        if count > 0 {
            let nothing = (0.0, waiting[0].1);
            waiting[count..].fill(nothing);
            add_four(waiting, out);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_four(columns: [(f64, &[f64]); 4], out: &mut [f64]) {
    let [(a, w), (b, x), (c, y), (d, z)] = columns;
    for ((((sum, w), x), y), z) in out.iter_mut().zip(w).zip(x).zip(y).zip(z) {
        *sum += (a * w + b * x) + (c * y + d * z);
    }
}
