//! Average-link clustering, by following chains of nearest neighbours.

use std::mem::take;

use sensemble_api::metric::Sparse;

use super::sparse::summed;

/// Two clusters, each known by one of its rows, became one.
#[derive(Debug, PartialEq)]
pub struct Join {
    pub kept: usize,
    pub absorbed: usize,
    pub similarity: f64,
    /// Of the two together.
    pub size: usize,
}

/// Joins clusters of the given sizes for as long as their mean similarity exceeds `threshold`.
/// `totals` has the sum of the similarities between two clusters' members, unless it is 0.
///
/// Two clusters that are each other's nearest can be joined at once, because no join elsewhere
/// can bring a third one closer. So joins come in no overall order.
pub fn average_link(mut totals: Vec<Sparse>, mut sizes: Vec<usize>, threshold: f64) -> Vec<Join> {
    let count = totals.len();
    let mut cluster_of = Vec::from_iter(0..count as u32);
    let mut members = Vec::from_iter((0..count).map(|row| vec![row]));
    let mut joins = Vec::new();
    // Each cluster is the nearest of the one before it, with this similarity.
    let mut chain: Vec<(usize, f64)> = Vec::new();
    let mut waiting = Vec::from_iter((0..count).rev());
    while let Some((tip, reached)) = chain.pop().or_else(|| Some((waiting.pop()?, threshold))) {
        let links = totals[tip].iter().map(|&(other, total)| (cluster_of[other as usize], total));
        totals[tip] = summed(count, links);
        // Rounding could lead back into the chain, and the previous link wins ties.
        let (mut nearest, mut best) = (None, reached);
        for &(other, total) in &totals[tip] {
            let other = other as usize;
            let mean = total / (sizes[tip] * sizes[other]) as f64;
            if mean > best && other != tip && chain.iter().all(|link| link.0 != other) {
                (nearest, best) = (Some(other), mean);
            }
        }
        if let Some(nearest) = nearest {
            chain.extend([(tip, reached), (nearest, best)]);
        } else if let Some((previous, _)) = chain.pop() {
            let (kept, absorbed) = (tip.min(previous), tip.max(previous));
            let (rows, links) = (take(&mut members[absorbed]), take(&mut totals[absorbed]));
            rows.iter().for_each(|&row| cluster_of[row] = kept as u32);
            members[kept].extend(rows);
            totals[kept].extend(links);
            sizes[kept] += sizes[absorbed];
            waiting.push(kept);
            joins.push(Join { kept, absorbed, similarity: best, size: sizes[kept] });
        }
    }
    joins
}
