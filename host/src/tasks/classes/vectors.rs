//! An encoder's vectors for the candidates: in their sentences, alone, and of their hypernyms.

use anyhow::Result;
use sensemble_api::encoder::{Passage, Purpose};
use sensemble_api::metric::inflections;
use sensemble_api::metric::protocol::WordVectors;
use sensemble_api::wire::Block;

use super::hypernyms::hearst_pattern;
use super::sentences;
use crate::datasets::corpus::Corpus;
use crate::engine::encoder::{Encoder, for_purpose};
use crate::engine::{Engine, Member, PluginRecord};
use crate::experiment::Limits;
use crate::text::Language;

/// With more candidates than this, each is read in two sentences and not three, to save time.
const MANY_CANDIDATES: usize = 5000;
/// The share of a word's vector that is taken from its other form's.
const BORROWED: f32 = 0.4;

/// The vectors, and the encoder as it was set up for each of their three kinds.
pub fn encode(
    corpus: &Corpus,
    member: &Member,
    language: &Language,
    limits: Limits,
    engine: &Engine,
) -> Result<(WordVectors, Vec<PluginRecord>)> {
    let mut records = Vec::new();
    // Gives the mean vector of each candidate's passages.
    let mut means = |purpose: Purpose, passages: Vec<Vec<Passage>>| -> Result<_> {
        let member = for_purpose(member, purpose);
        let encoder = Encoder::open(member, language.code(), limits, engine)?;
        records.push(encoder.member.record());
        let (counts, mut size) = (Vec::from_iter(passages.iter().map(Vec::len)), 0);
        let passages = passages.into_iter().flatten().map(|passage| ("words", passage));
        let encoded = encoder.encode(passages, &mut size, engine)?;
        let mut vectors = encoded.vectors();
        let mean = |count: usize| {
            let mut mean = vec![0.0; size];
            for vector in vectors.by_ref().take(count) {
                mean.iter_mut().zip(vector).for_each(|(mean, value)| *mean += value / count as f32);
            }
            mean
        };
        Ok(standardised(counts.into_iter().map(mean).collect()))
    };
    let wanted = if corpus.text.candidates.len() > MANY_CANDIDATES { 2 } else { 3 };
    let in_context = sentences::choose(corpus, wanted)
        .into_iter()
        .map(|occurrences| occurrences.into_iter().map(|it| it.passage(corpus)).collect());
    let in_context = means(Purpose::Words, in_context.collect())?;
    let words =
        || (0..corpus.text.candidates.len()).map(|it| corpus.spelling(it).replace('_', " "));
    let alone = words().map(|text| vec![Passage { target: 0..text.len(), text }]);
    let alone = means(Purpose::WordsAlone, alone.collect())?;
    let patterns = words().map(|word| vec![hearst_pattern(&word, language)]);
    let hypernym = means(Purpose::Hypernyms, patterns.collect())?;
    let pairs = commonest_inflection(corpus);
    let [in_context, hypernym] = [in_context, hypernym].map(|vectors| shared(vectors, &pairs));
    let [in_context, alone, hypernym] =
        [in_context, alone, hypernym].map(|vectors| vectors.into_iter().map(Block).collect());
    Ok((WordVectors { in_context, alone, hypernym }, records))
}

/// The rows of the pairs of candidates that differ by the commonest ending, usually the plural's.
fn commonest_inflection(corpus: &Corpus) -> Vec<[usize; 2]> {
    let forms = (0..corpus.text.candidates.len()).map(|row| corpus.spelling(row));
    let pairs = inflections(forms).into_iter().max_by_key(Vec::len);
    let row = |form| corpus.row(form).expect("each form is a candidate");
    pairs.into_iter().flatten().map(|pair| pair.map(row)).collect()
}

/// Moves each pair's vectors towards each other. A word in use shows its number as much as its kind.
fn shared(mut vectors: Vec<Vec<f32>>, pairs: &[[usize; 2]]) -> Vec<Vec<f32>> {
    for &pair in pairs {
        let [one, other] = vectors.get_disjoint_mut(pair).expect("two forms differ");
        for (one, other) in one.iter_mut().zip(other) {
            let step = BORROWED * (*other - *one);
            (*one, *other) = (*one + step, *other - step);
        }
    }
    vectors
}

/// A transformer has a few huge dimensions, which would otherwise decide every cosine
/// (Timkey and van Schijndel 2021).
fn standardised(mut vectors: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let count = vectors.len() as f64;
    for dimension in 0..vectors[0].len() {
        let values = || vectors.iter().map(|vector| f64::from(vector[dimension]));
        let mean = values().sum::<f64>() / count;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        let scale = if variance > 0.0 { variance.sqrt().recip() } else { 0.0 };
        for vector in &mut vectors {
            vector[dimension] = ((f64::from(vector[dimension]) - mean) * scale) as f32;
        }
    }
    vectors
}

#[test]
fn only_paired_forms_borrow_from_each_other() {
    let vectors = shared(vec![vec![0.0], vec![7.0], vec![10.0]], &[[0, 2]]);
    assert_eq!(vectors, [[4.0], [7.0], [6.0]]);
}
