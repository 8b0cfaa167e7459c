//! Encodes each target with a pretrained BERT- or RoBERTa-family model, natively on the CPU.
//!
//! The model reads a window of word pieces around the target. The vector is the sum of a few
//! layers' outputs at the target, averaged over its pieces (as in Hadiwinoto et al. 2019).

mod algebra;
mod model;
mod pieces;
#[cfg(test)]
mod tests;
mod threads;

use std::path::Path;

use sensemble_api::encoder::{Encoder, Passage, Pretrained, Purpose};
use sensemble_api::prelude::*;

use algebra::Precision;
use model::{Config, Network};
use pieces::Cutter;
use threads::map_on_threads;

const ENGLISH_MODEL: &str = "FacebookAI/roberta-base";
const MULTILINGUAL_MODEL: &str = "FacebookAI/xlm-roberta-base";
/// These are trained to place short texts by their meaning, so they need no context.
const ENGLISH_SENTENCE_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL_SENTENCE_MODEL: &str =
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// RoBERTa was trained on long texts, and makes little of a bare phrase.
const ENGLISH_PHRASE_MODEL: &str = "google-bert/bert-base-uncased";

const CONFIG: &str = "config.json";
const TOKENISER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";

#[derive(Serialize, Deserialize)]
struct Transformer {
    /// A name on the Hugging Face Hub, or a folder. With none, the data's language decides.
    model: Option<String>,
    /// How many word pieces are read on each side of the target.
    window: usize,
    /// The layers to sum, counting from 1. With none, the purpose decides.
    layers: Option<Vec<usize>>,
    precision: Precision,
    /// Whether higher layers leave out the pieces that the target pays least attention to.
    /// With none, they do if precision is traded for speed and each target has its own window.
    prune: Option<bool>,
    purpose: Purpose,
}

impl Default for Transformer {
    fn default() -> Self {
        Self {
            model: None,
            window: 32,
            layers: None,
            precision: Precision::Int8,
            prune: None,
            purpose: Purpose::Senses,
        }
    }
}

struct Loaded {
    cutter: Cutter,
    network: Network,
    threads: usize,
}

impl Encoder for Transformer {
    type Model = Loaded;

    fn pretrained(&self, language: &str) -> Option<Pretrained> {
        let default = match (self.purpose, language) {
            (Purpose::WordsAlone, "en") => ENGLISH_SENTENCE_MODEL,
            (Purpose::WordsAlone, _) => MULTILINGUAL_SENTENCE_MODEL,
            (Purpose::Hypernyms, "en") => ENGLISH_PHRASE_MODEL,
            (_, "en") => ENGLISH_MODEL,
            _ => MULTILINGUAL_MODEL,
        };
        Some(Pretrained {
            model: self.model.as_deref().unwrap_or(default).to_owned(),
            files: [CONFIG, TOKENISER, WEIGHTS].map(String::from).into(),
        })
    }

    fn load(&self, folder: &Path, threads: usize) -> Result<Loaded, String> {
        with_causes(|| {
            let config = Config::read(&folder.join(CONFIG))?;
            let cutter =
                Cutter::load(&folder.join(TOKENISER), self.window, config.longest_sequence())?;
            let layers = self.layers.clone();
            let layers =
                layers.unwrap_or_else(|| usual_layers(self.purpose, config.num_hidden_layers));
            let network =
                Network::load(&folder.join(WEIGHTS), config, layers, self.precision, threads)?;
            let is_usual = (self.purpose, self.precision) == (Purpose::Senses, Precision::Int8);
            // Besides both sides, a window has an opening and a closing piece.
            let context = self.prune.unwrap_or(is_usual).then_some(2 * self.window + 2);
            Ok(Loaded { cutter, network: network.pruning(context), threads })
        })
    }

    fn encode(&self, model: &Loaded, passages: &[Passage]) -> Result<Vec<Vec<f32>>, String> {
        with_causes(|| {
            let texts = Vec::from_iter(passages.chunk_by(|a, b| a.text == b.text));
            let windows_of = |(): &mut (), at: usize| {
                let targets = texts[at].iter().map(|passage| passage.target.clone());
                model.cutter.windows(&texts[at][0].text, targets, self.purpose == Purpose::AllWords)
            };
            let windows = map_on_threads(texts.len(), model.threads, || (), windows_of)?;
            let mut windows = Vec::from_iter(windows.into_iter().flatten());
            if self.purpose == Purpose::Hypernyms {
                windows.iter_mut().for_each(|window| model.cutter.hide_target(window));
            }
            model.network.encode(&windows, model.threads)
        })
    }

    fn validate(&self) -> Result<(), String> {
        match &self.layers {
            Some(layers) if layers.is_empty() || layers.contains(&0) => {
                Err("`layers` must list at least one layer, counting from 1".into())
            }
            _ => Ok(()),
        }
    }
}

/// The top layers tell most of a token's context, and the middle ones of its word (Vulić et al. 2020).
fn usual_layers(purpose: Purpose, depth: usize) -> Vec<usize> {
    let third = depth.div_ceil(3);
    match purpose {
        Purpose::Senses | Purpose::AllWords => (depth - third + 1..=depth).collect(),
        Purpose::Words => (depth / 3 + 1..=depth / 3 + third).collect(),
        Purpose::WordsAlone | Purpose::Hypernyms => vec![depth],
    }
}

/// Spells out an error together with all that led to it.
fn with_causes<T>(work: impl FnOnce() -> anyhow::Result<T>) -> Result<T, String> {
    work().map_err(|error| format!("{error:#}"))
}

export_encoder!("transformer", Transformer);
