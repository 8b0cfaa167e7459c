//! Describes each word by where short random walks from it end.
//!
//! A single similarity between two rare words is mostly noise. Having the same neighbours, and the
//! same neighbours of neighbours, is far better evidence.

use rayon::prelude::*;
use sensemble_api::metric::{Products, Sparse, unit};

use super::pool::Graph;
use super::sparse::{both_ways, mirrored, strongest, summed};
use super::words::Words;

/// A very common word's nearest neighbours can be trusted, so its degree is only this.
const FEWEST_LINKS: f64 = 3.0;
/// A word with this count has a degree half way between the least and the most.
const MIDDLE_COUNT: f64 = 15.0;
/// Text of more novelty than this gives words more links, and more formulaic text fewer.
const MIDDLE_NOVELTY: f64 = 0.5;
/// A smaller core than this has small classes, which many links would join. Its words keep a share.
const LARGE_CORE: f64 = 1000.0;
const LEAST_SHARE: f64 = 0.8;
/// Links fade with their rank, and end at this multiple of a word's degree. With a sharp end,
/// rounding errors would decide between two links of full strength.
const FADED: f64 = 1.5;
/// Strengths are raised to this power, which favours the links that several metrics agree on.
const SHARPNESS: f64 = 1.5;
/// Only the likeliest ends of a word's walks are kept, since the rest cost much time and say little.
const MOST_ENDS: usize = 96;
/// A smaller similarity counts as 0, so that nearly all pairs need no memory.
const LEAST_SIMILARITY: f64 = 0.06;
/// This bounds the memory even under a metric that finds everything alike.
const MOST_SIMILAR: usize = 1000;

/// Each candidate's similarities to the others, from 0 to 1.
pub fn similarities(graph: &Graph, words: &Words) -> Vec<Sparse> {
    let vectors = vectors(graph, words);
    let products = Products::new(&vectors);
    let later = |(row, vector): (usize, &Sparse)| {
        let mut alike = vec![0.0; vectors.len() - row - 1];
        products.add_to(vector, &mut alike);
        let pairs = (row as u32 + 1..).zip(alike).filter(|&(_, alike)| alike >= LEAST_SIMILARITY);
        strongest(pairs.collect(), MOST_SIMILAR)
    };
    mirrored(vectors.par_iter().enumerate().map(later).collect(), &|_| true)
}

/// The strongest links, each weaker by its rank, until nothing is left at rank `end`.
fn fading(links: Sparse, end: f64) -> Sparse {
    let mut links = strongest(links, (end - 0.5).ceil() as usize);
    links.sort_unstable_by_key(|&(other, strength)| (!strength.to_bits(), other));
    for (rank, (_, strength)) in links.iter_mut().enumerate() {
        *strength = strength.powf(SHARPNESS) * (1.0 - (rank as f64 + 0.5) / end);
    }
    links
}

/// A unit vector for each candidate. Walks only pass through core words.
fn vectors(graph: &Graph, words: &Words) -> Vec<Sparse> {
    // A graph of nearest neighbours needs a multiple of log n links a word to stay connected.
    let core = words.core_size();
    let most = (2.0 * (core as f64).ln()).min(core as f64 / 4.0);
    // The freer the text, the less one neighbour can be trusted.
    let doubt = (words.novelty.clamp(0.1, 1.0) / MIDDLE_NOVELTY).powf(0.25);
    let scale = doubt * (core as f64 / LARGE_CORE).clamp(LEAST_SHARE, 1.0);
    let kept = |(links, &count): (&Sparse, &usize)| {
        let fewest = FEWEST_LINKS.min(most);
        let degree = fewest + (most - fewest) * MIDDLE_COUNT / (MIDDLE_COUNT + count as f64);
        let to_core = links.iter().copied().filter(|&(other, _)| words.is_core[other as usize]);
        fading(to_core.collect(), (FADED * scale * degree).max(1.0))
    };
    let links = graph.par_iter().zip(&words.counts).map(kept).collect();
    let mut steps = both_ways(links, &|row| words.is_core[row]);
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
        let ends = strongest(chances, MOST_ENDS).into_iter();
        unit(ends.map(|(word, chance)| (word, chance.sqrt())).collect())
    };
    steps.par_iter().map(reach).collect()
}
