//! A pretrained transformer: word pieces in, a vector for each target out.

mod attention;
mod config;
mod embeddings;
mod layer;
mod norm;
mod sequence;
mod weights;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::algebra::Precision;
use crate::pieces::Window;
use crate::threads::map_on_threads;
pub use config::Config;
use embeddings::Embeddings;
use layer::{Layer, Workspace};
pub use sequence::Sequence;
use weights::Weights;

/// Windows are batched up to this many pieces: enough to repay fetching a layer's weights,
/// and few enough for the rows to stay in the processor's cache.
const BATCH_PIECES: usize = 384;
/// With pruning, a layer keeps the share of the layers that lie above it, to this power.
const TAPER: f32 = 1.25;

/// The layers of a model, up to the highest that is read.
pub struct Network {
    config: Config,
    embeddings: Embeddings,
    layers: Vec<Layer>,
    /// The layers whose outputs are added up, counting from 1.
    summed: Vec<usize>,
    /// If it prunes, the usual number of pieces in a window besides the target's.
    context: Option<usize>,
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
        Ok(Self { config, embeddings, layers, summed, context: None })
    }

    /// Has each layer keep fewer of a window's `context` pieces than the one below it.
    pub fn pruning(self, context: Option<usize>) -> Self {
        Self { context, ..self }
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
        let (mut states, mut batch) = (Vec::new(), Vec::new());
        // Targets that share a window share its pass, unless each prunes it in its own way.
        for sharing in windows.chunk_by(|a, b| self.context.is_none() && a.pieces == b.pieces) {
            self.embeddings.append(&sharing[0].pieces, &mut states)?;
            batch.push(Sequence::new(sharing));
        }
        let mut vectors = vec![vec![0.0; width]; windows.len()];
        for (number, layer) in (1..).zip(&self.layers) {
            batch.iter_mut().for_each(|sequence| sequence.prune(self.kept_by(number)));
            layer.apply(&mut states, &mut batch, work);
            if self.summed.contains(&number) {
                for (vector, rows) in vectors.iter_mut().zip(Sequence::target_rows(&batch)) {
                    add_mean(vector, &states[rows.start * width..rows.end * width]);
                }
            }
        }
        Ok(vectors)
    }

    /// The most pieces, besides targets, that a layer works out. Nothing reads the top one's.
    fn kept_by(&self, number: usize) -> usize {
        let (above, most) = (self.layers.len() - number, self.layers.len() - 1);
        match self.context {
            _ if above == 0 => 0,
            Some(context) if number > 1 => {
                (context as f32 * (above as f32 / most as f32).powf(TAPER)) as usize
            }
            _ => usize::MAX,
        }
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
