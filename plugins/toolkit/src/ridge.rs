//! Kernel ridge regression: least squares toward 1 for each right sense and 0 for the others.
//!
//! With `K` the examples' dot products and `Y` those targets, the examples' coefficients `A` solve
//! `(K + λI) A = Y`. The features' weights are the examples' rows, summed with those coefficients.

use std::cell::RefCell;
use std::rc::Rc;

use sensemble_api::{Examples, note};

use crate::dual::{Visit, descend};
use crate::{Entry, Row, Space, Table};

/// The most instances of a lexelt for which the system is solved exactly, which takes cubic time.
pub const EXACT_LIMIT: usize = 700;
/// How often each example of a larger lexelt is visited, at the least and at the most.
const EPOCHS: [usize; 2] = [4, 12];
/// Within those bounds, the visits in all. The more examples there are, the less each has to teach.
const VISITS: usize = 80_000;

/// The weight of each feature for each sense. [`Table::dot`] with a row gives its scores.
pub fn train(examples: &Examples<Row>, lambda: f32) -> Table {
    match Ridge::train(examples, lambda).0.into_inner() {
        Form::Weights(weights) => weights,
        Form::Coefficients { space, coefficients } => weights(&space, &coefficients),
    }
}

/// The same model as [`train`] gives. It is quicker, since it scores a held-out row from the dot
/// products that training needed anyway, and works out the weights only for a new row.
pub struct Ridge(RefCell<Form>);

enum Form {
    Weights(Table),
    /// A line for each row of the space. Those that were held out have zeros.
    Coefficients {
        space: Rc<Space>,
        coefficients: Table,
    },
}

impl Ridge {
    /// `lambda` is the penalty on large weights.
    pub fn train(examples: &Examples<Row>, lambda: f32) -> Self {
        Self(RefCell::new(match examples.first().map(|example| example.space().clone()) {
            Some(space) if space.row_count() <= EXACT_LIMIT => {
                let solved = coefficients(examples, space.gram(), lambda);
                let mut coefficients = Table::new(space.row_count(), examples.sense_count());
                for (example, line) in examples.iter().zip(solved.lines()) {
                    coefficients[example.index()].copy_from_slice(line);
                }
                Form::Coefficients { space, coefficients }
            }
            Some(space) => {
                note(
                    "a word has too many examples for exact ridge regression, so it is approximated",
                );
                let epochs = (VISITS / space.row_count()).clamp(EPOCHS[0], EPOCHS[1]);
                Form::Weights(approximate(examples, lambda, epochs))
            }
            None => Form::Weights(Table::zeros(examples)),
        }))
    }

    /// A score for each sense.
    pub fn scores(&self, row: &Row) -> Vec<f32> {
        let form = &mut *self.0.borrow_mut();
        match (&*form, row.position()) {
            (Form::Weights(weights), _) => weights.dot(row),
            (Form::Coefficients { space, coefficients }, Some(at)) => {
                let similarities = space.gram()[at].iter().enumerate();
                coefficients.dot(&Vec::from_iter(similarities.map(|(at, &it)| Entry::new(at, it))))
            }
            (Form::Coefficients { space, coefficients }, None) => {
                let weights = weights(space, coefficients);
                let scores = weights.dot(row);
                // That frees the training rows.
                *form = Form::Weights(weights);
                scores
            }
        }
    }
}

fn weights(space: &Space, coefficients: &Table) -> Table {
    let mut weights = Table::new(space.feature_count(), coefficients.columns());
    space.slices().zip(coefficients.lines()).for_each(|(row, line)| weights.add_to_each(row, line));
    weights
}

/// Approaches the same weights in linear time, by solving one example's equation at a time.
pub fn approximate(examples: &Examples<Row>, lambda: f32, epochs: usize) -> Table {
    descend(examples, epochs, &|visit: Visit| {
        for sense in 0..visit.scores.len() {
            let target = f32::from(visit.is_right(sense));
            let residual = target - visit.scores[sense] - lambda * visit.coefficients[sense];
            visit.coefficients[sense] += residual / (visit.squared_length + lambda);
        }
    })
}

/// Each example's coefficient for each sense, under any kernel. `gram` holds the kernel for all of
/// the lexelt's training instances, so one matrix serves every fold.
pub fn coefficients<R>(examples: &Examples<R>, gram: &Table, lambda: f32) -> Table {
    let size = examples.len();
    let mut system = Table::new(size, size + examples.sense_count());
    for (at, example) in examples.iter().enumerate() {
        let (line, similarities) = (&mut system[at], &gram[example.index()]);
        for (cell, other) in line[at..].iter_mut().zip(&examples[at..]) {
            *cell = similarities[other.index()];
        }
        line[at] += lambda;
        example.senses().iter().for_each(|sense| line[size + sense.index()] = 1.0);
    }
    solve(system)
}

/// Solves `M X = Y` for a positive definite `M`, given the table `[M | Y]`.
/// Only the upper triangle of `M` is read.
pub fn solve(mut system: Table) -> Table {
    let size = system.lines().len();
    // Cholesky's method factors M as UᵀU, a line at a time, and leaves `[U | U⁻ᵀY]`.
    let mut terms = Vec::with_capacity(size);
    for at in 0..size {
        terms.clear();
        terms.extend(system.lines().take(at).enumerate().map(|(k, line)| Entry::new(k, line[at])));
        let explained = system.dot_from(at, &terms);
        let line = &mut system[at][at..];
        // Rounding can leave nothing of a duplicate example's pivot. That example is then left out.
        let pivot = line[0] - explained[at];
        let scale = if pivot > 1e-5 * line[0] { pivot.sqrt().recip() } else { 0.0 };
        for (cell, explained) in line.iter_mut().zip(&explained[at..]) {
            *cell = (*cell - explained) * scale;
        }
        // Only the diagonal's reciprocal is needed from here on.
        line[0] = scale;
    }
    let mut solution = Table::new(size, system.columns() - size);
    for at in (0..size).rev() {
        let (factor, targets) = system[at].split_at(size);
        terms.clear();
        terms.extend((at + 1..size).zip(&factor[at + 1..]).map(|(k, &cell)| Entry::new(k, cell)));
        let explained = solution.dot(&terms);
        for ((cell, target), explained) in solution[at].iter_mut().zip(targets).zip(explained) {
            *cell = (target - explained) * factor[at];
        }
    }
    solution
}
