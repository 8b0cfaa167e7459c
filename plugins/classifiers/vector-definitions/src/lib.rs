//! Predicts from a definition what the word's vector looks like in that sense (as in Kumar et al. 2019).
//!
//! One linear map serves all words. It is fitted by ridge regression on the senses that have examples.
//! Both sides are taken relative to the word's other senses, so it learns what tells senses apart.

use nalgebra::{DMatrix, DVector};
use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{cosines, own_vector, sum};

/// The penalty on large weights.
const LAMBDA: f32 = 10.0;
/// A map that was fitted on this many senses is half believed.
const ENOUGH_SENSES: f32 = 1000.0;
/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 11.0;
/// WordNet has this many.
const CATEGORIES: usize = 45;

#[derive(Default, Serialize, Deserialize)]
struct VectorDefinitions;

/// The topic of a sense's definition, that of its relatives' definitions, and its category.
fn describe(entry: &SenseEntry) -> Vec<f32> {
    let relatives = Vec::from_iter(entry.relatives());
    let mut features =
        [entry.topic(), &sum(relatives.iter().map(|(_, it)| (1.0, it.topic())))].concat();
    features.resize(2 * entry.topic().len(), 0.0);
    features.extend((0..CATEGORIES).map(|category| 0.5 * f32::from(category == entry.category())));
    features
}

/// Appends vectors less their mean, each times its weight.
fn extend_centred(table: &mut Vec<f32>, vectors: &[Vec<f32>], weights: &[f32]) {
    let mean = DMatrix::from_vec(vectors[0].len(), vectors.len(), vectors.concat()).column_mean();
    for (vector, weight) in vectors.iter().zip(weights) {
        table.extend(
            vector.iter().zip(mean.as_slice()).map(|(value, mean)| weight * (value - mean)),
        );
    }
}

/// The map, and how far it is believed. There is none if no word has examples of two senses.
#[derive(Serialize, Deserialize)]
struct Map(Option<(DMatrix<f32>, f32)>);

fn learn(all: &AllWords) -> Map {
    let (mut inputs, mut outputs, mut count) = (Vec::new(), Vec::new(), 0);
    let examples = |entry: &SenseEntry| entry.own_examples().count() + all.examples_of(entry).len();
    let known = Vec::from_iter(all.dictionary().entries().filter(|entry| examples(entry) > 0));
    let word = |entry: &SenseEntry| (entry.word(), entry.part_of_speech());
    for senses in known.chunk_by(|a, b| word(a) == word(b)).filter(|senses| senses.len() > 1) {
        // The mean of a few examples is surer than one example.
        let weights =
            Vec::from_iter(senses.iter().map(|it| (examples(it).min(5) as f32).powf(0.25)));
        extend_centred(&mut inputs, &Vec::from_iter(senses.iter().map(describe)), &weights);
        extend_centred(
            &mut outputs,
            &Vec::from_iter(senses.iter().map(|it| own_vector(it, all))),
            &weights,
        );
        count += senses.len();
    }
    Map((count > 0).then(|| {
        let [inputs, outputs] =
            [inputs, outputs].map(|it| DMatrix::from_vec(it.len() / count, count, it));
        let (size, transposed) = (inputs.nrows(), inputs.transpose());
        let gram = inputs * &transposed + DMatrix::identity(size, size) * LAMBDA;
        let inverse = gram.cholesky().expect("the penalty makes it positive definite").inverse();
        (outputs * transposed * inverse, count as f32 / (count as f32 + ENOUGH_SENSES))
    }))
}

impl Classifier for VectorDefinitions {
    type Model = (Vec<Vec<f32>>, f32);

    fn train(&self, examples: &Examples) -> Self::Model {
        let Map(Some((map, trust))) = &*examples.across_words(|all| all.stored("map", learn))
        else {
            return (vec![Vec::new(); examples.sense_count()], 0.0);
        };
        let described =
            Vec::from_iter(examples.entries().iter().map(|it| DVector::from(describe(it))));
        let predicted = map * DMatrix::from_columns(&described);
        (predicted.as_slice().chunks(map.nrows()).map(|it| sum([(1.0, it)])).collect(), *trust)
    }

    fn scores(&self, (senses, trust): &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, instance.vector(), SCALE * trust)
    }
}

export_classifier!(
    "vector-definitions",
    VectorDefinitions,
    needs_dictionary = true,
    needs_vectors = true
);
