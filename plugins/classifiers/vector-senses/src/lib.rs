//! The nearest sense vector, for senses with many examples or none (Loureiro and Jorge 2019).
//!
//! A sense's vector is mostly the mean of its labelled examples. The dictionary's examples and those
//! of its synonyms and relatives steady that, and stand in for it if there is none.

mod discriminant;

use discriminant::Discriminant;
use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Meanings, cosines, mean_vector, own_vector, sum};

/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 3.0;

#[derive(Default, Serialize, Deserialize)]
struct VectorSenses;

impl Classifier for VectorSenses {
    type Model = Vec<Vec<f32>>;

    fn train(&self, examples: &Examples) -> Self::Model {
        let (meanings, all) = (Meanings::of(examples), examples.all_words());
        let vector = |entry: &SenseEntry| {
            sum([
                (2.0, mean_vector(all.examples_of(entry))),
                (1.0, mean_vector(entry.own_examples())),
                (1.0, sum(entry.synonyms().map(|synonym| (1.0, own_vector(&synonym, all))))),
                (1.0, meanings.mean(entry.relatives().map(|(_, relative)| relative), all)),
            ])
        };
        let mut senses = Vec::from_iter(examples.entries().iter().map(vector));
        let stored = |all: &AllWords| all.stored("discriminant", Discriminant::fit);
        examples.across_words(stored).sharpen(&mut senses);
        senses
    }

    fn scores(&self, senses: &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, instance.vector(), SCALE)
    }
}

export_classifier!("vector-senses", VectorSenses, needs_dictionary = true, needs_vectors = true);
