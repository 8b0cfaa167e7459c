//! The leading left singular subspace of a sparse matrix, by subspace iteration.
//!
//! Multiplying random directions by A·Aᵀ turns them towards those in which A's rows vary most.
//! Making them orthonormal after each round keeps them from all turning to the same one.

use multiversion::multiversion;
use sensemble_api::metric::Sparse;

use crate::Entry;

/// Cosines need only the subspace, not the singular vectors themselves, and it settles quickly.
const ROUNDS: usize = 3;
/// So many directions stay in the processor's cache while the earlier ones pass by.
const BLOCK: usize = 6;

/// Each row's coordinates in the subspace, one row after another.
pub fn leading(rows: &[Sparse], dimensions: usize) -> Vec<f32> {
    let mut cells = Vec::new();
    for (row, vector) in rows.iter().enumerate() {
        cells.extend(vector.iter().map(|&(column, value)| (column, Entry::new(row, value as f32))));
    }
    cells.sort_by_key(|&(column, _)| column);
    let entries = Vec::from_iter(cells.iter().map(|&(_, entry)| entry));
    let mut rest = &entries[..];
    let columns = cells.chunk_by(|a, b| a.0 == b.0).filter_map(|it| rest.split_off(..it.len()));
    iterate(&Vec::from_iter(columns), rows.len(), dimensions)
}

/// The same as [`leading`], for a matrix of `row_count` rows that is given column by column.
pub fn leading_by_columns(columns: &[Sparse], row_count: usize, dimensions: usize) -> Vec<f32> {
    let entry = |&(feature, value): &(u32, f64)| Entry { feature, value: value as f32 };
    let columns = columns.iter().map(|column| Vec::from_iter(column.iter().map(entry)));
    iterate(&Vec::from_iter(columns), row_count, dimensions)
}

/// In a column, an entry's `feature` is its row.
pub(crate) fn iterate(
    columns: &[impl AsRef<[Entry]>],
    row_count: usize,
    dimensions: usize,
) -> Vec<f32> {
    if row_count == 0 {
        return Vec::new();
    }
    let mut random = fastrand::Rng::with_seed(0);
    let mut points: Vec<f32> = (0..row_count * dimensions).map(|_| random.f32() - 0.5).collect();
    for _ in 0..ROUNDS {
        let mut directions = transposed(&multiplied(columns, &points, dimensions), dimensions);
        orthonormalise(&mut directions, row_count);
        points = transposed(&directions, row_count);
    }
    points
}

/// A·Aᵀ·points, one column of A at a time, so that Aᵀ·points is never held whole.
#[multiversion(targets("x86_64+avx2"))]
fn multiplied(columns: &[impl AsRef<[Entry]>], points: &[f32], dimensions: usize) -> Vec<f32> {
    let (mut result, mut sum) = (vec![0.0; points.len()], vec![0.0; dimensions]);
    for column in columns.iter().map(AsRef::as_ref) {
        sum.fill(0.0);
        for entry in column {
            add_scaled(&mut sum, entry.value, &points[entry.index() * dimensions..]);
        }
        for entry in column {
            add_scaled(&mut result[entry.index() * dimensions..], entry.value, &sum);
        }
    }
    result
}

/// Modified Gram-Schmidt. A direction that the earlier ones already span becomes zero.
#[multiversion(targets("x86_64+avx2"))]
fn orthonormalise(directions: &mut [f32], length: usize) {
    for start in (0..directions.len()).step_by(BLOCK * length) {
        let (earlier, rest) = directions.split_at_mut(start);
        let mut block = Vec::from_iter(rest.chunks_mut(length).take(BLOCK));
        let before = Vec::from_iter(block.iter().map(|direction| dot(direction, direction)));
        earlier.chunks(length).for_each(|other| take_out(&mut block, other));
        for (at, before) in before.into_iter().enumerate() {
            let (direction, later) = block[at..].split_first_mut().expect("it is in the block");
            let after = dot(direction, direction);
            let scale = if after > 1e-9 * before { after.sqrt().recip() } else { 0.0 };
            direction.iter_mut().for_each(|value| *value *= scale);
            take_out(later, direction);
        }
    }
}

#[inline(always)]
fn take_out(directions: &mut [&mut [f32]], other: &[f32]) {
    for direction in directions {
        add_scaled(direction, -dot(direction, other), other);
    }
}

fn transposed(matrix: &[f32], width: usize) -> Vec<f32> {
    (0..width).flat_map(|column| matrix[column..].iter().step_by(width).copied()).collect()
}

/// Adds a multiple of some values to a sum.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate running totals let the processor work on several products at once.
    let mut sums = [0.0; 32];
    for (a, b) in a.chunks(sums.len()).zip(b.chunks(sums.len())) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_linked_only_through_a_third_fall_together() {
        // Rows 0 and 2 share no column, and rows 3 to 5 are the same pattern on other columns.
        let chain =
            |at: u32| [vec![(at, 1.0)], vec![(at, 2.0), (at + 1, 2.0)], vec![(at + 1, 1.0)]];
        let points = leading(&[chain(0), chain(2)].concat(), 2);
        let point = |row: usize| &points[2 * row..][..2];
        let cosine = |a, b| {
            dot(point(a), point(b)) / (dot(point(a), point(a)) * dot(point(b), point(b))).sqrt()
        };
        assert!(cosine(0, 2) > 0.99 && cosine(0, 3).abs() < 0.05);
    }
}
