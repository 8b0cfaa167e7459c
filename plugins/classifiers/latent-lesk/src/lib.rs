//! Lesk's algorithm in a latent space (Basile et al. 2014), where `trout` is near `fish` although
//! no definition has both. The space is induced from the dictionary and the training text.

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Bags, cosines, sum};
use sensemble_toolkit::encoded::normalise;
use sensemble_toolkit::{check, subspace};

/// Only the commonest stems get a vector. The others occur too seldom to be placed.
const MOST_STEMS: usize = 18_000;
/// Turns a cosine into the logarithm of odds.
const SCALE: f32 = 3.0;

#[derive(Serialize, Deserialize)]
struct LatentLesk {
    /// The size of a word's vector.
    dimensions: usize,
}

impl Default for LatentLesk {
    fn default() -> Self {
        Self { dimensions: 128 }
    }
}

/// A vector for each of the commonest stems, by latent semantic analysis.
struct Space {
    bags: Rc<Bags>,
    vectors: Vec<Vec<f32>>,
}

impl Space {
    fn new(
        bags: Rc<Bags>,
        dictionary: &Dictionary,
        text: &TrainingText,
        dimensions: usize,
    ) -> Self {
        let mut texts =
            Vec::from_iter(dictionary.synsets().map(|it| bags.bag(it.synset()).to_vec()));
        for passage in text.passages() {
            let (stems, mut weights): (Vec<_>, Vec<_>) =
                passage.map(|it| (it.stem, bags.idf(it))).unzip();
            normalise(&mut weights);
            texts.push(stems.into_iter().zip(weights).collect());
        }
        let mut totals = vec![0.0; text.vocabulary_size()];
        texts.iter().flatten().for_each(|(stem, weight)| totals[stem.index()] += weight);
        let mut stems = Vec::from_iter((0..totals.len()).filter(|&stem| totals[stem] > 0.0));
        stems.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        stems.truncate(MOST_STEMS);
        let mut rows = vec![None; totals.len()];
        (0..).zip(&stems).for_each(|(row, &stem)| rows[stem] = Some(row));
        // Dividing by the root of its total keeps a common stem from having a dimension to itself.
        let cell = |&(stem, weight): &(Word, f32)| {
            Some((
                rows[stem.index()].filter(|_| weight > 0.0)?,
                f64::from(weight / totals[stem.index()].sqrt()),
            ))
        };
        let columns =
            Vec::from_iter(texts.iter().map(|text| text.iter().filter_map(cell).collect()));
        // With as many dimensions as texts, no two words would be brought together.
        let dimensions = dimensions.min(texts.len().div_ceil(2));
        let points = subspace::leading_by_columns(&columns, stems.len(), dimensions);
        let mut points = Vec::from_iter(points.chunks(dimensions).map(|point| sum([(1.0, point)])));
        // What all texts have in common is taken out of each word.
        let mean = sum(stems.iter().zip(&points).map(|(&stem, point)| (totals[stem], point)));
        for point in &mut points {
            let along = sensemble_toolkit::encoded::dot(point, &mean);
            point.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= along * mean);
        }
        let mut vectors = vec![Vec::new(); totals.len()];
        stems.into_iter().zip(points).for_each(|(stem, point)| vectors[stem] = point);
        Self { bags, vectors }
    }

    fn place(&self, bag: impl IntoIterator<Item = (Word, f32)>) -> Vec<f32> {
        sum(bag.into_iter().map(|(stem, weight)| (weight, &self.vectors[stem.index()])))
    }
}

impl Classifier for LatentLesk {
    type Model = (Rc<Space>, Vec<Vec<f32>>);

    /// A sense's relatives weigh as much together as its own definition does.
    fn train(&self, examples: &Examples) -> Self::Model {
        let bags = Bags::of(examples);
        let space = examples
            .across_folds(|dictionary, text| Space::new(bags, dictionary, text, self.dimensions));
        let words = |entry: &SenseEntry, share: f32| {
            space.bags.bag(entry.synset()).iter().map(move |&(stem, weight)| (stem, weight * share))
        };
        let vector = |entry: &SenseEntry| {
            let share = 1.0 / entry.relatives().len() as f32;
            space.place(
                words(entry, 1.0).chain(entry.relatives().flat_map(|(_, it)| words(&it, share))),
            )
        };
        (space.clone(), examples.entries().iter().map(vector).collect())
    }

    fn scores(&self, (space, senses): &Self::Model, instance: &Instance) -> Scores {
        cosines(senses, &space.place(space.bags.context(instance)), SCALE)
    }

    fn validate(&self) -> Result<(), String> {
        check::within("dimensions", self.dimensions, 2..=1000)
    }
}

export_classifier!("latent-lesk", LatentLesk, needs_dictionary = true);
