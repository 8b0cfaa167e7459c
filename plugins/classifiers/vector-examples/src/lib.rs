//! Kernel ridge regression on a word's labelled examples and the dictionary's, as vectors.
//!
//! A mean blurs a sense that has several uses. This keeps each example, and learns what tells it
//! from the examples of the other senses.

use sensemble_api::prelude::*;
use sensemble_toolkit::encoded::dot;
use sensemble_toolkit::{Table, ridge};

/// The most examples of one sense. The work grows with the cube of their number.
const MOST_EXAMPLES: usize = 60;
/// The penalty on large weights.
const LAMBDA: f32 = 0.3;
/// How fast likeness falls as vectors part.
const SHARPNESS: f32 = 1.5;
/// Turns a score into the logarithm of odds.
const SCALE: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
struct VectorExamples;

fn kernel(a: &Instance, b: &Instance) -> f32 {
    (SHARPNESS * (dot(a.vector(), b.vector()) - 1.0)).exp()
}

impl Classifier for VectorExamples {
    /// The examples, and each one's coefficient for each sense.
    type Model = (Vec<Instance>, Table);

    fn train(&self, examples: &Examples) -> Self::Model {
        let (mut kept, mut senses) = (Vec::new(), Vec::new());
        for (sense, entry) in examples.entries().iter().enumerate() {
            kept.extend(
                entry.examples().chain(examples.all_words().examples_of(entry)).take(MOST_EXAMPLES),
            );
            senses.resize(kept.len(), sense);
        }
        let mut system = Table::new(kept.len(), kept.len() + examples.sense_count());
        for (at, line) in system.lines_mut().enumerate() {
            (at..kept.len()).for_each(|other| line[other] = kernel(&kept[at], &kept[other]));
            line[at] += LAMBDA;
            line[kept.len() + senses[at]] = SCALE;
        }
        (kept, ridge::solve(system))
    }

    fn scores(&self, (kept, coefficients): &Self::Model, instance: &Instance) -> Scores {
        let likeness = |(at, example)| sensemble_toolkit::Entry::new(at, kernel(example, instance));
        coefficients.dot(&Vec::from_iter(kept.iter().enumerate().map(likeness))).into()
    }
}

export_classifier!(
    "vector-examples",
    VectorExamples,
    needs_dictionary = true,
    needs_vectors = true
);
