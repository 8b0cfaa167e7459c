//! Reads a model's shape from its `config.json`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

/// Sums of this many products of 8-bit integers still fit in 32 bits.
const LARGEST_SIZE: usize = 1 << 16;

/// The architectures that share BERT's layers. They differ in the names of their
/// tensors and in how they number positions.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Bert,
    Distilbert,
    #[serde(alias = "xlm-roberta", alias = "camembert")]
    Roberta,
}

/// The function between a layer's two feed-forward maps.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    #[default]
    Gelu,
    #[serde(alias = "gelu_pytorch_tanh", alias = "gelu_fast")]
    GeluNew,
    Relu,
}

/// The sizes and constants of a model. Each alias is DistilBERT's name for the field.
#[derive(Deserialize)]
pub struct Config {
    pub model_type: Family,
    pub vocab_size: usize,
    #[serde(alias = "dim")]
    pub hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    pub intermediate_size: usize,
    #[serde(alias = "n_layers")]
    pub num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    pub num_attention_heads: usize,
    #[serde(default, alias = "activation")]
    pub hidden_act: Activation,
    pub max_position_embeddings: usize,
    type_vocab_size: Option<usize>,
    layer_norm_eps: Option<f32>,
    pad_token_id: Option<usize>,
    position_embedding_type: Option<String>,
    #[serde(default)]
    is_decoder: bool,
}

impl Config {
    /// Reads the file, and refuses a model that this engine would run wrongly.
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&text).with_context(|| {
            format!(
                "{} does not describe a BERT, DistilBERT, RoBERTa or XLM-RoBERTa encoder",
                path.display()
            )
        })
    }

    fn parse(json: &[u8]) -> Result<Self> {
        let config: Self = serde_json::from_slice(json)?;
        if let Some(kind) = &config.position_embedding_type
            && kind != "absolute"
        {
            bail!("its positions are {kind:?}, and only \"absolute\" is supported");
        }
        ensure!(!config.is_decoder, "it is a decoder");
        let sizes = [
            config.hidden_size,
            config.intermediate_size,
            config.num_hidden_layers,
            config.num_attention_heads,
        ];
        let is_sensible = |size| (1..=LARGEST_SIZE).contains(size);
        ensure!(sizes.iter().all(is_sensible), "one of its sizes is zero or over {LARGEST_SIZE}");
        ensure!(
            config.hidden_size.is_multiple_of(config.num_attention_heads),
            "its hidden size is not a multiple of its number of heads"
        );
        Ok(config)
    }

    /// The position of a sequence's first piece. RoBERTa counts on from its padding id.
    pub fn first_position(&self) -> usize {
        match self.model_type {
            Family::Roberta => self.pad_token_id.unwrap_or(1).saturating_add(1),
            Family::Bert | Family::Distilbert => 0,
        }
    }

    /// The most pieces that the model can read at once, special ones included.
    pub fn longest_sequence(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// How many kinds of segment the model tells apart, if it has that notion.
    pub fn segment_kinds(&self) -> Option<usize> {
        (self.model_type != Family::Distilbert).then_some(self.type_vocab_size.unwrap_or(2))
    }

    /// What layer normalisation adds to a variance.
    pub fn epsilon(&self) -> f32 {
        self.layer_norm_eps.unwrap_or(1e-12)
    }
}
