//! Pools the metrics' neighbour lists into one weighted graph.

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

use super::Neighbours;

/// A metric can be no surer than this many standard deviations. Otherwise one that is zero nearly
/// everywhere, as spelling is, would outshout all the others once there are many candidates.
const SURE: f32 = 12.0;

/// Each candidate's links to others, with their strengths.
pub type Graph = Vec<Sparse>;

/// The weighted sum of the metrics over `size` candidates, with each word's strongest links first.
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
    let mut graph = both_ways((0..size).into_par_iter().map(links).collect(), |_| true);
    graph.par_iter_mut().for_each(|links| {
        links.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    });
    graph
}

/// Adds each link's strength to the link back, for the words that `is_linked_back`.
pub fn both_ways(mut graph: Graph, is_linked_back: impl Fn(usize) -> bool) -> Graph {
    let own: Vec<usize> = graph.iter().map(Vec::len).collect();
    for (row, own) in own.into_iter().enumerate().filter(|&(row, _)| is_linked_back(row)) {
        for at in 0..own {
            let (other, strength) = graph[row][at];
            graph[other as usize].push((row as u32, strength));
        }
    }
    let size = graph.len();
    graph.into_par_iter().map(|links| summed(size, links)).collect()
}

/// Adds up positive amounts by row, for rows below `size`. A hash map is measurably slower.
pub fn summed(size: usize, amounts: impl IntoIterator<Item = (u32, f64)>) -> Sparse {
    let (mut totals, mut rows) = (vec![0.0; size], Vec::new());
    amounts.into_iter().filter(|&(_, amount)| amount > 0.0).for_each(|(row, amount)| {
        if totals[row as usize] == 0.0 {
            rows.push(row);
        }
        totals[row as usize] += amount;
    });
    rows.into_iter().map(|row| (row, totals[row as usize])).collect()
}
