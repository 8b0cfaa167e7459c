//! Turns the Gaussian kernel on vectors into features, so that any linear learner can use it.
//!
//! The kernel `exp(sharpness * (cosine - 1))` is a dot product in a space of endless dimensions.
//! A learner only needs the part of that space which its examples span. Gram-Schmidt gives that
//! part an axis for each example, and an instance's features are its coordinates on them. This is
//! the Nyström method (Williams and Seeger 2001).

use std::rc::Rc;

use sensemble_api::{Extractor, Instance, note};

use super::{Centred, dot};
use crate::{Entry, Features, Row, Space, Vocabulary};

/// The kernel is exact for a lexelt with up to this many instances. A larger one's come
/// shuffled, so the first are a fair sample, and time stays linear.
const MOST_AXES: usize = 400;

/// An instance with less than this of its squared length off the axes so far adds no axis.
/// Dividing by so little would magnify rounding errors.
const LEAST_NOVELTY: f32 = 1e-3;

/// An extractor that adds a Gaussian kernel on [`Centred`] vectors to other features' dot product.
pub struct WithGaussian<'a> {
    /// The other features.
    pub features: Features<'a>,
    /// What the kernel is multiplied by.
    pub weight: f32,
    /// How fast likeness falls as vectors part.
    pub sharpness: f32,
}

/// What [`WithGaussian`] keeps of a lexelt.
pub struct Fitted {
    vocabulary: Vocabulary,
    mean: Vec<f32>,
    axes: Axes,
    /// The number of the first axis among the features.
    first_axis: usize,
    space: Rc<Space>,
}

impl WithGaussian<'_> {
    fn entries(&self, first_axis: usize, coordinates: Vec<f32>) -> impl Iterator<Item = Entry> {
        let scale = self.weight.sqrt();
        (first_axis..).zip(coordinates).map(move |(axis, value)| Entry::new(axis, scale * value))
    }
}

impl Extractor for WithGaussian<'_> {
    type Row = Row;
    type Fitted = Fitted;

    fn fit(&self, instances: &[Instance]) -> (Fitted, Vec<Row>) {
        let (vocabulary, others) = self.features.fit(instances);
        let first_axis = others.first().map_or(0, |row| row.space().feature_count());
        let (mean, directions) = Centred.fit(instances);
        let mut axes = Axes { sharpness: self.sharpness, founders: Vec::new() };
        let (mut entries, mut ends) = (Vec::new(), Vec::new());
        for (other, direction) in others.iter().zip(directions) {
            entries.extend_from_slice(other);
            entries.extend(self.entries(first_axis, axes.extend(direction)));
            ends.push(entries.len());
        }
        let space = Space::new(first_axis + axes.founders.len(), entries, &ends);
        let rows = space.rows();
        (Fitted { vocabulary, mean, axes, first_axis, space }, rows)
    }

    fn row(&self, fitted: &Fitted, instance: &Instance) -> Row {
        let mut entries = self.features.row(&fitted.vocabulary, instance).to_vec();
        let coordinates = fitted.axes.coordinates(&Centred.row(&fitted.mean, instance));
        entries.extend(self.entries(fitted.first_axis, coordinates));
        fitted.space.new_row(entries)
    }
}

struct Axes {
    sharpness: f32,
    /// For each axis, the direction that gave rise to it and that direction's coordinates.
    founders: Vec<(Vec<f32>, Vec<f32>)>,
}

impl Axes {
    /// The coordinates whose dot product with each founder's is the kernel of the two.
    fn coordinates(&self, direction: &[f32]) -> Vec<f32> {
        let mut coordinates = Vec::with_capacity(self.founders.len() + 1);
        for (axis, (founder, place)) in self.founders.iter().enumerate() {
            let kernel = (self.sharpness * (dot(direction, founder) - 1.0)).exp();
            coordinates.push((kernel - dot(&coordinates, &place[..axis])) / place[axis]);
        }
        coordinates
    }

    /// The coordinates of a training instance, after giving it an axis if it needs one.
    fn extend(&mut self, direction: Vec<f32>) -> Vec<f32> {
        let mut coordinates = self.coordinates(&direction);
        let novelty = 1.0 - dot(&coordinates, &coordinates);
        if novelty > LEAST_NOVELTY && self.founders.len() == MOST_AXES {
            note(
                "a word has too many examples for the exact Gaussian kernel, so it is approximated",
            );
        } else if novelty > LEAST_NOVELTY {
            coordinates.push(novelty.sqrt());
            self.founders.push((direction, coordinates.clone()));
        }
        coordinates
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dot_products_of_coordinates_are_the_kernel() {
        let at = |degrees: f32| vec![degrees.to_radians().cos(), degrees.to_radians().sin()];
        let mut axes = Axes { sharpness: 2.0, founders: Vec::new() };
        let training = [0.0, 90.0, 0.0, 180.0].map(|degrees| axes.extend(at(degrees)));
        assert_eq!(axes.founders.len(), 3, "a duplicate adds no axis");
        // The cosines of 60 degrees with those four are 0.5, 0.866, 0.5 and -0.5.
        let new = axes.coordinates(&at(60.0));
        for (row, kernel) in training.iter().zip([0.36788, 0.76495, 0.36788, 0.04979]) {
            assert!((dot(&new[..row.len()], row) - kernel).abs() < 1e-4);
        }
    }
}
