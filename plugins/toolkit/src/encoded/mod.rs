//! Features made from an encoder's vectors. Export a classifier that uses them with
//! `needs_vectors = true`.

mod gaussian;

use multiversion::multiversion;
use sensemble_api::{Extractor, Instance};

pub use gaussian::WithGaussian;

use crate::subspace::{self, add_scaled};

/// An extractor whose row is the direction of an instance's vector from the mean of its lexelt's.
///
/// All of a word's vectors point much the same way, since they are all that word. What tells its
/// senses apart is how they differ from that. The [`dot`] product of two rows is their cosine.
pub struct Centred;

impl Extractor for Centred {
    type Row = Vec<f32>;
    type Fitted = Vec<f32>;

    fn fit(&self, instances: &[Instance]) -> (Vec<f32>, Vec<Vec<f32>>) {
        let mut mean = vec![0.0; instances.first().map_or(0, |first| first.vector().len())];
        for instance in instances {
            add_scaled(&mut mean, 1.0 / instances.len() as f32, instance.vector());
        }
        let rows = instances.iter().map(|instance| self.row(&mean, instance)).collect();
        (mean, rows)
    }

    fn row(&self, mean: &Vec<f32>, instance: &Instance) -> Vec<f32> {
        let mut row = instance.vector().to_vec();
        add_scaled(&mut row, -1.0, mean);
        normalise(&mut row);
        row
    }
}

/// The dot product of two vectors.
#[multiversion(targets("x86_64+avx2"))]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    subspace::dot(a, b)
}

/// Scales a vector to length 1, unless it is zero.
pub fn normalise(vector: &mut [f32]) {
    let scale = dot(vector, vector).max(f32::MIN_POSITIVE).sqrt().recip();
    vector.iter_mut().for_each(|value| *value *= scale);
}
