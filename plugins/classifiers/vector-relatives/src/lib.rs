//! Judges a sense by other words alone: its synonyms, relatives, siblings and category.
//!
//! It uses none of the sense's own examples, so a rare sense has the same chance as a common one.

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Meanings, cosines, own_vector, sum};

/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 4.0;

#[derive(Default, Serialize, Deserialize)]
struct VectorRelatives;

fn related(entry: &SenseEntry, wanted: Relation) -> Vec<SenseEntry> {
    entry.relatives().filter(|(relation, _)| *relation == wanted).map(|(_, it)| it).collect()
}

impl Classifier for VectorRelatives {
    type Model = Vec<Vec<f32>>;

    fn train(&self, examples: &Examples) -> Self::Model {
        let (meanings, all) = (Meanings::of(examples), examples.all_words());
        let vector = |entry: &SenseEntry| {
            let parents = related(entry, Relation::Hypernym);
            let siblings = parents.iter().flat_map(|parent| related(parent, Relation::Hyponym));
            let parts = [
                sum(entry.synonyms().map(|synonym| (1.0, own_vector(&synonym, all)))),
                meanings.mean(entry.relatives().map(|(_, relative)| relative), all),
                meanings.mean(siblings.filter(|sibling| sibling.synset() != entry.synset()), all),
                meanings.category(entry, all),
            ];
            sum(parts.map(|part| (1.0, part)))
        };
        examples.entries().iter().map(vector).collect()
    }

    fn scores(&self, senses: &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, instance.vector(), SCALE)
    }
}

export_classifier!(
    "vector-relatives",
    VectorRelatives,
    needs_dictionary = true,
    needs_vectors = true
);
