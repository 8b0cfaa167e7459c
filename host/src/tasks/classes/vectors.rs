//! An encoder's vectors for the candidates: in their sentences, and alone.

use anyhow::Result;
use sensemble_api::encoder::{Passage, Purpose};
use sensemble_api::metric::protocol::WordVectors;
use sensemble_api::wire::Block;

use super::sentences;
use crate::datasets::corpus::Corpus;
use crate::engine::encoder::{Encoder, for_purpose};
use crate::engine::{Engine, Member, PluginRecord};
use crate::experiment::Limits;
use crate::text::Language;

/// The vectors, and the encoder as it was set up for each of their two kinds.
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
    let in_context = sentences::choose(corpus)
        .into_iter()
        .map(|occurrences| occurrences.into_iter().map(|it| it.passage(corpus)).collect());
    let in_context = means(Purpose::Words, in_context.collect())?;
    let alone = (0..corpus.text.candidates.len()).map(|row| {
        let text = corpus.spelling(row).replace('_', " ");
        vec![Passage { target: 0..text.len(), text }]
    });
    let alone = means(Purpose::WordsAlone, alone.collect())?;
    Ok((WordVectors { in_context, alone }, records))
}

/// A transformer has a few huge dimensions, which would otherwise decide every cosine
/// (Timkey and van Schijndel 2021).
fn standardised(mut vectors: Vec<Vec<f32>>) -> Vec<Block<f32>> {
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
    vectors.into_iter().map(Block).collect()
}
