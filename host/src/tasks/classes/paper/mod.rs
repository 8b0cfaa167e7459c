//! The method of Iosif et al. (2006): rank pairs, form a few classes, re-parse, and repeat.

mod generate;
mod ranking;
#[cfg(test)]
mod tests;
mod weights;

use rayon::prelude::*;
use sensemble_api::metric::protocol::{Survey, is_flat};

use self::generate::{Found, generate};
use self::ranking::{Ranking, Term};
use self::weights::{Weight, inter_class_similarity};
use super::induction::{Induction, Step};
use super::tree::{Class, Node};
use crate::experiment::classes::Paper;

/// A metric could not answer. The metric itself remembers why.
#[derive(Debug)]
pub struct Failed;

/// A metric's similarities, which change as the corpus is re-parsed.
pub trait Similarities: Send {
    /// Makes each class one candidate, in its first member's place, and surveys the new rows.
    fn survey(&mut self, merged: &[Class]) -> Result<Survey, Failed>;
    /// For each of these rows in turn, its similarities to all later candidates.
    fn rows(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed>;
    /// The square matrix of similarities among these candidates, row by row.
    fn among(&mut self, rows: &[usize]) -> Result<Vec<f64>, Failed>;
}

/// The min-max normalisation of one metric on one iteration.
struct Scale {
    least: f64,
    /// One over the range, or 0 where every pair has the same value.
    factor: f64,
    row_best: Vec<f64>,
}

impl Scale {
    fn new(Survey { least, row_best }: Survey) -> Self {
        let most = row_best.iter().copied().fold(least, f64::max);
        Self {
            least,
            factor: if is_flat(least, most) { 0.0 } else { (most - least).recip() },
            row_best,
        }
    }

    fn is_flat(&self) -> bool {
        self.factor == 0.0
    }

    fn apply(&self, value: f64) -> f64 {
        (value - self.least) * self.factor
    }
}

/// What a candidate stands for by now.
#[derive(Clone, Copy)]
enum Candidate {
    Word(usize),
    Class(usize),
}

/// Runs the method over `words` candidates. `fixed` weights take the place of the adaptive ones.
pub fn induce<S: Similarities>(
    metrics: &mut [S],
    words: usize,
    settings: &Paper,
    fixed: Option<Vec<f64>>,
    after_iteration: impl Fn(),
) -> Result<Induction, Failed> {
    let adaptive = fixed.is_none() && metrics.len() > 1;
    let first_weights = fixed.unwrap_or_else(|| vec![1.0; metrics.len()]);
    let mut weights: Vec<Weight> = first_weights.into_iter().map(Weight::new).collect();
    let mut candidates: Vec<Candidate> = (0..words).map(Candidate::Word).collect();
    let (mut induction, mut merged) = (Induction::default(), Vec::new());
    for iteration in 1..=settings.iterations {
        let size = candidates.len();
        if size < 2 {
            induction.stopped = Some("every candidate is in one class, so none is left to merge");
            break;
        }
        let survey = |metric: &mut S| {
            let scale = Scale::new(metric.survey(&merged)?);
            let spread = (adaptive && !scale.is_flat())
                .then(|| inter_class_similarity(metric, &scale, size, settings));
            Ok((scale, spread.transpose()?.flatten()))
        };
        // Every metric is asked before any failure counts, so that one pass finds them all.
        let surveys: Vec<Result<_, Failed>> = metrics.par_iter_mut().map(survey).collect();
        let surveys = surveys.into_iter().collect::<Result<Vec<_>, _>>()?;
        let Some(shares) = shares(&mut weights, &surveys) else {
            induction.stopped = Some("no metric that has any weight tells the candidates apart");
            break;
        };
        let terms = metrics.iter_mut().zip(&surveys).zip(&shares);
        let terms =
            terms.map(|((metric, (scale, _)), &weight)| Term { metric, scale, weight }).collect();
        let found = generate(Ranking::new(terms, size), size, settings.margin, settings.classes)?;
        record(&mut induction, &mut candidates, &found, iteration, shares);
        merged = found.into_iter().map(|class| class.members).collect();
        after_iteration();
    }
    Ok(induction)
}

/// Adapts the weights if every metric gave an inter-class similarity, and scales them to sum to 1.
/// A flat metric takes no part, so that it has no effect on the others.
fn shares(weights: &mut [Weight], surveys: &[(Scale, Option<f64>)]) -> Option<Vec<f64>> {
    let adapt = surveys.iter().all(|(scale, spread)| scale.is_flat() || spread.is_some());
    let mut shares = Vec::new();
    for (weight, (scale, spread)) in weights.iter_mut().zip(surveys) {
        if adapt && let Some(spread) = spread {
            weight.adapt(*spread);
        }
        shares.push(if scale.is_flat() { 0.0 } else { weight.value });
    }
    let total: f64 = shares.iter().sum();
    (total > 0.0).then(|| shares.iter().map(|share| share / total).collect())
}

/// Adds an iteration's classes to the tree, and puts each in its members' place as a candidate.
fn record(
    induction: &mut Induction,
    candidates: &mut Vec<Candidate>,
    found: &[Found],
    iteration: usize,
    weights: Vec<f64>,
) {
    let mut slots: Vec<Option<Candidate>> = candidates.drain(..).map(Some).collect();
    for class in found {
        let mut node = Node {
            words: Vec::new(),
            children: Vec::new(),
            iteration,
            similarity: class.similarity,
        };
        for member in class.members.iter().filter_map(|&row| slots[row].take()) {
            match member {
                Candidate::Word(word) => node.words.push(word),
                Candidate::Class(child) => node.children.push(child),
            }
        }
        induction.best.retain(|top| !node.children.contains(top));
        let node = induction.tree.push(node);
        induction.best.push(node);
        slots[class.members[0]] = Some(Candidate::Class(node));
    }
    candidates.extend(slots.into_iter().flatten());
    let tree = &induction.tree;
    // The method has no measure of a class but its size: every merge was the best on offer.
    induction.best.sort_by_cached_key(|&node| (std::cmp::Reverse(tree.members(node).len()), node));
    let classes = induction.best.iter().map(|&node| tree.members(node)).collect();
    induction.steps.push(Step { weights, classes });
}
