//! Layer normalisation, with the sum that always comes before it.

use anyhow::Result;
use rten_simd::SimdOp;
use rten_vecmath::{Sum, SumSquareSub};

use super::config::Config;
use super::weights::Weights;
use crate::algebra::vectorised;

/// Gives each row zero mean and unit variance, then a learnt scale and shift for each column.
pub struct LayerNorm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub fn load(weights: &Weights, name: &str, config: &Config) -> Result<Self> {
        Ok(Self {
            scale: weights.read(&format!("{name}.weight"), &[config.hidden_size])?,
            shift: weights.read(&format!("{name}.bias"), &[config.hidden_size])?,
            epsilon: config.epsilon(),
        })
    }

    /// Replaces each of `rows` by the normalised sum of itself and its row of `added`.
    pub fn add_and_normalise(&self, rows: &mut [f32], added: &[f32]) {
        let width = self.scale.len();
        vectorised(
            #[inline(always)]
            || {
                for (row, added) in rows.chunks_exact_mut(width).zip(added.chunks_exact(width)) {
                    for (value, added) in row.iter_mut().zip(added) {
                        *value += added;
                    }
                    let mean = Sum::new(row).dispatch() / width as f32;
                    let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
                    let factor = (variance + self.epsilon).sqrt().recip();
                    for ((value, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift)
                    {
                        *value = (*value - mean) * factor * scale + shift;
                    }
                }
            },
        );
    }
}
