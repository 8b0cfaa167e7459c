//! Fits the weights of a log-linear choice among senses, by Newton's method.
//!
//! A sense's logit is a weighted sum of columns, and its probability is the softmax of the logits.
//! The loss of an instance is `-ln(p + noise)`, where `p` is the probability of its right senses.

use std::ops::Range;

use rayon::prelude::*;

const MOST_STEPS: usize = 40;
const MOST_SWEEPS: usize = 200;
/// A fit stops when a step gains less than this for each instance, and a step when it moves less.
const TOLERANCE: f64 = 1e-5;
/// The most unused columns that one step may take up, which keeps its cost low with many columns.
const MOST_NEW_COLUMNS: usize = 4;

/// Some instances. Each column has a cell for every sense of every instance.
pub struct DesignMatrix<'a> {
    /// Where each instance's cells start among those of all batches, and where the last one's end.
    pub bounds: &'a [usize],
    pub is_right: &'a [bool],
    pub columns: Vec<&'a [f32]>,
}

/// The cells of each instance, counted from the first one's.
pub fn rows(bounds: &[usize]) -> impl Iterator<Item = Range<usize>> {
    bounds.windows(2).map(|ends| ends[0] - bounds[0]..ends[1] - bounds[0])
}

/// The elastic-net penalty on one weight.
#[derive(Clone, Copy)]
pub struct Penalty {
    /// Where the search starts, and where `l2` pulls it back to.
    pub centre: f64,
    pub l2: f64,
    /// The cost of each unit of weight. A column that cannot earn it gets exactly 0.
    pub l1: f64,
    pub lower_bound: f64,
}

impl Penalty {
    /// A weight of either sign.
    pub const fn signed(centre: f64, l2: f64) -> Self {
        Self { lower_bound: f64::NEG_INFINITY, ..Self::near(centre, l2) }
    }

    /// A weight that is never negative.
    pub const fn near(centre: f64, l2: f64) -> Self {
        Self { centre, l2, l1: 0.0, lower_bound: 0.0 }
    }

    fn penalty(&self, weight: f64) -> f64 {
        self.l1 * weight + self.l2 * (weight - self.centre).powi(2) / 2.0
    }

    fn slope(&self, weight: f64) -> f64 {
        self.l1 + self.l2 * (weight - self.centre)
    }
}

/// The weight of each column. `noise` caps what one hopeless or mislabelled instance can cost.
pub fn fit(data: &[DesignMatrix], penalties: &[Penalty], noise: f32) -> Vec<f64> {
    let instances: usize = data.iter().map(|data| data.bounds.len() - 1).sum();
    let evaluate = |weights: Vec<f64>| Point::new(data, penalties, weights, noise);
    let mut point = evaluate(penalties.iter().map(|penalty| penalty.centre).collect());
    for _ in 0..MOST_STEPS {
        let step = point.newton_step(data, penalties);
        let moved =
            |share: f64| point.weights.iter().zip(&step).map(|(w, s)| w + share * s).collect();
        let mut trials = [1.0, 0.5, 0.125, 0.01].into_iter().map(|share| evaluate(moved(share)));
        let Some(better) = trials.find(|trial| trial.loss <= point.loss) else {
            break;
        };
        let gain = point.loss - better.loss;
        point = better;
        if gain <= TOLERANCE * instances as f64 {
            break;
        }
    }
    point.weights
}

/// Turns one instance's logits into probabilities.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    // The floor avoids subnormal numbers, on which processors are very slow.
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).max(-30.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
}

impl DesignMatrix<'_> {
    /// The weighted sum of the columns.
    pub fn logits(&self, weights: &[f64]) -> Vec<f32> {
        let mut sums = vec![0.0; self.is_right.len()];
        for (column, &weight) in self.columns.iter().zip(weights).filter(|it| *it.1 != 0.0) {
            sums.iter_mut().zip(*column).for_each(|(sum, cell)| *sum += weight as f32 * cell);
        }
        sums
    }

    /// Where its cells lie among those of all batches.
    pub fn cells(&self) -> Range<usize> {
        self.bounds[0]..self.bounds[0] + self.is_right.len()
    }
}

