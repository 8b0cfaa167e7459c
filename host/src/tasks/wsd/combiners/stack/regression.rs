//! Fits the weights of a log-linear choice among senses, by Newton's method.
//!
//! A sense's logit is a weighted sum of columns, and its probability is the softmax of the logits.
//! The loss of an instance is `-ln(p + noise)`, where `p` is the probability of its right senses.

use rayon::prelude::*;

const MOST_STEPS: usize = 40;
/// A fit stops when a step gains less than this for each instance.
const TOLERANCE: f64 = 1e-5;
/// The most unused columns that one step may take up, which keeps its cost low with many columns.
const MOST_NEW_COLUMNS: usize = 4;

/// Instances that have the same senses. Each slice has a cell for every sense of every instance.
pub struct DesignMatrix<'a> {
    pub senses: usize,
    pub is_right: &'a [bool],
    /// An empty column is all zeros.
    pub columns: Vec<&'a [f32]>,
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
    let instances: usize = data.iter().map(|data| data.is_right.len() / data.senses).sum();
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

/// The weighted sum of columns that have `cells` cells.
pub fn logits(columns: &[&[f32]], weights: &[f64], cells: usize) -> Vec<f32> {
    let mut sums = vec![0.0; cells];
    for (column, &weight) in columns.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
        sums.iter_mut().zip(*column).for_each(|(sum, cell)| *sum += weight as f32 * cell);
    }
    sums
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
    pub fn logits(&self, weights: &[f64]) -> Vec<f32> {
        logits(&self.columns, weights, self.is_right.len())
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
        let mut gradient = self.total(batches, penalties.len(), |batch, residual| {
            batch.columns.iter().map(|column| dot(column, &residual.gradient)).collect()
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
            self.total(batches, size * size, |batch, residual| residual.hessian(batch, &free));
        // Coordinate descent on the quadratic, which makes the bounds easy to keep.
        let mut step = vec![0.0; penalties.len()];
        for _ in 0..200 {
            for (at, &column) in free.iter().enumerate() {
                let (penalty, line) = (&penalties[column], &hessian[at * size..][..size]);
                let bend: f64 =
                    line.iter().zip(&free).map(|(cell, &other)| cell * step[other]).sum();
                let slope = gradient[column] + bend + penalty.l2 * step[column];
                let best = step[column] - slope / (line[at] + penalty.l2);
                step[column] = best.max(penalty.lower_bound - self.weights[column]);
            }
        }
        step
    }

    /// Adds up `size` numbers from each batch, in their order, so that threads change nothing.
    fn total(
        &self,
        batches: &[DesignMatrix],
        size: usize,
        of: impl Fn(&DesignMatrix, &Residuals) -> Vec<f64> + Sync,
    ) -> Vec<f64> {
        let parts: Vec<_> = batches
            .par_iter()
            .zip(&self.residuals)
            .map(|(batch, residual)| of(batch, residual))
            .collect();
        (0..size).map(|at| parts.iter().map(|part| part[at]).sum()).collect()
    }
}

impl Residuals {
    fn new(batch: &DesignMatrix, weights: &[f64], noise: f32) -> Self {
        let mut probabilities = batch.logits(weights);
        let (mut loss, mut gradient, mut posterior) =
            (0.0, Vec::with_capacity(probabilities.len()), Vec::new());
        for (row, is_right) in
            probabilities.chunks_mut(batch.senses).zip(batch.is_right.chunks(batch.senses))
        {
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
        let rows = || self.probabilities.chunks(batch.senses);
        let trusted = rows()
            .zip(&self.posterior)
            .flat_map(|(row, posterior)| row.iter().map(move |p| p * posterior));
        let scales: Vec<f32> = trusted.map(f32::sqrt).collect();
        let deviations = |&column: &usize| {
            let mut cells = batch.columns[column].to_vec();
            for (row, probabilities) in cells.chunks_mut(batch.senses).zip(rows()) {
                let mean: f32 = row.iter().zip(probabilities).map(|(cell, p)| cell * p).sum();
                row.iter_mut().for_each(|cell| *cell -= mean);
            }
            cells.iter_mut().zip(&scales).for_each(|(cell, scale)| *cell *= scale);
            cells
        };
        let deviations: Vec<Vec<f32>> = chosen.iter().map(deviations).collect();
        deviations.iter().flat_map(|a| deviations.iter().map(|b| dot(a, b))).collect()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn dot(a: &[f32], b: &[f32]) -> f64 {
    // Separate running totals let the processor work on several products at once.
    let mut sums = [0.0; 32];
    let mut add = |a: &[f32], b: &[f32]| {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    };
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    a.iter().zip(b).for_each(|(a, b)| add(a, b));
    add(rest_of_a, rest_of_b);
    sums.into_iter().map(f64::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four instances of two senses. The column favours the first sense, which is right in three.
    fn weight(penalty: Penalty, column: [f32; 2]) -> f64 {
        let is_right = [true, false, true, false, true, false, false, true];
        let column = column.repeat(4);
        fit(
            &[DesignMatrix { senses: 2, is_right: &is_right, columns: vec![&column] }],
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
