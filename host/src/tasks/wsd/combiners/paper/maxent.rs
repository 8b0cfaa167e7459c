//! The maximum-entropy combiner, fitted by improved iterative scaling (Berger et al., 1996).
//!
//! Feature i is true of a sense when classifier i voted for it, so a sense's probability is
//! proportional to the product of its voters' factors, exp(λ).

use std::array::from_fn;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::ballots::{Ballots, FITS, Voters, Weights, voters};

/// The likelihood need not have a maximum, so scaling stops after a fixed number of rounds.
pub const ROUNDS: usize = 30;
const NEWTON_STEPS: usize = 3;
/// Keeps a product of 15 factors within the range of an `f32`.
const LARGEST_FACTOR: f32 = 150.0;

type Fits = [f32; FITS];

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn fit(ballots: &Ballots, rounds: usize) -> Weights {
    let size = ballots.voters;
    let (observed, patterns) = count(ballots);
    let mut factors = vec![[1.0_f32; FITS]; size];
    let mut products: Vec<Fits> = Vec::new();
    // `expected[m * size + i]` is feature i's expected count on senses that have m + 1 voters.
    let mut expected = vec![[0.0_f32; FITS]; size * size];
    for _ in 0..rounds {
        expected.fill([0.0; FITS]);
        for (&blocs, count) in &patterns {
            let mut partition = [(ballots.senses - blocs.len()) as f32; FITS];
            products.clear();
            for &bloc in blocs {
                let mut product = [1.0; FITS];
                for voter in voters(bloc) {
                    product = from_fn(|fit| product[fit] * factors[voter][fit]);
                }
                partition = from_fn(|fit| partition[fit] + product[fit]);
                products.push(product);
            }
            for (&bloc, product) in blocs.iter().zip(&products) {
                let mass: Fits = from_fn(|fit| count[fit] * (product[fit] / partition[fit]));
                let line = &mut expected[(bloc.count_ones() as usize - 1) * size..];
                for voter in voters(bloc) {
                    line[voter] = from_fn(|fit| line[voter][fit] + mass[fit]);
                }
            }
        }
        let steps = solve(expected.as_flattened(), observed.as_flattened());
        if steps.iter().all(|&step| step == 1.0) {
            break;
        }
        for (factor, step) in factors.as_flattened_mut().iter_mut().zip(steps) {
            *factor = (*factor * step).clamp(LARGEST_FACTOR.recip(), LARGEST_FACTOR);
        }
    }
    factors.iter().map(|factor| factor.map(f32::ln)).collect()
}

/// Each feature's count on the right senses, and the number of instances with each pattern of votes.
fn count(ballots: &Ballots) -> (Weights, IndexMap<&[Voters], Fits, FxBuildHasher>) {
    let mut observed = vec![[0.0; FITS]; ballots.voters];
    let mut patterns: IndexMap<&[Voters], Fits, _> = IndexMap::default();
    for ballot in &ballots.all {
        let (blocs, right) = (ballots.blocs_of(ballot), ballot.right);
        ballot.add_to(patterns.entry(blocs).or_default(), 1.0);
        // An instance with several right senses is shared among those that got a vote.
        let share = 1.0 / blocs.iter().filter(|&bloc| bloc & right != 0).count().max(1) as f32;
        voters(right).for_each(|voter| ballot.add_to(&mut observed[voter], share));
    }
    (observed, patterns)
}

/// For every voter and fit at once, the β for which Σ expected[m] β^(m + 1) is the observed count,
/// by Newton's method.
#[inline(always)]
fn solve(expected: &[f32], observed: &[f32]) -> Vec<f32> {
    let size = observed.len();
    let mut betas = vec![1.0_f32; size];
    let (mut values, mut slopes) = (betas.clone(), betas.clone());
    for _ in 0..NEWTON_STEPS {
        values.fill(0.0);
        slopes.fill(0.0);
        for coefficients in expected.chunks_exact(size).rev() {
            for at in 0..size {
                let sum = values[at] + coefficients[at];
                (slopes[at], values[at]) = (slopes[at] * betas[at] + sum, sum * betas[at]);
            }
        }
        for at in 0..size {
            // A steep polynomial would throw a full step far past its root.
            let next = betas[at] + (observed[at] - values[at]) / (slopes[at] + 1e-9);
            betas[at] = next.max(betas[at] * 0.5).min(betas[at] * 1.1);
        }
    }
    betas
}
