//! A vector for each meaning, from the examples of all its words (as in Loureiro and Jorge 2019).

use std::rc::Rc;

use sensemble_api::prelude::*;

use crate::encoded::{dot, normalise};
use crate::subspace::add_scaled;

/// More examples of a sense would hardly move their mean.
const MOST_EXAMPLES: usize = 100;

/// The direction of a weighted sum. Empty vectors are passed over, and it is empty if all are.
pub fn sum<Vector: AsRef<[f32]>>(terms: impl IntoIterator<Item = (f32, Vector)>) -> Vec<f32> {
    let mut sum = Vec::new();
    for (weight, vector) in terms {
        sum.resize(sum.len().max(vector.as_ref().len()), 0.0);
        add_scaled(&mut sum, weight, vector.as_ref());
    }
    normalise(&mut sum);
    sum
}

/// The direction of the mean of some instances' vectors.
pub fn mean_vector(instances: impl Iterator<Item = Instance>) -> Vec<f32> {
    let instances = Vec::from_iter(instances.take(MOST_EXAMPLES));
    sum(instances.iter().map(|instance| (1.0, instance.vector())))
}

/// That of a sense's own examples, the dictionary's and the labelled ones.
pub fn own_vector(entry: &SenseEntry, all: &AllWords) -> Vec<f32> {
    mean_vector(entry.own_examples().chain(all.examples_of(entry)))
}

/// A vector's cosine with each sense's, times `scale`.
pub fn cosines(senses: &[Vec<f32>], vector: &[f32], scale: f32) -> Scores {
    let cosine =
        |sense: &Vec<f32>| if sense.len() == vector.len() { dot(sense, vector) } else { 0.0 };
    senses.iter().map(|sense| scale * cosine(sense)).collect()
}

/// A vector for each synset and category that has an example in this fold.
pub struct Meanings {
    synsets: Vec<Vec<f32>>,
    categories: Vec<Vec<f32>>,
}

impl Meanings {
    /// They are made once for all the words of a fold.
    pub fn of<Row>(examples: &Examples<Row>) -> Rc<Self> {
        examples.across_words(|all| {
            let (mut synsets, mut categories) = (Vec::new(), Vec::<Vec<f32>>::new());
            for entry in all.dictionary().synsets() {
                let senses = entry.synonyms().chain([entry.clone()]);
                let vector = sum(senses.map(|sense| (1.0, own_vector(&sense, all))));
                categories.resize(categories.len().max(entry.category() + 1), Vec::new());
                let category = &mut categories[entry.category()];
                category.resize(category.len().max(vector.len()), 0.0);
                add_scaled(category, 1.0, &vector);
                synsets.push(vector);
            }
            categories.iter_mut().for_each(|category| normalise(category));
            Self { synsets, categories }
        })
    }

    /// The direction of the mean of some senses' meanings.
    pub fn mean(&self, senses: impl Iterator<Item = SenseEntry>) -> Vec<f32> {
        sum(senses.map(|sense| (1.0, &self.synsets[sense.synset()])))
    }

    /// That of all meanings in a sense's category.
    pub fn category(&self, sense: &SenseEntry) -> Vec<f32> {
        self.categories[sense.category()].clone()
    }
}
