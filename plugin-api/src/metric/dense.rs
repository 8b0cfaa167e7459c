//! Cosines of dense vectors, such as an encoder's.

use multiversion::multiversion;

use super::{Corpus, Merges, Triangle};
use crate::Word;

/// Separate running totals, which let the processor work on several values at once.
const LANES: usize = 16;
/// This many rows are multiplied together, so that each other vector is fetched once for them all.
const ROWS: usize = 8;

/// The cosine of each pair of candidates' vectors, worked out once.
pub struct DenseCosines {
    vector: fn(&Corpus, Word) -> &[f32],
    dots: Triangle<f32>,
    scales: Vec<f64>,
}

impl DenseCosines {
    /// Compares the `vector` of each candidate, such as [`Corpus::vector_alone`], with every other.
    pub fn new(corpus: &Corpus, vector: fn(&Corpus, Word) -> &[f32]) -> Self {
        let vectors = padded(corpus, vector);
        let mut block = Vec::new();
        let dots = Triangle::new(vectors.len(), |row, out| {
            if row % ROWS == 0 {
                let rows: [_; ROWS] = std::array::from_fn(|at| (row + at).min(vectors.len() - 1));
                block = products(&vectors, rows, row);
            }
            for (out, dots) in out.iter_mut().zip(&block[row % ROWS..]) {
                *out = dots[row % ROWS];
            }
        });
        Self { vector, scales: scales(&dots), dots }
    }

    /// Writes a candidate's cosines with the last `out.len()` candidates.
    pub fn fill_row(&self, row: usize, out: &mut [f64]) {
        self.dots.cosines(row, &self.scales, out);
    }

    /// Follows a re-parsing, which changes only the new classes' vectors.
    pub fn update(&mut self, corpus: &Corpus, merges: &Merges) {
        let vectors = padded(corpus, self.vector);
        self.dots.shrink(merges);
        for row in merges.new_rows() {
            self.dots.set(row, products(&vectors, [row], 0).as_flattened());
        }
        self.scales = scales(&self.dots);
    }
}

type Padded = Vec<[f32; LANES]>;

fn padded(corpus: &Corpus, vector: fn(&Corpus, Word) -> &[f32]) -> Vec<Padded> {
    let pad = |part: &[f32]| std::array::from_fn(|at| part.get(at).copied().unwrap_or(0.0));
    let candidates = corpus.candidates().iter();
    candidates.map(|&word| vector(corpus, word).chunks(LANES).map(pad).collect()).collect()
}

fn scales(dots: &Triangle<f32>) -> Vec<f64> {
    let scale = |square: f32| if square > 0.0 { f64::from(square).sqrt().recip() } else { 0.0 };
    dots.diagonal().map(scale).collect()
}

/// For each vector from `first` on, its dot product with each of `rows`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn products<const N: usize>(vectors: &[Padded], rows: [usize; N], first: usize) -> Vec<[f32; N]> {
    let length = vectors[first].len();
    let own = Vec::from_iter((0..length).map(|at| rows.map(|row| vectors[row][at])));
    let mut dots = Vec::with_capacity(vectors.len() - first);
    for other in &vectors[first..] {
        let mut sums = [[0.0; LANES]; N];
        for (own, other) in own.iter().zip(other) {
            for row in 0..N {
                for lane in 0..LANES {
                    sums[row][lane] += own[row][lane] * other[lane];
                }
            }
        }
        dots.push(sums.map(|lanes| lanes.iter().sum()));
    }
    dots
}
