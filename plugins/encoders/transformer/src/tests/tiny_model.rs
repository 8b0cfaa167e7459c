//! Writes a tiny model with seeded weights, laid out as the `transformers` library saves one.
//!
//! The end-to-end tests use this file too, so it depends on nothing else in this crate.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

const WIDTH: usize = 64;
const WIDE: usize = 96;
const LAYERS: usize = 3;
const POSITIONS: usize = 80;

/// Fills `folder` with a model whose type is `bert`, `roberta` or `distilbert`.
pub fn write_tiny_model(folder: &Path, family: &str) {
    let vocabulary = vocabulary();
    let size = vocabulary.len();
    let config = if family == "distilbert" {
        json!({
            "model_type": family, "vocab_size": size, "dim": WIDTH, "hidden_dim": WIDE,
            "n_layers": LAYERS, "n_heads": 4, "max_position_embeddings": POSITIONS,
            "activation": "relu",
        })
    } else {
        json!({
            "model_type": family, "vocab_size": size, "hidden_size": WIDTH,
            "intermediate_size": WIDE, "num_hidden_layers": LAYERS, "num_attention_heads": 4,
            "max_position_embeddings": POSITIONS, "type_vocab_size": 2, "layer_norm_eps": 1e-5,
            "hidden_act": if family == "bert" { "gelu" } else { "gelu_new" },
        })
    };
    let tokenizer = json!({
        "version": "1.0", "truncation": null, "padding": null, "decoder": null,
        "added_tokens": [{
            "id": 3, "content": "[SEP]", "special": true, "normalized": false,
            "single_word": false, "lstrip": false, "rstrip": false,
        }],
        "normalizer": {
            "type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
            "strip_accents": null, "lowercase": true,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": vocabulary,
        },
    });
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
    fs::write(folder.join("model.safetensors"), safetensors(family, size)).unwrap();
}

/// Four special pieces, the letters from id 4, the letters inside a word from 30, and `bank`.
fn vocabulary() -> Map<String, Value> {
    let special = ["[UNK]", "[PAD]", "[CLS]", "[SEP]"].map(String::from);
    let letters =
        ["", "##"].into_iter().flat_map(|mark| ('a'..='z').map(move |c| format!("{mark}{c}")));
    let pieces = special.into_iter().chain(letters).chain(["bank".to_owned()]);
    pieces.zip(0..).map(|(piece, id)| (piece, json!(id))).collect()
}

fn shapes(family: &str, vocabulary: usize) -> Vec<(String, Vec<usize>)> {
    let table = |name, rows| (format!("embeddings.{name}_embeddings.weight"), vec![rows, WIDTH]);
    let mut shapes = vec![table("word", vocabulary), table("position", POSITIONS)];
    let (stack, parts) = if family == "distilbert" {
        (
            "transformer",
            "attention.q_lin attention.k_lin attention.v_lin attention.out_lin \
          sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm",
        )
    } else {
        shapes.push(table("token_type", 2));
        (
            "encoder",
            "attention.self.query attention.self.key attention.self.value \
          attention.output.dense attention.output.LayerNorm intermediate.dense output.dense \
          output.LayerNorm",
        )
    };
    let mut add = |name: String, shape: &[usize]| {
        shapes.push((format!("{name}.weight"), shape.to_vec()));
        shapes.push((format!("{name}.bias"), vec![shape[0]]));
    };
    let (square, norm): (&[usize], &[usize]) = (&[WIDTH, WIDTH], &[WIDTH]);
    add("embeddings.LayerNorm".to_owned(), norm);
    for layer in 0..LAYERS {
        let sizes = [square, square, square, square, norm, &[WIDE, WIDTH], &[WIDTH, WIDE], norm];
        for (part, shape) in parts.split(' ').zip(sizes) {
            add(format!("{stack}.layer.{layer}.{part}"), shape);
        }
    }
    shapes
}

fn safetensors(family: &str, vocabulary: usize) -> Vec<u8> {
    // The reference vectors depend on these very numbers, which no library promises to keep.
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as f32 / 65_536.0 - 0.5
    };
    let (mut header, mut data) = (Map::new(), Vec::new());
    for (name, shape) in shapes(family, vocabulary) {
        let is_scale = shape.len() == 1 && name.ends_with("weight");
        let start = data.len();
        for _ in 0..shape.iter().product() {
            data.extend((random() / 2.0 + f32::from(is_scale)).to_le_bytes());
        }
        let entry = json!({"dtype": "F32", "shape": shape, "data_offsets": [start, data.len()]});
        header.insert(format!("{family}.{name}"), entry);
    }
    let header = Value::Object(header).to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
}