/// Some weights, and how well they do.
struct Point {
    weights: Vec<f64>,
    loss: f64,
    residuals: Vec<Residuals>,
}

/// What some weights make of one batch of instances.
struct Residuals {
    loss: f64,
    probabilities: Vec<f32>,
    /// The loss's derivative by each logit.
    gradient: Vec<f32>,
    /// For each instance, `p / (p + noise)`: how far its label is believed.
    posterior: Vec<f32>,
}

impl Point {
    fn new(batches: &[DesignMatrix], penalties: &[Penalty], weights: Vec<f64>, noise: f32) -> Self {
        let residuals: Vec<Residuals> =
            batches.par_iter().map(|batch| Residuals::new(batch, &weights, noise)).collect();
        let penalties =
            penalties.iter().zip(&weights).map(|(penalty, &weight)| penalty.penalty(weight));
        let loss = residuals.iter().map(|residual| residual.loss).chain(penalties).sum();
        Self { weights, loss, residuals }
    }

    /// The change of weights that is best, within their bounds, if the loss is quadratic.
    fn newton_step(&self, batches: &[DesignMatrix], penalties: &[Penalty]) -> Vec<f64> {
        let mut gradient = total(batches.len(), penalties.len(), |at| {
            batches[at].columns.iter().map(|it| dot(it, &self.residuals[at].gradient)).collect()
        });
        for ((slope, penalty), &weight) in gradient.iter_mut().zip(penalties).zip(&self.weights) {
            *slope += penalty.slope(weight);
        }
        let (mut free, mut unused): (Vec<usize>, Vec<usize>) = (0..penalties.len())
            .partition(|&column| self.weights[column] > penalties[column].lower_bound);
        unused.sort_by(|&a, &b| gradient[a].total_cmp(&gradient[b]));
        free.extend(
            unused.into_iter().take(MOST_NEW_COLUMNS).filter(|&column| gradient[column] < 0.0),
        );

        let size = free.len();
        let hessian =
            total(batches.len(), size * size, |at| self.residuals[at].hessian(&batches[at], &free));
        // Coordinate descent on the quadratic, which makes the bounds easy to keep.
        let mut step = vec![0.0; penalties.len()];
        for _ in 0..MOST_SWEEPS {
            let mut moved = 0.0;
            for (at, &column) in free.iter().enumerate() {
                let (penalty, line) = (&penalties[column], &hessian[at * size..][..size]);
                let bend: f64 =
                    line.iter().zip(&free).map(|(cell, &other)| cell * step[other]).sum();
                let slope = gradient[column] + bend + penalty.l2 * step[column];
                let best = step[column] - slope / (line[at] + penalty.l2);
                let best = best.max(penalty.lower_bound - self.weights[column]);
                moved += (best - step[column]).abs();
                step[column] = best;
            }
            if moved < TOLERANCE {
                break;
            }
        }
        step
    }
}

/// Adds up `size` numbers from each batch, in their order, so that threads change nothing.
pub fn total(batches: usize, size: usize, of: impl Fn(usize) -> Vec<f64> + Sync) -> Vec<f64> {
    let parts: Vec<_> = (0..batches).into_par_iter().map(&of).collect();
    (0..size).map(|at| parts.iter().map(|part| part[at]).sum()).collect()
}

