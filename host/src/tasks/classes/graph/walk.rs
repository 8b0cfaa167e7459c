//! Describes each word by where short random walks from it end.
//!
//! A single similarity between two rare words is mostly noise. Having the same neighbours, and the
//! same neighbours of neighbours, is far better evidence.

use rayon::prelude::*;
use sensemble_api::metric::{Sparse, unit};

use super::pool::{Graph, both_ways, summed};
use super::words::Words;

/// A very common word's nearest neighbours can be trusted, so it keeps only this many.
const FEWEST_LINKS: f64 = 3.0;
/// A word with this count keeps half way between the fewest links and the most.
const MIDDLE_COUNT: f64 = 20.0;

/// A unit vector for each candidate. The dot product of two is their similarity, from 0 to 1.
/// Walks only pass through core words.
pub fn vectors(graph: &Graph, words: &Words) -> Vec<Sparse> {
    // A graph of nearest neighbours needs a multiple of log n links a word to stay connected.
    let core = words.is_core.iter().filter(|&&is_core| is_core).count();
    let most = (2.0 * (core as f64).ln()).min(core as f64 / 4.0);
    let strongest = |(links, &count): (&Sparse, &usize)| {
        let fewest = FEWEST_LINKS.min(most);
        let degree = fewest + (most - fewest) * MIDDLE_COUNT / (MIDDLE_COUNT + count as f64);
        let to_core = links.iter().copied().filter(|&(other, _)| words.is_core[other as usize]);
        to_core.take(degree.round().max(1.0) as usize).collect()
    };
    let links = graph.iter().zip(&words.counts).map(strongest).collect();
    let mut steps = both_ways(links, |row| words.is_core[row]);
    for step in &mut steps {
        let total: f64 = step.iter().map(|(_, strength)| strength).sum();
        step.iter_mut().for_each(|(_, strength)| *strength /= total);
    }
    let reach = |first: &Sparse| {
        let chances = summed(
            steps.len(),
            first.iter().flat_map(|&(next, chance)| {
                let onward =
                    steps[next as usize].iter().map(move |&(last, it)| (last, chance * it));
                [(next, chance)].into_iter().chain(onward)
            }),
        );
        // The cosine of square roots is the Bhattacharyya overlap of the two distributions.
        unit(chances.into_iter().map(|(word, chance)| (word, chance.sqrt())).collect())
    };
    steps.par_iter().map(reach).collect()
}
