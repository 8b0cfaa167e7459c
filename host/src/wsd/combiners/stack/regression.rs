//! Fits the weights of a log-linear choice among senses, by Newton's method.
//!
//! A sense's logit is a weighted sum of columns, and its probability is the softmax of the logits.
//! The loss of an instance is `-ln(p + doubt)`, where `p` is the probability of its right senses.

use rayon::prelude::*;

const MOST_STEPS: usize = 40;
/// A fit stops when a step gains less than this for each instance.
const TOLERANCE: f64 = 1e-5;
/// The most unused columns that one step may take up, which keeps its cost low with many columns.
const NEWCOMERS: usize = 4;
/// Work is split into runs of this many instances whatever the threads, so sums never vary.
const RUN: usize = 512;

/// One lexelt's instances. Each slice has a cell for every sense of every instance.
#[derive(Clone)]
pub struct Cases<'a> {
    pub senses: usize,
    pub is_right: &'a [bool],
    /// An empty column is all zeros.
    pub columns: Vec<&'a [f32]>,
}

/// What is believed of one weight before the data is seen.
#[derive(Clone, Copy)]
pub struct Belief {
    /// Where the search starts, and where `stiffness` pulls it back to.
    pub centre: f64,
    pub stiffness: f64,
    /// The cost of each unit of weight. A column that cannot earn it gets exactly 0.
    pub price: f64,
    pub lowest: f64,
}

impl Belief {
    /// A weight of either sign.
    pub fn signed(centre: f64, stiffness: f64) -> Self {
        Self { lowest: f64::NEG_INFINITY, ..Self::near(centre, stiffness) }
    }

    /// A weight that is never negative.
    pub fn near(centre: f64, stiffness: f64) -> Self {
        Self { centre, stiffness, price: 0.0, lowest: 0.0 }
    }

    fn penalty(&self, weight: f64) -> f64 {
        self.price * weight + self.stiffness * (weight - self.centre).powi(2) / 2.0
    }

    fn slope(&self, weight: f64) -> f64 {
        self.price + self.stiffness * (weight - self.centre)
    }
}