impl Residuals {
    fn new(batch: &DesignMatrix, weights: &[f64], noise: f32) -> Self {
        let mut probabilities = batch.logits(weights);
        let (mut loss, mut gradient, mut posterior) =
            (0.0, Vec::with_capacity(probabilities.len()), Vec::new());
        for cells in rows(batch.bounds) {
            let (row, is_right) = (&mut probabilities[cells.clone()], &batch.is_right[cells]);
            softmax(row);
            let chance: f32 =
                row.iter().zip(is_right).map(|(p, &right)| p * f32::from(right)).sum();
            loss -= f64::from((chance + noise).ln());
            posterior.push(chance / (chance + noise));
            let slope =
                |(p, &right): (&f32, &bool)| p * (chance - f32::from(right)) / (chance + noise);
            gradient.extend(row.iter().zip(is_right).map(slope));
        }
        Self { loss, probabilities, gradient, posterior }
    }

    /// The covariance of each pair of the chosen columns under the model, summed over instances.
    /// It stands in for the second derivatives, and unlike them it never points uphill.
    fn hessian(&self, batch: &DesignMatrix, chosen: &[usize]) -> Vec<f64> {
        let trusted = rows(batch.bounds).zip(&self.posterior).flat_map(|(cells, posterior)| {
            self.probabilities[cells].iter().map(move |p| p * posterior)
        });
        let scales: Vec<f32> = trusted.map(f32::sqrt).collect();
        let deviations = |&column: &usize| {
            let mut column = batch.columns[column].to_vec();
            for cells in rows(batch.bounds) {
                let (row, probabilities) = (&mut column[cells.clone()], &self.probabilities[cells]);
                let mean: f32 = row.iter().zip(probabilities).map(|(cell, p)| cell * p).sum();
                row.iter_mut().for_each(|cell| *cell -= mean);
            }
            column.iter_mut().zip(&scales).for_each(|(cell, scale)| *cell *= scale);
            column
        };
        products(&Vec::from_iter(chosen.iter().map(deviations)))
    }
}

/// The dot product of each column with each, line after line.
pub fn products(columns: &[impl AsRef<[f32]>]) -> Vec<f64> {
    let size = columns.len();
    let mut products = vec![0.0; size * size];
    for (a, b) in (0..size).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let product = dot(columns[a].as_ref(), columns[b].as_ref());
        (products[a * size + b], products[b * size + a]) = (product, product);
    }
    products
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn dot(a: &[f32], b: &[f32]) -> f64 {
    // Separate running totals let the processor work on several products at once.
    let mut sums = [0.0; 16];
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest: f32 = rest_of_a.iter().zip(rest_of_b).map(|(a, b)| a * b).sum();
    f64::from(sums.iter().sum::<f32>() + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four instances of two senses. The column favours the first sense, which is right in three.
    fn weight(penalty: Penalty, column: [f32; 2]) -> f64 {
        let is_right = [true, false, true, false, true, false, false, true];
        let column = column.repeat(4);
        fit(
            &[DesignMatrix {
                bounds: &[0, 2, 4, 6, 8],
                is_right: &is_right,
                columns: vec![&column],
            }],
            &[penalty],
            0.0,
        )[0]
    }

    #[test]
    fn a_vote_s_weight_is_its_log_odds_of_being_right() {
        assert!((weight(Penalty::near(0.0, 1e-9), [1.0, 0.0]) - 3.0_f64.ln()).abs() < 1e-3);
    }

    #[test]
    fn an_l1_penalty_shrinks_a_weight_and_then_removes_it() {
        // At the best weight, 3 - 4p equals the penalty. So p is 5/8 for 0.5, and under 1/2 for 1.5.
        let with_l1 = |l1| Penalty { l1, ..Penalty::near(0.0, 1e-9) };
        assert!((weight(with_l1(0.5), [1.0, 0.0]) - (5.0_f64 / 3.0).ln()).abs() < 1e-3);
        assert_eq!(weight(with_l1(1.5), [1.0, 0.0]), 0.0);
    }

    #[test]
    fn a_column_that_is_mostly_wrong_gets_no_weight() {
        assert_eq!(weight(Penalty::near(1.0, 1e-9), [0.0, 1.0]), 0.0);
    }
}
