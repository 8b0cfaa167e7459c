//! Second-order context vectors (Schütze 1998; Wong, Ziarko and Wong 1985).
//!
//! A word's vector says in which training contexts it occurs, and a context's vector is the sum of
//! its words' vectors. Two contexts can then be alike with no word in common: one with `loan` and
//! one with `deposit` are both near a third that has both. The nearest sense's centroid wins.
//!
//! That sum, at the place of training context `j`, is just the first-order dot product with `j`.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Entry, Features, Index, Table, Vocabulary, check, views};

#[derive(Serialize, Deserialize)]
struct SecondOrder {
    /// Tokens on each side of the target.
    window: usize,
    /// A stem at distance `d` is worth `(1 + d)^-decay` times its idf.
    decay: f32,
    /// The most training contexts that serve as dimensions.
    dimensions: usize,
}

impl Default for SecondOrder {
    fn default() -> Self {
        Self { window: 50, decay: 0.6, dimensions: 400 }
    }
}

/// Turns an instance into its dot products with the first training contexts.
struct ContextVectors {
    words: Features<'static>,
    dimensions: usize,
}

impl Extractor for ContextVectors {
    type Row = Vec<f32>;
    type Fitted = (Vocabulary, Index);

    fn fit(&self, instances: &[Instance]) -> (Self::Fitted, Vec<Vec<f32>>) {
        let (vocabulary, rows) = self.words.fit(instances);
        if rows.len() > self.dimensions {
            sensemble_api::note(
                "a word has more examples than `dimensions`, so a random sample serves as those",
            );
        }
        let contexts = vocabulary.space().index_of_first(self.dimensions);
        let vectors = rows.iter().map(|row| contexts.dots(row)).collect();
        ((vocabulary, contexts), vectors)
    }

    fn row(&self, (vocabulary, contexts): &Self::Fitted, instance: &Instance) -> Vec<f32> {
        contexts.dots(&self.words.row(vocabulary, instance))
    }
}

struct Model {
    /// The dimensions that are this fold's examples. A held-out context is none of them.
    dimensions: Vec<usize>,
    centroids: Table,
}

/// A vector on some of its dimensions, less its mean there. Common words make a context somewhat
/// like all others, and taking away the mean leaves what is special to it.
fn centred(vector: &[f32], dimensions: &[usize]) -> Vec<Entry> {
    let mean = dimensions.iter().map(|&at| vector[at]).sum::<f32>() / dimensions.len() as f32;
    dimensions.iter().map(|&at| Entry::new(at, vector[at] - mean)).collect()
}

impl FeatureClassifier for SecondOrder {
    type Row = Vec<f32>;
    type Model = Model;

    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Vec<f32>> {
        let words = Features::new().cosine(1.0, views::topic(text, self.window, self.decay));
        ContextVectors { words, dimensions: self.dimensions }
    }

    fn train(&self, examples: &Examples<Vec<f32>>) -> Model {
        let size = examples[0].len();
        let dimensions: Vec<_> =
            examples.iter().map(Example::index).filter(|&at| at < size).collect();
        let mut centroids = Table::new(size, examples.sense_count());
        for example in examples {
            let vector = centred(example, &dimensions);
            example.senses().iter().for_each(|&sense| centroids.add(&vector, sense, 1.0));
        }
        centroids.normalise_columns();
        Model { dimensions, centroids }
    }

    fn scores(&self, model: &Model, vector: &Vec<f32>) -> Scores {
        model.centroids.dot(&centred(vector, &model.dimensions)).into()
    }

    fn validate(&self) -> Result<(), String> {
        check::within("decay", self.decay, 0.0..=4.0)?;
        check::within("dimensions", self.dimensions, 2..=4000)
    }
}

export_classifier!("second-order", SecondOrder, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn scores_the_sum_of_word_vectors_against_each_centroid() {
        // Worked out with NumPy from an explicit word-by-context matrix.
        assert_scores(&SecondOrder::default(), [0.1147, 0.1773, -0.3148]);
    }
}
