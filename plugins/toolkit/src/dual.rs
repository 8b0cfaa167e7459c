//! Dual coordinate descent, which trains several kinds of linear model.
//!
//! The best weights of a regularised linear model are a sum of its examples' rows, each with a
//! *coefficient* for each sense. Descent visits one example at a time and improves its coefficients
//! while the others stand still. Models differ only in that step. Time is linear in the data.

use sensemble_api::{Example, Examples, Sense};

use crate::{Row, Table};

/// What a step is told about one example.
pub struct Visit<'a> {
    /// Its right senses.
    pub senses: &'a [Sense],
    /// Its row's dot product with itself: how far a score moves for a unit of coefficient.
    pub squared_length: f32,
    /// Its score for each sense under the present weights. The step may overwrite them.
    pub scores: &'a mut [f32],
    /// Its coefficient for each sense, for the step to improve.
    pub coefficients: &'a mut [f32],
}

impl Visit<'_> {
    /// Whether the sense at a position in the scores is right.
    #[inline]
    pub fn is_right(&self, sense: usize) -> bool {
        self.senses.contains(&Sense::new(sense))
    }
}

/// Visits every example `epochs` times, and gives the weight of each feature for each sense.
pub fn descend(examples: &Examples<Row>, epochs: usize, step: &dyn Fn(Visit)) -> Table {
    let mut weights = Table::zeros(examples);
    let mut coefficients = Table::new(examples.len(), examples.sense_count());
    let lengths: Vec<f32> = examples.iter().map(|example| example.squared_length()).collect();
    let mut change = vec![0.0; examples.sense_count()];
    for (at, example) in visits(examples, epochs) {
        let coefficients = &mut coefficients[at];
        change.copy_from_slice(coefficients);
        let (senses, scores) = (example.senses(), &mut weights.dot(example));
        step(Visit { senses, squared_length: lengths[at], scores, coefficients });
        change.iter_mut().zip(coefficients).for_each(|(old, new)| *old = *new - *old);
        weights.add_to_each(example, &change);
    }
    weights
}

/// Every example with its position, `epochs` times over. Each epoch has a new order, which makes
/// online learners converge much sooner. The orders are the same on every run.
pub fn visits<'a, 'b>(
    examples: &'a Examples<'b, Row>,
    epochs: usize,
) -> impl Iterator<Item = (usize, &'a Example<'b, Row>)> {
    let mut random = fastrand::Rng::with_seed(0);
    (0..epochs).flat_map(move |_| {
        let mut order: Vec<_> = examples.iter().enumerate().collect();
        random.shuffle(&mut order);
        order
    })
}
