//! How often the ensemble is right when it claims a confidence.

use serde::{Deserialize, Serialize};

const BINS: usize = 10;

/// The answers whose confidence fell in one of [`BINS`] equal ranges.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bin {
    pub count: usize,
    pub confidence: f64,
    pub accuracy: f64,
}

/// The bins that are not empty, from each answer's confidence and whether it was right.
pub fn reliability(answers: impl Iterator<Item = (f32, bool)>) -> Vec<Bin> {
    let mut sums = [Bin::default(); BINS];
    for (confidence, is_right) in answers {
        let sum = &mut sums[((confidence * BINS as f32) as usize).min(BINS - 1)];
        sum.count += 1;
        sum.confidence += f64::from(confidence);
        sum.accuracy += f64::from(is_right);
    }
    let mean = |Bin { count, confidence, accuracy }| Bin {
        count,
        confidence: confidence / count as f64,
        accuracy: accuracy / count as f64,
    };
    sums.into_iter().filter(|sum| sum.count > 0).map(mean).collect()
}

/// The mean gap between an answer's bin's confidence and its accuracy.
pub fn calibration_error(bins: &[Bin]) -> f64 {
    let gaps = bins.iter().map(|bin| bin.count as f64 * (bin.confidence - bin.accuracy).abs());
    gaps.sum::<f64>() / bins.iter().map(|bin| bin.count).sum::<usize>() as f64
}
