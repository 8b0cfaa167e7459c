//! The encoder against the reference implementation, and on awkward input.
//!
//! `reference.json` holds vectors that transformers 5.17 computed on PyTorch 2.13, in 32-bit
//! floats, with the target found by the reference tokeniser's own offsets.

mod tiny_model;

use std::path::{Path, PathBuf};
use std::{env, fs};

use sensemble_api::encoder::{Encoder, Passage, Purpose};
use serde::Deserialize;
use tempfile::TempDir;

use crate::algebra::Precision::{self, Full, Int8};
use crate::model::Sequence;
use crate::pieces::{Cutter, Window};
use crate::{CONFIG, TOKENISER, Transformer, WEIGHTS};

#[derive(Deserialize)]
struct Reference {
    layers: Vec<usize>,
    window: usize,
    text: String,
    vector: Vec<f32>,
}

fn tiny(family: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    tiny_model::write_tiny_model(folder.path(), family);
    folder
}

fn encode(
    encoder: &Transformer,
    folder: &Path,
    threads: usize,
    sentences: &[&str],
) -> Result<Vec<Vec<f32>>, String> {
    let passages: Vec<_> = sentences.iter().map(|sentence| Passage::marked(sentence)).collect();
    encoder.encode(&encoder.load(folder, threads)?, &passages)
}

/// The distance from the reference vector, relative to that vector's length.
/// A distance under 0.044 implies a cosine above 0.999.
fn error(model: &str, folder: &Path, precision: Precision) -> f32 {
    let references: serde_json::Value =
        serde_json::from_str(include_str!("reference.json")).unwrap();
    let Reference { layers, window, text, vector } =
        Reference::deserialize(&references[model]).unwrap();
    let (layers, prune) = (Some(layers), Some(false));
    let encoder = Transformer { window, layers, precision, prune, ..Transformer::default() };
    let ours = encode(&encoder, folder, 1, &[&text]).unwrap().remove(0);
    assert_eq!(ours.len(), vector.len());
    let squared_error: f32 = ours.iter().zip(&vector).map(|(a, b)| (a - b).powi(2)).sum();
    (squared_error / vector.iter().map(|value| value * value).sum::<f32>()).sqrt()
}

fn assert_matches_reference(model: &str, folder: &Path) {
    for (precision, tolerance) in [(Full, 1e-4), (Int8, 0.07)] {
        let error = error(model, folder, precision);
        assert!(error < tolerance, "{model} at {precision:?} is out by {error}");
    }
}

#[test]
fn each_family_matches_the_reference_implementation() {
    for family in ["bert", "roberta", "distilbert"] {
        assert_matches_reference(family, tiny(family).path());
    }
}

#[test]
fn a_real_model_matches_the_reference_implementation() {
    let Some(folder) = env::var_os("SENSEMBLE_MINILM").map(PathBuf::from) else {
        return eprintln!("skipped: SENSEMBLE_MINILM does not name a folder with all-MiniLM-L6-v2");
    };
    assert_matches_reference("sentence-transformers/all-MiniLM-L6-v2", &folder);
}

#[test]
fn a_vector_depends_on_neither_its_batch_nor_the_threads() {
    let folder = tiny("roberta");
    let sentences: Vec<String> = (0..40)
        .map(|n| {
            format!("{} [[bank{}]] {}", "so far ".repeat(n % 7), "s".repeat(n % 3), "on ".repeat(n))
        })
        .chain(["[[so]] far on", "so [[far]] on", "so far [[on]]"].map(String::from))
        .collect();
    let sentences: Vec<&str> = sentences.iter().map(String::as_str).collect();
    for (precision, prune) in [(Full, None), (Int8, Some(false)), (Int8, Some(true))] {
        let encoder = Transformer { precision, prune, ..Transformer::default() };
        let together = encode(&encoder, folder.path(), 3, &sentences).unwrap();
        for (sentence, vector) in sentences.iter().zip(together) {
            assert_eq!(encode(&encoder, folder.path(), 1, &[sentence]).unwrap(), [vector]);
        }
    }
}

#[test]
fn pruning_is_the_default_only_for_senses_in_eight_bits_and_spares_short_texts() {
    let folder = tiny("roberta");
    let long = format!("{}[[bank]]{}", "so far ".repeat(20), " on".repeat(40));
    let is_pruned = |precision, purpose, sentence: &str| {
        let [usual, whole] = [None, Some(false)].map(|prune| {
            let encoder = Transformer { precision, purpose, prune, ..Transformer::default() };
            encode(&encoder, folder.path(), 1, &[sentence]).unwrap()
        });
        usual != whole
    };
    assert!(is_pruned(Int8, Purpose::Senses, &long));
    assert!(!is_pruned(Full, Purpose::Senses, &long));
    assert!(!is_pruned(Int8, Purpose::AllWords, &long));
    assert!(!is_pruned(Int8, Purpose::Senses, "so [[far]] on"));
}

