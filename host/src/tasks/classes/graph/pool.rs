//! Pools the metrics' neighbour lists into one weighted graph.

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

use super::Neighbours;
use super::sparse::{both_ways, summed};

/// A metric can be no surer than this many standard deviations. Otherwise one that is zero nearly
/// everywhere, as spelling is, would outshout all the others once there are many candidates.
const SURE: f32 = 12.0;

/// Each candidate's links to others, with their strengths.
pub type Graph = Vec<Sparse>;

/// The weighted sum of the metrics over `size` candidates.
pub fn pool(size: usize, metrics: &[(&Neighbours, f64)]) -> Graph {
    let links = |row: usize| {
        summed(
            size,
            metrics.iter().flat_map(|&(metric, weight)| {
                let strength = move |standing: f32| weight * f64::from(standing.min(SURE));
                metric[row].iter().map(move |near| (near.row, strength(near.standing)))
            }),
        )
    };
    both_ways((0..size).into_par_iter().map(links).collect(), &|_| true)
}
