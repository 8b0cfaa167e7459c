//! Sums and selections of sparse rows.

use std::cell::RefCell;

use rayon::prelude::*;
use sensemble_api::metric::Sparse;

/// Adds up positive amounts by row, for rows below `size`. A hash map is measurably slower.
pub fn summed(size: usize, amounts: impl IntoIterator<Item = (u32, f64)>) -> Sparse {
    thread_local! {
        /// The totals, which are zeros between calls, and the rows that have one.
        static SCRATCH: RefCell<(Vec<f64>, Vec<u32>)> = RefCell::default();
    }
    SCRATCH.with_borrow_mut(|(totals, rows)| {
        totals.resize(totals.len().max(size), 0.0);
        rows.resize(totals.len() + 1, 0);
        let (totals, rows) = (&mut totals[..], &mut rows[..]);
        let found = amounts.into_iter().fold(0, |found, (row, amount)| {
            // Whether a row is new is too hard to predict, so this does not branch on it.
            let is_new = (totals[row as usize] == 0.0) & (amount > 0.0);
            rows[found] = row;
            totals[row as usize] += amount;
            found + usize::from(is_new)
        });
        rows[..found].iter().map(|&row| (row, std::mem::take(&mut totals[row as usize]))).collect()
    })
}

/// The `count` largest entries, in no order. The earlier row wins a tie.
pub fn strongest(mut entries: Sparse, count: usize) -> Sparse {
    if entries.len() > count {
        // The bits of positive numbers sort as the numbers do.
        entries.select_nth_unstable_by_key(count, |&(row, value)| (!value.to_bits(), row));
        entries = entries[..count].to_vec();
    }
    entries
}

/// Gives each link of the rows that `is_linked_back` a link back, after the other row's own links.
pub fn mirrored(mut rows: Vec<Sparse>, is_linked_back: &dyn Fn(usize) -> bool) -> Vec<Sparse> {
    let own = Vec::from_iter(rows.iter().map(Vec::len));
    let mut gained = vec![0; rows.len()];
    rows.iter().flatten().for_each(|&(other, _)| gained[other as usize] += 1);
    rows.iter_mut().zip(gained).for_each(|(links, gained)| links.reserve_exact(gained));
    for (row, own) in own.into_iter().enumerate().filter(|&(row, _)| is_linked_back(row)) {
        for at in 0..own {
            let (other, strength) = rows[row][at];
            rows[other as usize].push((row as u32, strength));
        }
    }
    rows
}

/// The same, with a link and the link back added up.
pub fn both_ways(rows: Vec<Sparse>, is_linked_back: &dyn Fn(usize) -> bool) -> Vec<Sparse> {
    let size = rows.len();
    mirrored(rows, is_linked_back).into_par_iter().map(|links| summed(size, links)).collect()
}
