//! Turns word pieces into the first layer's input.

use anyhow::{Result, ensure};
use safetensors::tensor::TensorInfo;

use super::config::Config;
use super::norm::LayerNorm;
use super::weights::Weights;

/// A piece's input is the normalised sum of a vector for what it is and one for where it is.
pub struct Embeddings {
    weights: Weights,
    pieces: TensorInfo,
    /// A row for each position, which includes the vector of the only segment that is used.
    positions: Vec<f32>,
    norm: LayerNorm,
    width: usize,
}

impl Embeddings {
    /// Keeps the file, to read each piece's row when it is needed.
    pub fn load(weights: Weights, config: &Config) -> Result<Self> {
        let width = config.hidden_size;
        let pieces =
            weights.find("embeddings.word_embeddings.weight", &[config.vocab_size, width])?.clone();
        let mut positions = weights.read(
            "embeddings.position_embeddings.weight",
            &[config.max_position_embeddings, width],
        )?;
        positions.drain(..positions.len() - config.longest_sequence() * width);
        if let Some(kinds) = config.segment_kinds() {
            let segments =
                weights.read("embeddings.token_type_embeddings.weight", &[kinds, width])?;
            let first_segment = segments.iter().take(width).cycle();
            positions.iter_mut().zip(first_segment).for_each(|(sum, value)| *sum += value);
        }
        let norm = LayerNorm::load(&weights, "embeddings.LayerNorm", config)?;
        Ok(Self { weights, pieces, positions, norm, width })
    }

    /// Appends a row for each piece of one sequence.
    pub fn append(&self, pieces: &[u32], rows: &mut Vec<f32>) -> Result<()> {
        let start = rows.len();
        for &piece in pieces {
            let piece = piece as usize;
            ensure!(
                piece < self.pieces.shape[0],
                "tokenizer.json has more pieces than the model; they must come from one source"
            );
            let row = piece * self.width..(piece + 1) * self.width;
            rows.extend(self.weights.read_values(&self.pieces, row)?);
        }
        self.norm.add_and_normalise(&mut rows[start..], &self.positions);
        Ok(())
    }
}
