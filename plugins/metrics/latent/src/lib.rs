//! Latent semantic analysis: the cosine of PPMI vectors after they are cut to a few dimensions.
//!
//! Two rare words may share no context at all. In the main directions of the whole corpus,
//! contexts that go with the same words fall together, so such words can still be found alike.
//! The similarity is the mean of two cosines: one for bags of words and one for positions.

use sensemble_api::metric::{Cosines, Sparse, unit};
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;
use sensemble_toolkit::subspace;

/// The directions are learnt from the candidates and this many of the commonest words.
const COMMON_WORDS: usize = 6000;
/// Nothing is generalised unless there are several words for each dimension.
const WORDS_PER_DIMENSION: usize = 5;

#[derive(Deserialize, Serialize)]
struct Latent {
    /// How many directions are kept, at most.
    dimensions: usize,
}

impl Default for Latent {
    fn default() -> Self {
        Self { dimensions: 100 }
    }
}

impl RowMetric for Latent {
    type Table = Cosines;

    fn prepare(&self, corpus: &Corpus) -> Cosines {
        let mut is_candidate = vec![false; corpus.words().len()];
        corpus.candidates().iter().for_each(|word| is_candidate[word.index()] = true);
        let common = corpus.words().skip(1).take(COMMON_WORDS);
        let others = common.filter(|&word| !is_candidate[word.index()] && corpus.count(word) > 0);
        let words: Vec<Word> = corpus.candidates().iter().copied().chain(others).collect();
        let dimensions = self.dimensions.min(words.len().div_ceil(WORDS_PER_DIMENSION).max(2));

        let mut vectors = vec![Sparse::new(); corpus.candidates().len()];
        for (first, contexts) in
            [(0, Contexts::Bag(5)), (dimensions as u32, Contexts::Positions(2))]
        {
            let rows: Vec<Sparse> = contexts.ppmi(corpus, &words).into_iter().map(unit).collect();
            let points = subspace::leading(&rows, dimensions);
            for (vector, point) in vectors.iter_mut().zip(points.chunks(dimensions)) {
                vector.extend(unit((first..).zip(point.iter().copied().map(f64::from)).collect()));
            }
        }
        Cosines::of_sparse(vectors)
    }

    fn fill_row(&self, cosines: &Cosines, row: usize, out: &mut [f64]) {
        cosines.fill_row(row, out);
    }

    fn validate(&self) -> Result<(), String> {
        match self.dimensions {
            1..=1000 => Ok(()),
            other => Err(format!("`dimensions` must be from 1 to 1000, not {other}")),
        }
    }
}

export_metric!("latent", Latent);
