//! Turns the metrics' neighbour lists into one measure of similarity.
//!
//! A single similarity between two rare words is mostly noise. Having the same neighbours, and the
//! same neighbours of neighbours, is far better evidence.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use sensemble_api::metric::{Products, Sparse, unit};

use super::Neighbours;
use super::square::Square;
use super::weights::MetricWeight;

/// A metric can be no surer than this many standard deviations. Otherwise one that is zero nearly
/// everywhere, as spelling is, would outshout all the others once there are many candidates.
const SURE: f32 = 10.0;

/// The similarity of each pair of candidates, from 0 to 1.
pub fn similarities(metrics: &[&Neighbours], weights: &[MetricWeight]) -> Square {
    let size = metrics[0].len();
    let pool = |row: usize| {
        summed(metrics.iter().zip(weights).flat_map(|(metric, MetricWeight { weight, .. })| {
            let strength = move |standing: f32| weight * f64::from(standing.min(SURE));
            metric[row].iter().map(move |near| (near.row, strength(near.standing)))
        }))
    };
    let mut links = both_ways((0..size).into_par_iter().map(pool).collect());
    // About log n links a word is the least that keeps a graph of nearest neighbours connected.
    let degree = size.ilog2() as usize;
    for links in &mut links {
        links.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        links.truncate(degree);
    }
    let mut steps = both_ways(links);
    for step in &mut steps {
        let total: f64 = step.iter().map(|(_, strength)| strength).sum();
        step.iter_mut().for_each(|(_, strength)| *strength /= total);
    }
    let reach = |row: usize| {
        let chances = summed(steps[row].iter().flat_map(|&(next, chance)| {
            let onward = steps[next as usize].iter().map(move |&(last, it)| (last, chance * it));
            [(next, chance)].into_iter().chain(onward)
        }));
        // The cosine of square roots is the Bhattacharyya overlap of the two distributions.
        unit(chances.into_iter().map(|(word, chance)| (word, chance.sqrt())).collect())
    };
    let reached: Vec<Sparse> = (0..size).into_par_iter().map(reach).collect();
    let products = Products::new(&reached);
    Square::symmetric(size, |row, later| products.add_to(&reached[row], later))
}

/// Adds each link's strength to the link back.
fn both_ways(mut links: Vec<Sparse>) -> Vec<Sparse> {
    let own: Vec<usize> = links.iter().map(Vec::len).collect();
    for (row, own) in own.into_iter().enumerate() {
        for at in 0..own {
            let (other, strength) = links[row][at];
            links[other as usize].push((row as u32, strength));
        }
    }
    links.into_par_iter().map(summed).collect()
}

/// Adds up amounts by row.
fn summed(amounts: impl IntoIterator<Item = (u32, f64)>) -> Sparse {
    let mut totals = IndexMap::<u32, f64, FxBuildHasher>::default();
    for (row, amount) in amounts.into_iter().filter(|&(_, amount)| amount > 0.0) {
        *totals.entry(row).or_default() += amount;
    }
    totals.into_iter().collect()
}
