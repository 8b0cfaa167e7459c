//! Second-order contexts (Schütze 1998): a word is described by the vectors of the words around it.
//!
//! A word seen after `ate` is then like one seen after `devoured`.

use sensemble_api::metric::Occurrence;
use sensemble_api::prelude::*;
use sensemble_toolkit::contexts::Tally;
use sensemble_toolkit::subspace::add_scaled;

use crate::vector::{Dense, scaled_to};

/// For each candidate, how the mean point of its `contexts` differs from that of all candidates.
pub fn means<'a, I: Iterator<Item = Word>>(
    corpus: &'a Corpus,
    space: &[Dense],
    contexts: impl Fn(Occurrence<'a>) -> I,
) -> Vec<Dense> {
    let (candidates, mut tally) = (corpus.candidates(), Tally::default());
    let mut centre = vec![0.0; space[candidates[0].index()].len()];
    let mut means = Vec::new();
    for &word in candidates {
        corpus.occurrences(word).flat_map(&contexts).for_each(|near| tally.add(near.index()));
        let mut sum = vec![0.0; centre.len()];
        for (near, count) in tally.take() {
            // The root keeps `the` and `of` from deciding the mean.
            add_scaled(&mut sum, count.sqrt() as f32, &space[near as usize]);
        }
        let mean = scaled_to(1.0, sum);
        add_scaled(&mut centre, 1.0 / candidates.len() as f32, &mean);
        means.push(mean);
    }
    means.iter_mut().for_each(|mean| add_scaled(mean, -1.0, &centre));
    means.into_iter().map(|mean| scaled_to(1.0, mean)).collect()
}
