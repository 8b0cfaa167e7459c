//! Naive Bayes that chooses its own window.
//!
//! Verbs tend to want a narrow window and nouns a wide one. This trains a model for each size, and
//! keeps the one that best predicts examples that it has not seen. No retraining is needed for
//! that: naive Bayes is only counts, so it can forget one example, be tested on it, and relearn it.

#![forbid(unsafe_code)]

use sensemble_api::prelude::*;
use sensemble_toolkit::views::{self, Form};
use sensemble_toolkit::{Backoff, Features, NaiveBayes, Row, Vocabulary, check};

#[derive(Serialize, Deserialize)]
struct Adaptive {
    /// The sizes to choose from. The earlier wins a tie.
    windows: Vec<usize>,
    /// The most examples on which each size is tested.
    trials: usize,
    /// The back-off distribution's share of each probability, from 0 to 1.
    smoothing: f32,
}

impl Default for Adaptive {
    fn default() -> Self {
        Self { windows: vec![1, 3, 25], trials: 100, smoothing: 0.5 }
    }
}

/// Gives each instance one row for each window.
struct EachWindow(Vec<Features<'static>>);

impl Extractor for EachWindow {
    type Row = Vec<Row>;
    type Fitted = Vec<Vocabulary>;

    fn fit(&self, instances: &[Instance]) -> (Vec<Vocabulary>, Vec<Vec<Row>>) {
        let (vocabularies, rows): (_, Vec<_>) = self.0.iter().map(|w| w.fit(instances)).unzip();
        let mut by_window: Vec<_> = rows.into_iter().map(Vec::into_iter).collect();
        let next_of_each = |_| by_window.iter_mut().filter_map(Iterator::next).collect();
        (vocabularies, instances.iter().map(next_of_each).collect())
    }

    fn row(&self, vocabularies: &Vec<Vocabulary>, instance: &Instance) -> Vec<Row> {
        let windows = self.0.iter().zip(vocabularies);
        windows.map(|(window, vocabulary)| window.row(vocabulary, instance)).collect()
    }
}

impl Adaptive {
    /// The model for one of the windows, and how many left-out examples it gets wrong.
    fn try_window(&self, window: usize, all: &Examples<Vec<Row>>) -> (NaiveBayes, usize) {
        let rows = all.iter().map(|e| Example::new(e.index(), &e.row()[window], e.senses()));
        let examples = Examples::new(rows.collect(), all.sense_count());
        let mut model = NaiveBayes::train(&examples, self.smoothing, Backoff::Marginal);
        let mut errors = 0;
        for example in examples.iter().take(self.trials) {
            model.forget(example);
            errors += usize::from(!example.senses().contains(&model.best(example)));
            model.learn(example);
        }
        (model, errors)
    }
}

impl FeatureClassifier for Adaptive {
    type Row = Vec<Row>;
    /// The chosen window's place in `windows`, and its model.
    type Model = (usize, NaiveBayes);

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Vec<Row>> {
        let with_form = || Features::new().presence(views::form(Form::Real));
        EachWindow(
            self.windows.iter().map(|&size| with_form().presence(views::bag(size))).collect(),
        )
    }

    fn train(&self, examples: &Examples<Vec<Row>>) -> Self::Model {
        let tried = (0..self.windows.len()).map(|at| (at, self.try_window(at, examples)));
        let best = tried.min_by_key(|&(_, (_, errors))| errors);
        let (window, (model, _)) = best.expect("`validate` asks for at least one window");
        (window, model)
    }

    fn scores(&self, (window, model): &Self::Model, rows: &Vec<Row>) -> Scores {
        model.scores(&rows[*window])
    }

    fn validate(&self) -> Result<(), String> {
        if !(1..=20).contains(&self.windows.len()) {
            return Err("`windows` must list from 1 to 20 sizes, such as [1, 3, 25]".into());
        }
        check::within("trials", self.trials, 1..=1_000_000)?;
        NaiveBayes::check(self.smoothing)
    }
}

export_classifier!("nb-adaptive", Adaptive, prior = 0.01);

#[cfg(test)]
mod tests {
    use sensemble_toolkit::testing::assert_scores;

    use super::*;

    #[test]
    fn keeps_the_first_window_with_the_fewest_errors() {
        // Retraining without each example in turn, NumPy finds 3, 1 and 1 errors. These are the
        // scores of the second window.
        assert_scores(&Adaptive::default(), [-0.7970, -0.6183, -4.5582]);
    }
}
