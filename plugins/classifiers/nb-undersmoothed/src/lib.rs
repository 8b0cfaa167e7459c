//! The faulty naive Bayes of Ilhan et al.'s footnote 3. It is weak on purpose.
//!
//! With almost no smoothing, each word that a sense was never seen with costs it more than all
//! other evidence together. The winner is then the sense that has met the most of the context's
//! words. That favours the commonest sense, whatever the words are.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row};

#[derive(Serialize, Deserialize)]
struct Undersmoothed {
    /// Tokens on each side of the target.
    window: usize,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
}

impl Default for Undersmoothed {
    fn default() -> Self {
        Self { window: 25, smoothing: 1e-9 }
    }
}

impl FeatureClassifier for Undersmoothed {
    type Row = Row;
    type Model = NaiveBayes;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Row> {
        Features::new().counts(|instance, clues| {
            instance.window(self.window).for_each(|(_, token)| clues.word(token.written, 1.0));
        })
    }

    fn train(&self, examples: &Examples<Row>) -> NaiveBayes {
        NaiveBayes::train(examples, self.smoothing, Backoff::Uniform)
    }

    fn scores(&self, model: &NaiveBayes, row: &Row) -> Scores {
        model.scores(row)
    }

    fn validate(&self) -> Result<(), String> {
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-undersmoothed", Undersmoothed, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn punishes_a_sense_hugely_for_each_word_that_it_lacks() {
        // Worked out with NumPy from the formula in `NaiveBayes`.
        assert_scores(&Undersmoothed::default(), [-0.6381, -0.7514, -67.2262]);
    }
}
