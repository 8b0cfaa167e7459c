//! Cosines of context vectors, kept up to date as the corpus is re-parsed.

use super::products::inverse_length;
use super::vector::FeatureNumbers;
use super::{Corpus, Merges, Products, Sparse, Triangle, Vector};
use crate::Word;

/// The table behind every [`Metric`](super::Metric): the cosine of each pair of vectors.
pub struct Cosines {
    features: FeatureNumbers,
    vectors: Vec<Sparse>,
    scales: Vec<f64>,
    dots: Dots,
}

enum Dots {
    /// Worked out for each row when it is asked for, which needs little memory.
    OnDemand(Products),
    /// Worked out once and then revised, since a merge changes few features.
    Stored(Triangle<f64>),
}

impl Cosines {
    /// Compares the vector of each candidate with every other.
    pub fn new(corpus: &Corpus, vector: impl Fn(Word) -> Vector) -> Self {
        let mut features = FeatureNumbers::default();
        let vectors = numbered(corpus, &mut features, vector);
        Self { features, ..Self::to_update(corpus, vectors) }
    }

    /// Like [`of_sparse`](Self::of_sparse), but quick to [update](Self::update_sparse).
    pub fn to_update(corpus: &Corpus, vectors: Vec<Sparse>) -> Self {
        let products = Products::new(&vectors);
        let dots = if corpus.will_merge() {
            Dots::Stored(Triangle::new(vectors.len(), |row, out| {
                products.add_to(&vectors[row], out)
            }))
        } else {
            Dots::OnDemand(products)
        };
        Self { features: FeatureNumbers::default(), scales: scales(&vectors), vectors, dots }
    }

    /// Compares vectors whose features are numbered already, one for each candidate.
    pub fn of_sparse(vectors: Vec<Sparse>) -> Self {
        let dots = Dots::OnDemand(Products::new(&vectors));
        Self { features: FeatureNumbers::default(), scales: scales(&vectors), vectors, dots }
    }

    /// Turns the zeros of `out` into a candidate's cosines with the last `out.len()` candidates.
    pub fn fill_row(&self, row: usize, out: &mut [f64]) {
        match &self.dots {
            Dots::Stored(dots) => dots.cosines(row, &self.scales, out),
            Dots::OnDemand(products) => {
                products.add_to(&self.vectors[row], out);
                for (out, scale) in out.iter_mut().rev().zip(self.scales.iter().rev()) {
                    *out *= self.scales[row] * scale;
                }
            }
        }
    }

    /// Follows a re-parsing. Only the features whose weights changed are multiplied again.
    pub fn update(&mut self, corpus: &Corpus, merges: &Merges, vector: impl Fn(Word) -> Vector) {
        let fresh = numbered(corpus, &mut self.features, vector);
        self.update_sparse(merges, fresh);
    }

    /// The same, given the new vectors with their features numbered as before.
    pub fn update_sparse(&mut self, merges: &Merges, fresh: Vec<Sparse>) {
        if let Dots::OnDemand(_) = self.dots {
            return *self = Self::of_sparse(fresh);
        }
        let mut stale = std::mem::replace(&mut self.vectors, fresh);
        merges.retain(&mut stale);
        self.scales = scales(&self.vectors);
        let classes = merges.new_rows();
        // A class's whole row is worked out afresh below, so its changes need not be traced.
        classes.iter().for_each(|&row| stale[row].clone_from(&self.vectors[row]));
        let features =
            stale.iter().chain(&self.vectors).flatten().map(|entry| entry.0 as usize + 1);
        let changed = changed_features(&stale, &self.vectors, features.max().unwrap_or(0));
        let only_changed = |vectors: &[Sparse]| -> Vec<Sparse> {
            let part = |vector: &Sparse| {
                vector.iter().filter(|entry| changed[entry.0 as usize]).copied().collect()
            };
            vectors.iter().map(part).collect()
        };
        let (old, new) = (only_changed(&stale), only_changed(&self.vectors));
        let size = |vectors: &[Sparse]| vectors.iter().map(Vec::len).sum::<usize>();
        match &mut self.dots {
            Dots::Stored(dots) if size(&old) + size(&new) < size(&self.vectors) => {
                dots.shrink(merges);
                let (old_products, new_products) = (Products::new(&old), Products::new(&new));
                dots.change(|row, out| {
                    let negated: Sparse =
                        old[row].iter().map(|&(feature, weight)| (feature, -weight)).collect();
                    old_products.add_to(&negated, out);
                    new_products.add_to(&new[row], out);
                });
                for row in classes {
                    dots.set(row, &dots_with(&self.vectors[row], &self.vectors, changed.len()));
                }
            }
            _ => self.dots = Dots::OnDemand(Products::new(&self.vectors)),
        }
    }
}

fn numbered(
    corpus: &Corpus,
    features: &mut FeatureNumbers,
    vector: impl Fn(Word) -> Vector,
) -> Vec<Sparse> {
    corpus.candidates().iter().map(|&word| features.number(vector(word))).collect()
}

fn scales(vectors: &[Sparse]) -> Vec<f64> {
    vectors.iter().map(|vector| inverse_length(vector)).collect()
}

/// Marks each feature whose weight differs between some old vector and its new one.
fn changed_features(old: &[Sparse], new: &[Sparse], features: usize) -> Vec<bool> {
    let (mut changed, mut difference) = (vec![false; features], vec![0.0; features]);
    for (old, new) in old.iter().zip(new).filter(|(old, new)| old != new) {
        old.iter().for_each(|&(feature, weight)| difference[feature as usize] = weight);
        new.iter().for_each(|&(feature, weight)| difference[feature as usize] -= weight);
        for &(feature, _) in old.iter().chain(new) {
            changed[feature as usize] |= std::mem::take(&mut difference[feature as usize]) != 0.0;
        }
    }
    changed
}

fn dots_with(query: &Sparse, vectors: &[Sparse], features: usize) -> Vec<f64> {
    let mut full = vec![0.0; features];
    query.iter().for_each(|&(feature, weight)| full[feature as usize] = weight);
    let dot = |vector: &Sparse| {
        vector.iter().map(|&(feature, weight)| weight * full[feature as usize]).sum()
    };
    vectors.iter().map(dot).collect()
}
