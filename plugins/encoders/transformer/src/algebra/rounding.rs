//! Rounds rows of numbers to 8-bit integers, losing as little as possible.
//!
//! A few of a transformer's columns are tens of times larger than the rest. Rounded as they
//! are, those use up the whole range and leave the others a bit or two. So each row is first
//! rotated, which spreads them over many columns (Ashkboos et al. 2024, QuaRot). Weights are
//! rotated alike, and that leaves every dot product as it was.

use super::vectorised;

/// The byte that stands for zero.
pub const ZERO: u8 = 128;

/// The rotation mixes runs of at least this many values, which fill a vector register.
const SHORTEST_RUN: usize = 16;

/// Rotated rows, in which byte `b` of row `r` stands for `(b - ZERO) * steps[r]`.
#[derive(Default)]
pub struct Rounded {
    pub bytes: Vec<u8>,
    pub steps: Vec<f32>,
}

impl Rounded {
    /// Replaces the contents by `rows`, rounded to at most `levels` steps either side of zero.
    pub fn fill(&mut self, rows: &[f32], width: usize, levels: u8) {
        self.bytes.resize(rows.len(), ZERO);
        self.steps.clear();
        let mut rotated = vec![0.0; width];
        vectorised(
            #[inline(always)]
            || {
                for (row, bytes) in rows.chunks_exact(width).zip(self.bytes.chunks_exact_mut(width))
                {
                    rotated.copy_from_slice(row);
                    let stretch = rotate(&mut rotated);
                    self.steps.push(round(&rotated, levels, bytes) / stretch);
                }
            },
        );
    }
}

/// Applies the first stages of a Walsh-Hadamard transform, and returns the factor by which
/// they lengthened the row.
#[inline(always)]
fn rotate(row: &mut [f32]) -> f32 {
    let mut run = row.len();
    while run.is_multiple_of(2 * SHORTEST_RUN) {
        for pair in row.chunks_exact_mut(run) {
            let (left, right) = pair.split_at_mut(run / 2);
            let left = left.as_chunks_mut::<SHORTEST_RUN>().0;
            for (left, right) in left.iter_mut().zip(right.as_chunks_mut::<SHORTEST_RUN>().0) {
                let (a, b) = (*left, *right);
                *left = std::array::from_fn(|i| a[i] + b[i]);
                *right = std::array::from_fn(|i| a[i] - b[i]);
            }
        }
        run /= 2;
    }
    ((row.len() / run) as f32).sqrt()
}

/// Rounds one row, and returns the size of its step.
#[inline(always)]
fn round(row: &[f32], levels: u8, bytes: &mut [u8]) -> f32 {
    // A float this large has no fraction, so adding it rounds, and leaves the integer in the
    // low bits. Unlike a cast, the compiler turns that into vector instructions.
    const ROUNDER: f32 = (3 << 22) as f32 + ZERO as f32;

    // Magnitudes order as their bits do, and integers too are the easier to vectorise.
    let largest = row.iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
    let step = (f32::from_bits(largest) / f32::from(levels)).max(f32::MIN_POSITIVE);
    let steps_per_unit = step.recip();
    for (byte, value) in bytes.iter_mut().zip(row) {
        *byte = (value * steps_per_unit + ROUNDER).to_bits() as u8;
    }
    step
}
