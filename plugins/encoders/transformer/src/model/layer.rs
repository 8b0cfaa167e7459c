//! One layer of the transformer: attention, then a feed-forward network.

use anyhow::Result;
use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu};

use super::attention::Attention;
use super::config::{Activation, Config, Family};
use super::norm::LayerNorm;
use super::sequence::Sequence;
use super::weights::Weights;
use crate::algebra::{Linear, Multiplier, Precision};

const BERT_PARTS: [&str; 8] = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
];

const DISTILBERT_PARTS: [&str; 8] = [
    "attention.q_lin",
    "attention.k_lin",
    "attention.v_lin",
    "attention.out_lin",
    "sa_layer_norm",
    "ffn.lin1",
    "ffn.lin2",
    "output_layer_norm",
];

/// The weights of one layer.
pub struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    activation: Activation,
    contract: Linear,
    output_norm: LayerNorm,
}

/// One thread's buffers, which are kept because fresh memory is slow to touch.
pub struct Workspace {
    width: usize,
    multiplier: Multiplier,
    attention: Attention,
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    expanded: Vec<f32>,
    update: Vec<f32>,
}

impl Workspace {
    pub fn new(config: &Config) -> Self {
        Self {
            width: config.hidden_size,
            multiplier: Multiplier::default(),
            attention: Attention::new(config.hidden_size, config.num_attention_heads),
            queries: Vec::new(),
            keys: Vec::new(),
            values: Vec::new(),
            expanded: Vec::new(),
            update: Vec::new(),
        }
    }
}

impl Layer {
    /// Loads the layer at `index`, counting from 0.
    pub fn load(
        weights: &Weights,
        config: &Config,
        index: usize,
        precision: Precision,
    ) -> Result<Self> {
        let (stack, parts) = match config.model_type {
            Family::Distilbert => ("transformer", DISTILBERT_PARTS),
            Family::Bert | Family::Roberta => ("encoder", BERT_PARTS),
        };
        let [query, key, value, merge, attention_norm, expand, contract, output_norm] =
            parts.map(|part| format!("{stack}.layer.{index}.{part}"));
        let linear = |name: String, inputs, outputs| -> Result<Linear> {
            let matrix = weights.read(&format!("{name}.weight"), &[outputs, inputs])?;
            let bias = weights.read(&format!("{name}.bias"), &[outputs])?;
            Ok(Linear::new(&matrix, bias, precision))
        };
        let (narrow, wide) = (config.hidden_size, config.intermediate_size);
        Ok(Self {
            query: linear(query, narrow, narrow)?,
            key: linear(key, narrow, narrow)?,
            value: linear(value, narrow, narrow)?,
            merge: linear(merge, narrow, narrow)?,
            attention_norm: LayerNorm::load(weights, &attention_norm, config)?,
            expand: linear(expand, narrow, wide)?,
            activation: config.hidden_act,
            contract: linear(contract, wide, narrow)?,
            output_norm: LayerNorm::load(weights, &output_norm, config)?,
        })
    }

    /// Replaces `states`, a row for each piece of a batch, by this layer's rows for the pieces that
    /// are kept. Those still attend to the others.
    pub fn apply(&self, states: &mut Vec<f32>, batch: &mut [Sequence], work: &mut Workspace) {
        let Workspace { width, multiplier, attention, queries, keys, values, expanded, update } =
            work;

        multiplier.apply(states, [(&self.key, &mut *keys), (&self.value, &mut *values)]);
        let mut end = 0;
        for (row, _) in batch.iter().flat_map(Sequence::are_kept).enumerate().filter(|it| it.1) {
            states.copy_within(row * *width..(row + 1) * *width, end);
            end += *width;
        }
        states.truncate(end);
        multiplier.apply(states, [(&self.query, &mut *queries)]);
        let (mut asking, mut read) = (0..0, 0..0);
        for sequence in batch {
            let kept = sequence.are_kept().filter(|&is_kept| is_kept).count();
            asking = asking.end..asking.end + kept * *width;
            read = read.end..read.end + sequence.are_kept().len() * *width;
            let context = (&keys[read.clone()], &values[read.clone()]);
            attention.attend(&mut queries[asking.clone()], context, |it| sequence.observe(it));
            sequence.drop_pruned();
        }
        multiplier.apply(queries, [(&self.merge, &mut *update)]);
        self.attention_norm.add_and_normalise(states, update);

        multiplier.apply(states, [(&self.expand, &mut *expanded)]);
        match self.activation {
            Activation::Gelu => Gelu {}.map_mut(expanded),
            Activation::GeluNew => ApproxGelu {}.map_mut(expanded),
            Activation::Relu => expanded.iter_mut().for_each(|value| *value = value.max(0.0)),
        }
        multiplier.apply(expanded, [(&self.contract, &mut *update)]);
        self.output_norm.add_and_normalise(states, update);
    }
}
