//! Ranks pairs by a weighted sum of metrics (equation 5), fetching only the rows that it needs.
//!
//! Each metric says how high each of its rows goes. That bounds the sum in every row, and a row is
//! fetched only when its bound could beat the best pair in hand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::generate::Pair;
use super::{Failed, Scale, Similarities};

/// Scores that agree to nine decimals tie, and are ranked in lexical order.
const TIE_SCALE: f64 = 1e9;
const FIRST_BLOCK: usize = 48;
/// The most similarities that a metric sends at once.
const BLOCK_VALUES: usize = 1 << 19;

/// A rounded score and the pair's rows. An unfetched row has its bound, and itself as the column.
type Key = (u32, Reverse<(u32, u32)>);

/// A metric with its normalisation and its weight.
pub struct Term<'a, S> {
    pub metric: &'a mut S,
    pub scale: &'a Scale,
    pub weight: f64,
}

/// An iterator over all pairs, most similar first.
pub struct Ranking<'a, S> {
    terms: Vec<Term<'a, S>>,
    /// The rows not yet fetched, with the most promising last.
    unfetched: Vec<Key>,
    /// For each fetched row, the rounded scores of its pairs with later candidates.
    fetched: Vec<Vec<u32>>,
    /// What remains of them once the row's best pair is taken. That happens to few rows.
    rows: Vec<BinaryHeap<(u32, Reverse<u32>)>>,
    /// The best remaining pair of each fetched row.
    heads: BinaryHeap<Key>,
    block: usize,
}

fn rounded(score: f64) -> u32 {
    (score * TIE_SCALE + 0.5) as u32
}

impl<'a, S: Similarities> Ranking<'a, S> {
    pub fn new(mut terms: Vec<Term<'a, S>>, candidates: usize) -> Self {
        terms.retain(|term| term.weight > 0.0);
        let bound = |row: usize| {
            let parts =
                terms.iter().map(|term| term.weight * term.scale.apply(term.scale.row_best[row]));
            (rounded(parts.sum()), Reverse((row as u32, row as u32)))
        };
        let mut unfetched: Vec<Key> = (0..candidates - 1).map(bound).collect();
        unfetched.sort_unstable();
        let (fetched, rows) = (vec![Vec::new(); candidates], vec![BinaryHeap::new(); candidates]);
        Self { terms, unfetched, fetched, rows, heads: BinaryHeap::new(), block: FIRST_BLOCK }
    }

    fn fetch_block(&mut self) -> Result<(), Failed> {
        let candidates = self.rows.len();
        let count = self.block.min(BLOCK_VALUES.div_ceil(candidates)).min(self.unfetched.len());
        self.block += count / 2;
        let block = self.unfetched.drain(self.unfetched.len() - count..);
        let rows: Vec<usize> = block.map(|(_, Reverse((row, _)))| row as usize).collect();
        let mut sums = vec![0.0; rows.iter().map(|row| candidates - 1 - row).sum()];
        for terms in self.terms.chunks_mut(rayon::current_num_threads()) {
            let fetched: Vec<_> =
                terms.par_iter_mut().map(|term| term.metric.rows(&rows)).collect();
            for (term, values) in terms.iter().zip(fetched) {
                for (sum, value) in sums.iter_mut().zip(values?) {
                    *sum += term.weight * term.scale.apply(value);
                }
            }
        }
        let mut sums = sums.into_iter().map(rounded);
        for row in rows {
            let scores = Vec::from_iter(sums.by_ref().take(candidates - 1 - row));
            let best = scores.iter().copied().max().unwrap_or(0);
            let column = row + 1 + scores.iter().take_while(|&&score| score < best).count();
            self.heads.push((best, Reverse((row as u32, column as u32))));
            self.fetched[row] = scores;
        }
        Ok(())
    }

    /// Offers a row's next pair, in place of the one that was taken.
    fn advance(&mut self, row: u32) {
        let remaining = &mut self.rows[row as usize];
        let scores = std::mem::take(&mut self.fetched[row as usize]);
        if !scores.is_empty() {
            *remaining = scores.into_iter().zip((row + 1..).map(Reverse)).collect();
            remaining.pop();
        }
        if let Some((score, Reverse(column))) = remaining.pop() {
            self.heads.push((score, Reverse((row, column))));
        }
    }
}

impl<S: Similarities> Iterator for Ranking<'_, S> {
    type Item = Result<Pair, Failed>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.unfetched.last() > self.heads.peek() {
            if let Err(failed) = self.fetch_block() {
                return Some(Err(failed));
            }
        }
        let (score, Reverse((row, column))) = self.heads.pop()?;
        self.advance(row);
        Some(Ok(Pair {
            rows: [row as usize, column as usize],
            similarity: f64::from(score) / TIE_SCALE,
        }))
    }
}
