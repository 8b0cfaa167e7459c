//! The errors that classifiers have in common, laid out for a heat map.

use std::cmp::Reverse;

use serde::Serialize;

use super::results::WsdResults;
use super::vote_table::VoteTable;
use crate::evaluation::Contingency;

/// More would not be legible.
const MOST_CLASSIFIERS: usize = 32;

#[derive(Serialize)]
pub struct HeatMap<'a> {
    names: Vec<&'a str>,
    /// For each pair, the percentage of their errors that both make.
    cells: Vec<Vec<u8>>,
    /// The ends of the colour scale.
    lowest: u8,
    highest: u8,
    left_out: usize,
}

/// It takes two classifiers. Of too many, it shows the user's own first, and then the best.
pub fn heat_map<'a>(results: &'a WsdResults, table: &VoteTable) -> Option<HeatMap<'a>> {
    let mut members: Vec<_> = results.systems.iter().zip(&table.votes).collect();
    members.retain(|(system, _)| system.role.is_member() && system.held_out_correct() > 0);
    members.sort_by_key(|(system, _)| (!system.is_own(), Reverse(system.held_out_correct())));
    let left_out = members.len().saturating_sub(MOST_CLASSIFIERS);
    members.truncate(MOST_CLASSIFIERS);

    let hits: Vec<Vec<bool>> = members.iter().map(|(_, votes)| table.hits(votes)).collect();
    let (mut shared, mut all) = (vec![vec![100; hits.len()]; hits.len()], Vec::new());
    for (a, b) in (0..hits.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let counts = Contingency::of(&hits[a], &hits[b]);
        let percentage = (100.0 * (1.0 - counts.independence())).round() as u8;
        (shared[a][b], shared[b][a]) = (percentage, percentage);
        all.push(percentage);
    }
    let (lowest, highest) = (*all.iter().min()?, *all.iter().max()?);
    let order = chain(&shared);
    let in_order = |&a: &usize| order.iter().map(|&b| shared[a][b]).collect();
    Some(HeatMap {
        names: order.iter().map(|&at| members[at].0.name.as_str()).collect(),
        cells: order.iter().map(in_order).collect(),
        lowest,
        highest,
        left_out,
    })
}

/// An order in which each is followed by the most like it, so that families show as blocks.
fn chain(shared: &[Vec<u8>]) -> Vec<usize> {
    let mut order = vec![0];
    loop {
        let last = &shared[order[order.len() - 1]];
        let rest = (0..shared.len()).filter(|other| !order.contains(other));
        match rest.max_by_key(|&other| last[other]) {
            Some(next) => order.push(next),
            None => return order,
        }
    }
}
