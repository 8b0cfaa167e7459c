//! Latent semantic analysis: the cosine of PPMI vectors after they are cut to a few dimensions.
//!
//! Two rare words may share no context at all. In the main directions of the whole corpus,
//! contexts that go with the same words fall together, so such words can still be found alike.
//! There is one such space for bags of words and one for positions.
//!
//! For the default method, a vector is then smoothed by [`second_order`] contexts, by
//! [`coordination`] and by the word's [`relatives`]. The paper's method goes without: it turns words
//! into classes, which have no stems.

mod coordination;
mod relatives;
mod second_order;
mod vector;

use sensemble_api::metric::{Cosines, DenseCosines, Sparse, unit};
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Contexts;
use sensemble_toolkit::subspace;
use vector::{Dense, scaled_to};

/// The directions are learnt from the candidates and this many of the commonest words.
const COMMON_WORDS: usize = 6000;
/// Nothing is generalised unless there are several words for each dimension.
const WORDS_PER_DIMENSION: usize = 5;
const BAG: usize = 5;
/// The length of a word's own point in each space, beside a length of 1 for each kind of context.
const OWN: f32 = 0.7;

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

enum Table {
    Plain(Cosines),
    Smoothed(DenseCosines),
}

impl Latent {
    /// By word number, the points for bags and for positions. Other rare words have empty ones.
    fn spaces(&self, corpus: &Corpus) -> [Vec<Dense>; 2] {
        let mut is_candidate = vec![false; corpus.words().len()];
        corpus.candidates().iter().for_each(|word| is_candidate[word.index()] = true);
        let common = corpus.words().skip(1).take(COMMON_WORDS);
        let others = common.filter(|&word| !is_candidate[word.index()] && corpus.count(word) > 0);
        let words: Vec<Word> = corpus.candidates().iter().copied().chain(others).collect();
        let dimensions = self.dimensions.min(words.len().div_ceil(WORDS_PER_DIMENSION).max(2));
        [Contexts::Bag(BAG), Contexts::Positions(2)].map(|contexts| {
            let rows: Vec<Sparse> = contexts.ppmi(corpus, &words).into_iter().map(unit).collect();
            let mut space = vec![Dense::new(); corpus.words().len()];
            for (word, point) in
                words.iter().zip(subspace::leading(&rows, dimensions).chunks(dimensions))
            {
                space[word.index()] = point.to_vec();
            }
            space
        })
    }
}

fn plain(corpus: &Corpus, spaces: &[Vec<Dense>; 2]) -> Cosines {
    let vector = |word: &Word| {
        let parts = (0..).zip(spaces).flat_map(|(number, space)| {
            let point = &space[word.index()];
            unit(
                (number * point.len() as u32..).zip(point.iter().copied().map(f64::from)).collect(),
            )
        });
        parts.collect()
    };
    Cosines::of_sparse(corpus.candidates().iter().map(vector).collect())
}

fn smoothed(corpus: &Corpus, spaces: [Vec<Dense>; 2]) -> DenseCosines {
    let [topics, roles] =
        spaces.map(|space| Vec::from_iter(space.into_iter().map(|point| scaled_to(1.0, point))));
    let own = |space: &[Dense]| {
        let point = |word: &Word| scaled_to(OWN, space[word.index()].clone());
        corpus.candidates().iter().map(point).collect()
    };
    let parts: [Vec<Dense>; 5] = [
        own(&topics),
        own(&roles),
        second_order::means(corpus, &topics, |at| at.window(BAG)),
        second_order::means(corpus, &roles, |at| at.before().take(1)),
        second_order::means(corpus, &roles, |at| at.after().take(1)),
    ];
    let joined = |row: usize| scaled_to(1.0, parts.each_ref().map(|part| &part[row][..]).concat());
    let mut vectors = Vec::from_iter((0..corpus.candidates().len()).map(joined));
    coordination::shrink(corpus, &mut vectors);
    relatives::shrink(corpus, &mut vectors);
    DenseCosines::of_vectors(&vectors)
}

impl RowMetric for Latent {
    type Table = Table;

    fn prepare(&self, corpus: &Corpus) -> Table {
        match corpus.will_merge() {
            true => Table::Plain(plain(corpus, &self.spaces(corpus))),
            false => Table::Smoothed(smoothed(corpus, self.spaces(corpus))),
        }
    }

    fn fill_row(&self, table: &Table, row: usize, out: &mut [f64]) {
        match table {
            Table::Plain(cosines) => cosines.fill_row(row, out),
            Table::Smoothed(cosines) => cosines.fill_row_to_power(3, row, out),
        }
    }

    fn validate(&self) -> Result<(), String> {
        match self.dimensions {
            1..=1000 => Ok(()),
            other => Err(format!("`dimensions` must be from 1 to 1000, not {other}")),
        }
    }
}

export_metric!("latent", Latent);
