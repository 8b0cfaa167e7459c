//! A vector for each of the commonest stems, by latent semantic analysis of the dictionary's
//! entries and the training text.

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Bags, sum};
use sensemble_toolkit::encoded::{dot, normalise};
use sensemble_toolkit::subspace;

/// The other stems occur too seldom to be placed.
const MOST_STEMS: usize = 18_000;
/// An entry also holds the main words of this many relatives, so that the space knows the graph.
const RELATIVES: usize = 4;
/// What those weigh together, and the least that one of their words may weigh.
const OF_RELATIVES: (f32, f32) = (0.6, 0.09);

type Text = Vec<(Word, f32)>;

fn texts(bags: &Bags, dictionary: &Dictionary, text: &TrainingText) -> Vec<Text> {
    let of_entry = |entry: SenseEntry| {
        let share = OF_RELATIVES.0 / (entry.relatives().len().min(RELATIVES) as f32).sqrt();
        let words = entry.relatives().take(RELATIVES).flat_map(|(_, it)| bags.bag(it.synset()));
        let words = words.map(|&(stem, weight)| (stem, share * weight));
        let own = bags.bag(entry.synset()).iter().copied();
        own.chain(words.filter(|&(_, weight)| weight > OF_RELATIVES.1)).collect()
    };
    let mut texts = Vec::from_iter(dictionary.synsets().map(of_entry));
    for passage in text.passages() {
        let (stems, mut weights): (Vec<_>, Vec<_>) =
            passage.map(|it| (it.stem, bags.idf(it))).unzip();
        normalise(&mut weights);
        texts.push(stems.into_iter().zip(weights).collect());
    }
    texts
}

/// Those of the other stems are empty.
pub fn stem_vectors(
    bags: &Bags,
    dictionary: &Dictionary,
    text: &TrainingText,
    dimensions: usize,
) -> Vec<Vec<f32>> {
    let texts = texts(bags, dictionary, text);
    let mut totals = vec![0.0; text.vocabulary_size()];
    texts.iter().flatten().for_each(|(stem, weight)| totals[stem.index()] += weight);
    let mut stems = Vec::from_iter((0..totals.len()).filter(|&stem| totals[stem] > 0.0));
    stems.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    stems.truncate(MOST_STEMS);
    let mut rows = vec![None; totals.len()];
    (0..).zip(&stems).for_each(|(row, &stem)| rows[stem] = Some(row));
    // Dividing by the root of its total keeps a common stem from having a dimension to itself.
    let cell = |&(stem, weight): &(Word, f32)| {
        let row = rows[stem.index()].filter(|_| weight > 0.0)?;
        Some((row, f64::from(weight / totals[stem.index()].sqrt())))
    };
    let columns = Vec::from_iter(texts.iter().map(|text| text.iter().filter_map(cell).collect()));
    // With as many dimensions as texts, no two words would be brought together.
    let dimensions = dimensions.min(texts.len().div_ceil(2));
    let points = subspace::leading_by_columns(&columns, stems.len(), dimensions);
    let points = Vec::from_iter(points.chunks(dimensions).map(|point| sum([(1.0, point)])));
    // What all texts have in common is taken out of each word.
    let mean = sum(stems.iter().zip(&points).map(|(&stem, point)| (totals[stem], point)));
    let mut vectors = vec![Vec::new(); totals.len()];
    for (stem, mut point) in stems.into_iter().zip(points) {
        let along = dot(&point, &mean);
        point.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= along * mean);
        vectors[stem] = point;
    }
    vectors
}
