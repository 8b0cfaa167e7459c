//! Context vectors, whose features may be anything that can be hashed.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Feature, Sparse};

/// A weight for each feature of a word's contexts.
///
/// A feature is anything that can be hashed: a word, a `(position, word)` pair, a piece of text.
/// Collecting [`Feature`]s or bare numbers counts them. Collecting `(feature, weight)` pairs, whose
/// weights are `f64` or `f32`, adds up the weights.
#[derive(Clone, Debug, Default)]
pub struct Vector(FxHashMap<u64, f64>);

impl Vector {
    /// Adds `weight` to a feature.
    pub fn add(&mut self, feature: impl Hash, weight: f64) {
        *self.0.entry(FxBuildHasher.hash_one(feature)).or_default() += weight;
    }

    /// Passes each weight through a function: `vector.map(f64::sqrt)` damps large counts.
    #[must_use]
    pub fn map(mut self, change: impl Fn(f64) -> f64) -> Self {
        self.0.values_mut().for_each(|weight| *weight = change(*weight));
        self
    }
}

impl<F: Feature> FromIterator<F> for Vector {
    fn from_iter<I: IntoIterator<Item = F>>(features: I) -> Self {
        features.into_iter().map(|feature| (feature, 1.0_f64)).collect()
    }
}

macro_rules! collect_weights {
    ($($weight:ty),*) => {$(
        impl<F: Hash> FromIterator<(F, $weight)> for Vector {
            fn from_iter<I: IntoIterator<Item = (F, $weight)>>(pairs: I) -> Self {
                let mut vector = Self::default();
                for (feature, weight) in pairs {
                    vector.add(feature, weight.into());
                }
                vector
            }
        }
    )*};
}
collect_weights!(f64, f32);

macro_rules! count_numbers {
    ($($number:ty),*) => {$(
        impl FromIterator<$number> for Vector {
            fn from_iter<I: IntoIterator<Item = $number>>(numbers: I) -> Self {
                numbers.into_iter().map(|number| (number, 1.0_f64)).collect()
            }
        }
    )*};
}
count_numbers!(i8, i16, i32, i64, u16, u32, u64, usize);

/// Numbers features in the order in which they are first seen.
#[derive(Default)]
pub(super) struct FeatureNumbers(FxHashMap<u64, u32>);

impl FeatureNumbers {
    pub fn number(&mut self, vector: Vector) -> Sparse {
        let entry = |(hash, weight)| {
            let next = self.0.len() as u32;
            (*self.0.entry(hash).or_insert(next), weight)
        };
        vector.0.into_iter().map(entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn a_map_of_weights_gives_the_vector_that_counting_does() {
        let counted: Vector = [(-1_isize, "the"), (1, "of"), (-1, "the")].into_iter().collect();
        let weights = HashMap::from([((-1_isize, "the"), 2.0), ((1, "of"), 1.0)]);
        assert_eq!(weights.into_iter().collect::<Vector>().0, counted.0);
    }

    #[test]
    fn bare_numbers_and_pairs_that_end_in_an_offset_are_counted() {
        let lengths: Vector = ["a", "b"].map(str::len).into_iter().collect();
        let placed: Vector = [("a", -1_isize); 2].into_iter().collect();
        for vector in [lengths, placed] {
            assert_eq!(Vec::from_iter(vector.0.into_values()), [2.0]);
        }
    }
}
