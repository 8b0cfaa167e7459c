//! A pretrained transformer: word pieces in, a vector for each target out.

mod attention;
mod config;
mod embeddings;
mod layer;
mod norm;
mod weights;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::algebra::Precision;
use crate::pieces::Window;
use crate::threads::map_on_threads;
pub use config::Config;
use embeddings::Embeddings;
use layer::{Layer, Span, Wanted, Workspace};
use weights::Weights;

/// Windows are batched up to this many pieces: enough to repay fetching a layer's weights,
/// and few enough for the rows to stay in the processor's cache.
const BATCH_PIECES: usize = 384;

/// The layers of a model, up to the highest that is read.
pub struct Network {
    config: Config,
    embeddings: Embeddings,
    layers: Vec<Layer>,
    /// The layers whose outputs are added up, counting from 1.
    summed: Vec<usize>,
}

impl Network {
    /// Loads as much of the safetensors file as the `summed` layers need.
    pub fn load(
        path: &Path,
        config: Config,
        summed: Vec<usize>,
        precision: Precision,
        threads: usize,
    ) -> Result<Self> {
        let depth = config.num_hidden_layers;
        let highest = *summed.iter().max().context("`layers` names no layer")?;
        ensure!(
            !summed.contains(&0) && highest <= depth,
            "`layers` is {summed:?}, but this model's layers are 1 to {depth}"
        );
        let weights = Weights::open(path)?;
        let layers = map_on_threads(
            highest,
            threads,
            || (),
            |(), index| Layer::load(&weights, &config, index, precision),
        )?;
        let embeddings = Embeddings::load(weights, &config)?;
        Ok(Self { config, embeddings, layers, summed })
    }

    /// For each window, the sum over the chosen layers of the mean of its target's pieces.
    pub fn encode(&self, windows: &[Window], threads: usize) -> Result<Vec<Vec<f32>>> {
        let batches = batches(windows);
        let vectors = map_on_threads(
            batches.len(),
            threads,
            || Workspace::new(&self.config),
            |work, index| self.encode_batch(batches[index], work),
        )?;
        Ok(vectors.into_iter().flatten().collect())
    }

    fn encode_batch(&self, windows: &[Window], work: &mut Workspace) -> Result<Vec<Vec<f32>>> {
        let width = self.config.hidden_size;
        let mut states = Vec::new();
        let mut spans: Vec<Span> = Vec::new();
        // Targets that share a window share its pass through the layers.
        let mut passes = Vec::new();
        for sharing in windows.chunk_by(|a, b| a.pieces == b.pieces) {
            let start = states.len();
            self.embeddings.append(&sharing[0].pieces, &mut states)?;
            let span = |Window { target, .. }: &Window| Span {
                all: start..states.len(),
                target: start + target.start * width..start + target.end * width,
            };
            passes.push(span(&sharing[0]));
            spans.extend(sharing.iter().map(span));
        }

        let mut vectors = vec![vec![0.0; width]; windows.len()];
        let (top, lower) = self.layers.split_last().expect("a network has a layer");
        for (number, layer) in (1..).zip(lower) {
            layer.apply(&mut states, &passes, Wanted::All, work);
            if self.summed.contains(&number) {
                for (vector, span) in vectors.iter_mut().zip(&spans) {
                    add_mean(vector, &states[span.target.clone()]);
                }
            }
        }
        top.apply(&mut states, &spans, Wanted::Targets, work);
        let mut rest = &states[..];
        for (vector, span) in vectors.iter_mut().zip(&spans) {
            let (own, later) = rest.split_at(span.target.len());
            add_mean(vector, own);
            rest = later;
        }
        Ok(vectors)
    }
}

fn batches(windows: &[Window]) -> Vec<&[Window]> {
    let mut batches = Vec::new();
    let (mut start, mut end, mut pieces) = (0, 0, 0);
    for sharing in windows.chunk_by(|a, b| a.pieces == b.pieces) {
        end += sharing.len();
        pieces += sharing[0].pieces.len();
        if pieces >= BATCH_PIECES || end == windows.len() {
            batches.push(&windows[start..end]);
            (start, pieces) = (end, 0);
        }
    }
    batches
}

fn add_mean(sum: &mut [f32], rows: &[f32]) {
    let count = (rows.len() / sum.len()) as f32;
    for row in rows.chunks_exact(sum.len()) {
        sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value / count);
    }
}