#[test]
fn for_hypernyms_one_mask_stands_in_the_targets_place() {
    let folder = tiny("bert");
    let tokeniser = folder.path().join(TOKENISER);
    let vector = |purpose, sentence| {
        let encoder = Transformer { purpose, ..Transformer::default() };
        encode(&encoder, folder.path(), 1, &[sentence]).unwrap()
    };
    // The piece for `bank` becomes the mask.
    let expected = vector(Purpose::WordsAlone, "so far [[bank]] on");
    assert_ne!(vector(Purpose::Hypernyms, "so far [[word]] on"), expected);
    let renamed = fs::read_to_string(&tokeniser).unwrap().replace("bank", "[MASK]");
    fs::write(&tokeniser, renamed).unwrap();
    assert_eq!(vector(Purpose::Hypernyms, "so far [[word]] on"), expected);
}

#[test]
fn pruning_keeps_the_target_and_the_pieces_that_it_attends_to() {
    let windows = [Window { pieces: vec![0; 4], target: 2..3 }];
    let mut sequence = Sequence::new(&windows);
    let (of_others, of_target) = ([1.0, 0.0, 0.0, 0.0], [0.1, 0.2, 0.1, 0.6]);
    sequence.observe(&[of_others, of_others, of_target, of_others].concat());
    sequence.prune(1);
    assert_eq!(Vec::from_iter(sequence.are_kept()), [false, false, true, true]);
    sequence.drop_pruned();
    assert_eq!(Sequence::target_rows(&[sequence])[0], 0..1);
}

#[test]
fn a_window_holds_the_pieces_around_the_target() {
    let folder = tiny("bert");
    let cutter = Cutter::load(&folder.path().join(TOKENISER), 2, 9).unwrap();
    let window = |sentence| {
        let Passage { text, target } = Passage::marked(sentence);
        let window = cutter.windows(&text, [target].into_iter(), false).unwrap().remove(0);
        (window.pieces, window.target)
    };
    assert_eq!(window("[[bank]]"), (vec![2, 56, 3], 1..2));
    assert_eq!(window("a b c [[Banks]] d e f"), (vec![2, 5, 6, 56, 48, 7, 8, 3], 3..5));
    // A target inside a piece takes that piece, and one too long for the model is cut short.
    assert_eq!(window("a b[[an]]k"), (vec![2, 4, 56, 3], 2..3));
    assert_eq!(window("[[aaaaaaaaaaaa]]"), (vec![2, 4, 30, 30, 30, 30, 3], 1..4));
    // The tokeniser drops a zero-width space.
    assert_eq!(window("a [[\u{200b}]]"), (vec![2, 4, 3], 2..3));
    // The brackets are unknown pieces, and not the special piece 3.
    assert_eq!(window("[[a]] [SEP]"), (vec![2, 4, 0, 22, 3], 1..2));
}

#[test]
fn the_language_chooses_the_model_unless_the_experiment_does() {
    let model = |encoder: &Transformer, language| encoder.pretrained(language).unwrap().model;
    let mut encoder = Transformer::default();
    assert_eq!(model(&encoder, "en"), "FacebookAI/roberta-base");
    assert_eq!(model(&encoder, "eu"), "FacebookAI/xlm-roberta-base");
    encoder.model = Some("mine".into());
    assert_eq!(model(&encoder, "en"), "mine");
}

#[test]
fn parameters_that_do_not_fit_the_model_are_refused() {
    let folder = tiny("bert");
    let error = |encoder| encode(&encoder, folder.path(), 1, &[]).unwrap_err();
    let deep = error(Transformer { layers: Some(vec![4]), ..Transformer::default() });
    assert!(deep.contains("layers are 1 to 3"), "{deep}");
    let wide = error(Transformer { window: 39, ..Transformer::default() });
    assert!(wide.contains("room for 38"), "{wide}");
}

#[test]
fn a_damaged_or_foreign_model_is_refused_with_the_cause() {
    let error_after = |file, damage: &dyn Fn(Vec<u8>) -> Vec<u8>| {
        let folder = tiny("bert");
        let path = folder.path().join(file);
        fs::write(&path, damage(fs::read(&path).unwrap())).unwrap();
        encode(&Transformer::default(), folder.path(), 1, &["[[bank]]"]).unwrap_err()
    };
    let edited = |file, from, to| {
        error_after(file, &|bytes| String::from_utf8(bytes).unwrap().replace(from, to).into())
    };
    let cases = [
        (error_after(WEIGHTS, &|bytes| bytes[..bytes.len() - 1].into()), "not a whole safetensors"),
        (error_after(WEIGHTS, &|_| b"version https://git-lfs".into()), "not a whole safetensors"),
        (
            error_after(WEIGHTS, &|bytes| [&bytes[..bytes.len() - 4], &[255; 4]].concat()),
            "not numbers",
        ),
        (error_after(TOKENISER, &|_| b"{".into()), TOKENISER),
        (edited(TOKENISER, "\"bank\":56", "\"x1\":56,\"bank\":57"), "more pieces than the model"),
        (edited(CONFIG, "\"bert\"", "\"mpnet\""), "mpnet"),
        (edited(CONFIG, "\"gelu\"", "\"swish\""), "swish"),
        (edited(CONFIG, "{", "{\"position_embedding_type\":\"relative_key\","), "relative_key"),
        (edited(CONFIG, "96", "95"), "has the shape [96, 64]"),
    ];
    for (error, cause) in cases {
        assert!(error.contains(cause), "{error}");
    }
}
