//! Small numerical functions.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2};

/// The natural logarithm of a positive number, to five decimal places.
///
/// Unlike [`f32::ln`] it has no branches, so the compiler can take several at once.
#[inline]
pub fn ln(x: f32) -> f32 {
    // Split x into m * 2^e with m near 1. Then ln m = 2 atanh((m - 1) / (m + 1)), a quick series.
    let exponent = (x.to_bits() as i32).wrapping_sub(FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    exponent as f32 * LN_2 + ratio * (2.0 + square * (2.0 / 3.0 + square * 0.4))
}

/// Turns scores on a logarithmic scale into probabilities.
pub fn softmax(scores: &mut [f32]) {
    let highest = highest(scores);
    // The floor avoids subnormal numbers, on which processors are very slow.
    scores.iter_mut().for_each(|score| *score = (*score - highest).max(-40.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// Shifts scores on a logarithmic scale so that they are the logarithms of probabilities.
pub fn log_softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let highest = highest(&scores);
    let total: f32 = scores.iter().map(|score| (score - highest).max(-40.0).exp()).sum();
    let log_total = ln(total);
    scores.iter_mut().for_each(|score| *score = *score - highest - log_total);
    scores
}

fn highest(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(f32::MIN, f32::max)
}
