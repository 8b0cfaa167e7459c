//! A vector for each meaning, from the examples of all its words (as in Loureiro and Jorge 2019).

use std::cell::OnceCell;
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
    synsets: Vec<OnceCell<Vec<f32>>>,
    categories: Vec<OnceCell<Vec<f32>>>,
}

fn synset_vector(entry: &SenseEntry, all: &AllWords) -> Vec<f32> {
    sum(entry.synonyms().chain([entry.clone()]).map(|sense| (1.0, own_vector(&sense, all))))
}

impl Meanings {
    /// They are shared by all the words of a fold, and each is worked out when it is first wanted.
    pub fn of<Row>(examples: &Examples<Row>) -> Rc<Self> {
        examples.across_words(|all| {
            let categories = all.dictionary().synsets().map(|it| it.category() + 1).max();
            Self {
                synsets: vec![OnceCell::new(); all.dictionary().synsets().len()],
                categories: vec![OnceCell::new(); categories.unwrap_or(0)],
            }
        })
    }

    /// The direction of the mean of some senses' meanings.
    pub fn mean(&self, senses: impl Iterator<Item = SenseEntry>, all: &AllWords) -> Vec<f32> {
        sum(senses
            .map(|it| (1.0, self.synsets[it.synset()].get_or_init(|| synset_vector(&it, all)))))
    }

    /// That of all meanings in a sense's category.
    pub fn category(&self, sense: &SenseEntry, all: &AllWords) -> Vec<f32> {
        let members = all.dictionary().synsets().filter(|it| it.category() == sense.category());
        let mean = || sum(members.map(|it| (1.0, synset_vector(&it, all))));
        self.categories[sense.category()].get_or_init(mean).clone()
    }
}
