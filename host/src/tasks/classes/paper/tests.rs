//! The paper's method on matrices held in memory.

use super::*;

/// A metric under which a class keeps its first member's similarities.
#[derive(Clone)]
struct Matrix(Vec<Vec<f64>>);

impl Matrix {
    fn new(size: usize, mut value: impl FnMut(usize, usize) -> f64) -> Self {
        let upper: Vec<Vec<f64>> =
            (0..size).map(|a| (0..size).map(|b| value(a, b)).collect()).collect();
        Self((0..size).map(|a| (0..size).map(|b| upper[a.min(b)][a.max(b)]).collect()).collect())
    }

    /// Few distinct values, so that there are many ties.
    fn random(size: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::new(size, |_, _| f64::from(random.u32(..40)))
    }
}

impl Similarities for Matrix {
    fn survey(&mut self, merged: &[Class]) -> Result<Survey, Failed> {
        let kept = |row: &usize| !merged.iter().any(|class| class[1..].contains(row));
        let kept: Vec<usize> = (0..self.0.len()).filter(kept).collect();
        *self = Self::new(kept.len(), |a, b| self.0[kept[a]][kept[b]]);
        let later = |row: usize| self.0[row][row + 1..].iter().copied();
        let rows = 0..kept.len() - 1;
        let least = rows.clone().flat_map(later).fold(f64::MAX, f64::min);
        Ok(Survey {
            least,
            row_best: rows.map(|row| later(row).fold(f64::MIN, f64::max)).collect(),
        })
    }

    fn rows(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed> {
        Ok(rows.iter().flat_map(|&row| self.0[row][row + 1..].to_vec()).collect())
    }

    fn among(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed> {
        Ok(rows
            .iter()
            .flat_map(|&a| rows.iter().map(move |&b| (a, b)))
            .map(|(a, b)| self.0[a][b])
            .collect())
    }
}

fn settings(iterations: usize) -> Paper {
    Paper { iterations, classes: 2, margin: 1, pairs: 2, ..Paper::default() }
}

#[test]
fn the_lazy_ranking_equals_a_full_sort() {
    const SIZE: usize = 130;
    for seed in 0..3 {
        let mut metrics = [Matrix::random(SIZE, seed), Matrix::random(SIZE, seed + 10)];
        let mut expected: Vec<[usize; 2]> =
            (0..SIZE).flat_map(|a| (a + 1..SIZE).map(move |b| [a, b])).collect();
        expected.sort_by_key(|&[a, b]| -(metrics[0].0[a][b] + 3.0 * metrics[1].0[a][b]) as i64);
        let scales = metrics.each_mut().map(|metric| Scale::new(metric.survey(&[]).unwrap()));
        let terms = metrics.iter_mut().zip(&scales).zip([0.25, 0.75]);
        let terms = terms.map(|((metric, scale), weight)| Term { metric, scale, weight }).collect();
        let ranked: Vec<_> = Ranking::new(terms, SIZE).map(|pair| pair.unwrap().rows).collect();
        assert_eq!(ranked, expected);
    }
}

#[test]
fn weights_follow_equations_7_to_9() {
    // Both metrics form {0, 1} and {2, 3}. Between those, one averages 0.15 and the other 0.45.
    let metric = |between: f64| {
        Matrix::new(4, |a, b| match (a, b) {
            (0, 1) | (2, 3) => 1.0,
            (0, 2) => 0.0,
            _ => between,
        })
    };
    let induction = induce(&mut [metric(0.2), metric(0.6)], 4, &settings(1), None, || ()).unwrap();
    assert!((induction.steps[0].weights[0] - 0.75).abs() < 1e-12);
    let mut weight = Weight::new(1.0);
    [0.2, 0.6, 0.5].into_iter().for_each(|spread| weight.adapt(spread));
    assert!((weight.value - 1.0 / (0.4 * 0.5)).abs() < 1e-12);
}

#[test]
fn a_flat_metric_has_no_effect() {
    let pair = [Matrix::random(40, 1), Matrix::random(40, 2)];
    let mut three = [pair[0].clone(), pair[1].clone(), Matrix::new(40, |_, _| 0.5)];
    let with = induce(&mut three, 40, &settings(5), None, || ()).unwrap();
    let without = induce(&mut pair.clone(), 40, &settings(5), None, || ()).unwrap();
    assert_eq!(with.tree.0, without.tree.0);
    assert!(with.steps.iter().all(|step| step.weights[2] == 0.0));
}

#[test]
fn the_method_stops_early_when_candidates_run_out() {
    let induction = induce(&mut [Matrix::random(9, 3)], 9, &settings(50), None, || ()).unwrap();
    assert!(induction.stopped.is_some() && induction.steps.len() < 9);
}
