//! Arithmetic on dense vectors.

pub type Dense = Vec<f32>;

/// The vector at a given length. Zeros stay zeros.
pub fn scaled_to(length: f32, mut vector: Dense) -> Dense {
    let old = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    if old > 0.0 {
        vector.iter_mut().for_each(|value| *value *= length / old);
    }
    vector
}