/// The weight of each column. `doubt` caps what one hopeless or mislabelled instance can cost.
pub fn fit(cases: &[Cases], beliefs: &[Belief], doubt: f32) -> Vec<f64> {
    let runs: Vec<Cases> = cases.iter().flat_map(Cases::runs).collect();
    let instances: usize = cases.iter().map(|cases| cases.is_right.len() / cases.senses).sum();
    let evaluate = |weights: Vec<f64>| Point::new(&runs, beliefs, weights, doubt);
    let mut point = evaluate(beliefs.iter().map(|belief| belief.centre).collect());
    for _ in 0..MOST_STEPS {
        let step = point.newton_step(&runs, beliefs);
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

/// The total probability of one instance's right senses.
pub fn chance_of_right(probabilities: &[f32], is_right: &[bool]) -> f32 {
    probabilities.iter().zip(is_right).map(|(p, &right)| p * f32::from(right)).sum()
}

impl<'a> Cases<'a> {
    fn runs(&self) -> impl Iterator<Item = Cases<'a>> {
        let length = RUN * self.senses;
        self.is_right.chunks(length).enumerate().map(move |(run, is_right)| {
            let cells = run * length..run * length + is_right.len();
            let part = |column: &&'a [f32]| column.get(cells.clone()).unwrap_or_default();
            Cases {
                senses: self.senses,
                is_right,
                columns: self.columns.iter().map(part).collect(),
            }
        })
    }
}

/// Some weights, and how well they do.
struct Point {
    weights: Vec<f64>,
    loss: f64,
    outcomes: Vec<Outcome>,
}

/// What some weights make of one run of instances.
struct Outcome {
    loss: f64,
    probabilities: Vec<f32>,
    /// The loss's derivative by each logit.
    slopes: Vec<f32>,
    /// For each instance, `p / (p + doubt)`: how far its label is believed.
    trust: Vec<f32>,
}

impl Point {
    fn new(runs: &[Cases], beliefs: &[Belief], weights: Vec<f64>, doubt: f32) -> Self {
        let outcomes: Vec<Outcome> =
            runs.par_iter().map(|run| Outcome::new(run, &weights, doubt)).collect();
        let penalties =
            beliefs.iter().zip(&weights).map(|(belief, &weight)| belief.penalty(weight));
        let loss = outcomes.iter().map(|outcome| outcome.loss).chain(penalties).sum();
        Self { weights, loss, outcomes }
    }

    /// The change of weights that is best, within their bounds, if the loss is quadratic.
    fn newton_step(&self, runs: &[Cases], beliefs: &[Belief]) -> Vec<f64> {
        let mut slopes = self.total(runs, beliefs.len(), |run, outcome| {
            run.columns.iter().map(|column| dot(column, &outcome.slopes)).collect()
        });
        for ((slope, belief), &weight) in slopes.iter_mut().zip(beliefs).zip(&self.weights) {
            *slope += belief.slope(weight);
        }
        let (mut free, mut unused): (Vec<usize>, Vec<usize>) =
            (0..beliefs.len()).partition(|&column| self.weights[column] > beliefs[column].lowest);
        unused.sort_by(|&a, &b| slopes[a].total_cmp(&slopes[b]));
        free.extend(unused.into_iter().take(NEWCOMERS).filter(|&column| slopes[column] < 0.0));

        let size = free.len();
        let curvature = self.total(runs, size * size, |run, outcome| outcome.curvature(run, &free));
        // Coordinate descent on the quadratic, which makes the bounds easy to keep.
        let mut step = vec![0.0; beliefs.len()];
        for _ in 0..200 {
            for (at, &column) in free.iter().enumerate() {
                let (belief, line) = (&beliefs[column], &curvature[at * size..][..size]);
                let bend: f64 =
                    line.iter().zip(&free).map(|(cell, &other)| cell * step[other]).sum();
                let slope = slopes[column] + bend + belief.stiffness * step[column];
                let best = step[column] - slope / (line[at] + belief.stiffness);
                step[column] = best.max(belief.lowest - self.weights[column]);
            }
        }
        step
    }

    /// Adds up `size` numbers from each run, in the order of the runs.
    fn total(
        &self,
        runs: &[Cases],
        size: usize,
        of: impl Fn(&Cases, &Outcome) -> Vec<f64> + Sync,
    ) -> Vec<f64> {
        let parts: Vec<_> =
            runs.par_iter().zip(&self.outcomes).map(|(run, outcome)| of(run, outcome)).collect();
        (0..size).map(|at| parts.iter().map(|part| part[at]).sum()).collect()
    }
}

impl Outcome {
    fn new(run: &Cases, weights: &[f64], doubt: f32) -> Self {
        let mut probabilities = logits(&run.columns, weights, run.is_right.len());
        let (mut loss, mut slopes, mut trust) =
            (0.0, Vec::with_capacity(probabilities.len()), Vec::new());
        for (row, is_right) in
            probabilities.chunks_mut(run.senses).zip(run.is_right.chunks(run.senses))
        {
            softmax(row);
            let chance = chance_of_right(row, is_right);
            loss -= f64::from((chance + doubt).ln());
            trust.push(chance / (chance + doubt));
            let slope =
                |(p, &right): (&f32, &bool)| p * (chance - f32::from(right)) / (chance + doubt);
            slopes.extend(row.iter().zip(is_right).map(slope));
        }
        Self { loss, probabilities, slopes, trust }
    }

    /// The covariance of each pair of the chosen columns under the model, summed over instances.
    /// It stands in for the second derivatives, and unlike them it never points uphill.
    fn curvature(&self, run: &Cases, chosen: &[usize]) -> Vec<f64> {
        let rows = || self.probabilities.chunks(run.senses);
        let trusted =
            rows().zip(&self.trust).flat_map(|(row, trust)| row.iter().map(move |p| p * trust));
        let scales: Vec<f32> = trusted.map(f32::sqrt).collect();
        let deviations = |&column: &usize| {
            let mut cells = run.columns[column].to_vec();
            for (row, probabilities) in cells.chunks_mut(run.senses).zip(rows()) {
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

fn dot(a: &[f32], b: &[f32]) -> f64 {
    // Separate running totals let the processor work on several products at once.
    let mut sums = [0.0; 32];
    for (a, b) in a.chunks(sums.len()).zip(b.chunks(sums.len())) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.into_iter().map(f64::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four instances of two senses. The column favours the first sense, which is right in three.
    fn weight(belief: Belief, column: [f32; 2]) -> f64 {
        let is_right = [true, false, true, false, true, false, false, true];
        let column = column.repeat(4);
        fit(&[Cases { senses: 2, is_right: &is_right, columns: vec![&column] }], &[belief], 0.0)[0]
    }

    #[test]
    fn a_vote_s_weight_is_its_log_odds_of_being_right() {
        assert!((weight(Belief::near(0.0, 1e-9), [1.0, 0.0]) - 3.0_f64.ln()).abs() < 1e-3);
    }

    #[test]
    fn a_price_shrinks_a_weight_and_then_removes_it() {
        // At the best weight, 3 - 4p equals the price. So p is 5/8 for 0.5, and under 1/2 for 1.5.
        let priced = |price| Belief { price, ..Belief::near(0.0, 1e-9) };
        assert!((weight(priced(0.5), [1.0, 0.0]) - (5.0_f64 / 3.0).ln()).abs() < 1e-3);
        assert_eq!(weight(priced(1.5), [1.0, 0.0]), 0.0);
    }

    #[test]
    fn a_column_that_is_mostly_wrong_gets_no_weight() {
        assert_eq!(weight(Belief::near(1.0, 1e-9), [0.0, 1.0]), 0.0);
    }
}
