//! The directions in which senses differ, by linear discriminant analysis over all words at once.
//!
//! Much of a vector tells the word's form or its place in the sentence. Those directions vary
//! within a sense and not between a word's senses, whatever the word, so they can be turned down.

use nalgebra::DMatrix;
use sensemble_api::prelude::*;
use sensemble_toolkit::encoded::normalise;

/// The most examples that are taken of one sense, so that common senses do not decide alone.
const MOST_EXAMPLES: usize = 8;
/// Added to each direction's variance, as a share of the mean variance.
const SHRINKAGE: f32 = 0.3;
/// The directions that are kept.
const DIMENSIONS: usize = 160;
/// Fewer senses than this for each dimension of a vector show no direction that can be trusted.
const ENOUGH_SENSES: usize = 4;

/// A row for each direction, scaled by how well it tells senses apart. With few labels there is none.
#[derive(Serialize, Deserialize)]
pub struct Discriminant(Option<DMatrix<f32>>);

impl Discriminant {
    pub fn fit(all: &AllWords) -> Self {
        let size = all.examples().next().map_or(0, |(_, instance)| instance.vector().len());
        let known = all.dictionary().entries().filter(|entry| all.examples_of(entry).len() > 1);
        let known = Vec::from_iter(known);
        let word = |entry: &SenseEntry| (entry.word(), entry.part_of_speech());
        let (mut within, mut between) = (Vec::new(), Vec::new());
        for senses in known.chunk_by(|a, b| word(a) == word(b)).filter(|senses| senses.len() > 1) {
            let means = senses.iter().map(|sense| {
                let own = Vec::from_iter(all.examples_of(sense).take(MOST_EXAMPLES));
                push_centred(&mut within, &Vec::from_iter(own.iter().map(Instance::vector)))
            });
            push_centred(&mut between, &Vec::from_iter(means));
        }
        if between.len() <= ENOUGH_SENSES * size * size {
            return Self(None);
        }
        let [within, between] = [within, between].map(|table| {
            let table = DMatrix::from_vec(size, table.len() / size, table);
            let scatter = &table * table.transpose();
            &scatter * (size as f32 / scatter.trace().max(1e-9))
        });
        let within = (within + DMatrix::identity(size, size) * SHRINKAGE).cholesky();
        let whitening = within.and_then(|it| it.l().try_inverse()).expect("it has been shrunk");
        let eigen = (&whitening * between * whitening.transpose()).symmetric_eigen();
        let mut best = Vec::from_iter(0..size);
        best.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        best.truncate(DIMENSIONS);
        let scaled = eigen.eigenvectors * DMatrix::from_diagonal(&eigen.eigenvalues);
        let directions = scaled.select_columns(&best).transpose() * whitening;
        // A vector then keeps about its length.
        Self(Some(&directions * ((size as f32).sqrt() / directions.norm())))
    }

    /// Changes each sense's vector, so that its dot product with an instance's compares them along
    /// these directions.
    pub fn sharpen(&self, senses: &mut [Vec<f32>]) {
        let Some(directions) = &self.0 else { return };
        senses.iter_mut().for_each(|sense| sense.resize(directions.ncols(), 0.0));
        let plain = DMatrix::from_vec(directions.ncols(), senses.len(), senses.concat());
        let mut projected = directions * plain;
        projected.as_mut_slice().chunks_mut(directions.nrows()).for_each(normalise);
        let back = directions.tr_mul(&projected);
        senses
            .iter_mut()
            .zip(back.as_slice().chunks(back.nrows()))
            .for_each(|(to, it)| to.copy_from_slice(it));
    }
}

/// Appends vectors less their mean, and gives that.
fn push_centred(table: &mut Vec<f32>, vectors: &[impl AsRef<[f32]>]) -> Vec<f32> {
    let mut mean = vec![0.0; vectors[0].as_ref().len()];
    for vector in vectors {
        mean.iter_mut()
            .zip(vector.as_ref())
            .for_each(|(mean, it)| *mean += it / vectors.len() as f32);
    }
    vectors
        .iter()
        .for_each(|it| table.extend(it.as_ref().iter().zip(&mean).map(|(it, mean)| it - mean)));
    mean
}
