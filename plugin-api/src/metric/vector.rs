//! Context vectors, whose features may be anything that can be hashed.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Sparse;

/// A weight for each feature of a word's contexts.
///
/// A feature is anything that can be hashed: a word, a `(position, word)` pair, a piece of text.
/// Collecting an iterator of features counts them.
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

impl<F: Hash> FromIterator<F> for Vector {
    fn from_iter<I: IntoIterator<Item = F>>(features: I) -> Self {
        let mut vector = Self::default();
        features.into_iter().for_each(|feature| vector.add(feature, 1.0));
        vector
    }
}

/// Numbers features in the order in which they are first seen.
#[derive(Default)]
pub(super) struct FeatureNumbers(FxHashMap<u64, u32>);

impl FeatureNumbers {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn number(&mut self, vector: Vector) -> Sparse {
        let entry = |(hash, weight)| {
            let next = self.0.len() as u32;
            (*self.0.entry(hash).or_insert(next), weight)
        };
        vector.0.into_iter().map(entry).collect()
    }
}
