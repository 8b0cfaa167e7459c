//! The traits that a classifier implements.
//!
//! Each lexelt is a task of its own: a classifier is trained once for each fold of each lexelt, and
//! once more on all its examples.

mod counts;
mod examples;
#[doc(hidden)]
pub mod protocol;
mod scores;
#[doc(hidden)]
pub mod session;

pub use counts::Counts;
pub use examples::{Example, Examples};
pub use scores::{Scores, Sense};

use std::borrow::Borrow;

use crate::{Instance, TrainingText};

/// A classifier that reads instances directly. Start here.
pub trait Classifier {
    /// What training learns.
    type Model;

    /// Learns from one lexelt's examples. Every sense has at least one, unless the classifier
    /// needs the [dictionary](crate::dictionary).
    fn train(&self, examples: &Examples) -> Self::Model;

    /// Scores the senses for an instance. To give just a sense, return `sense.into()`.
    fn scores(&self, model: &Self::Model, instance: &Instance) -> Scores;

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// A classifier that first turns each instance into a row of features, once for all folds.
pub trait FeatureClassifier {
    /// One instance's features.
    type Row;
    /// What training learns.
    type Model;

    /// Says how instances become rows. It is called once, and may study the text of all words.
    /// A closure from `&Instance` to a row will do.
    fn extractor(&self, text: &TrainingText) -> impl Extractor<Row = Self::Row>;

    /// Learns from one lexelt's examples. Every sense has at least one, unless the classifier
    /// needs the [dictionary](crate::dictionary).
    fn train(&self, examples: &Examples<Self::Row>) -> Self::Model;

    /// Scores the senses for a row.
    fn scores(&self, model: &Self::Model, row: &Self::Row) -> Scores;

    /// The [`scores`](Self::scores) of each row. Override it where a batch is quicker.
    fn scores_of_each<R: Borrow<Self::Row>>(
        &self,
        model: &Self::Model,
        rows: impl Iterator<Item = R>,
    ) -> Vec<Scores> {
        rows.map(|row| self.scores(model, row.borrow())).collect()
    }

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Turns instances into rows without seeing a label.
pub trait Extractor {
    /// One instance's features.
    type Row;
    /// What it keeps of a lexelt's training instances, such as a numbering of their features.
    type Fitted;

    /// The rows of one lexelt's training instances, in the order given.
    fn fit(&self, instances: &[Instance]) -> (Self::Fitted, Vec<Self::Row>);

    /// The row of a new instance of that lexelt.
    fn row(&self, fitted: &Self::Fitted, instance: &Instance) -> Self::Row;
}

impl<Row, F: Fn(&Instance) -> Row> Extractor for F {
    type Row = Row;
    type Fitted = ();

    fn fit(&self, instances: &[Instance]) -> ((), Vec<Row>) {
        ((), instances.iter().map(self).collect())
    }

    fn row(&self, (): &(), instance: &Instance) -> Row {
        self(instance)
    }
}

impl<C: Classifier> FeatureClassifier for C {
    type Row = Instance;
    type Model = C::Model;

    fn extractor(&self, _: &TrainingText) -> impl Extractor<Row = Instance> {
        Instance::clone
    }

    fn train(&self, examples: &Examples) -> C::Model {
        Classifier::train(self, examples)
    }

    fn scores(&self, model: &C::Model, instance: &Instance) -> Scores {
        Classifier::scores(self, model, instance)
    }

    fn validate(&self) -> Result<(), String> {
        Classifier::validate(self)
    }
}

/// Makes this library a classifier plugin, given its name and its type.
///
/// The type implements [`Classifier`] or [`FeatureClassifier`], and also `Default`, `Serialize`
/// and `Deserialize`. Any of `summary = "…"`, `authors = ["…"]`, `needs_vectors = true` and
/// `needs_dictionary = true` may follow.
#[macro_export]
macro_rules! export_classifier {
    ($name:expr, $plugin:ty $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::export_plugin!(classifier::session, $name, $plugin $(, $key = $value)*);
    };
}
