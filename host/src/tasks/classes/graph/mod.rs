//! The default method: pool the metrics' nearest neighbours into one graph, and cut it into classes.
//!
//! 1. [`weights`] gives each metric a weight, from the corpus and the other metrics.
//! 2. [`walk`] links each word to its best neighbours overall, and calls two words alike if short
//!    walks from them reach the same words.
//! 3. [`link`] merges words by average link while they are clearly more alike than most.
//! 4. [`refine`] moves each word to the class that suits it best, which undoes early mistakes.

mod link;
mod refine;
mod square;
#[cfg(test)]
mod tests;
mod walk;
pub mod weights;

use sensemble_api::metric::protocol::Neighbour;

use self::square::Square;
use self::weights::MetricWeight;
use super::induction::{Induction, Step};
use super::tree::{Class, Node};

/// How many neighbours of each word a metric is asked for.
pub const NEIGHBOURS: usize = 100;
/// Words belong together if they are this many standard deviations more alike than the mean pair.
const CLEARLY_ALIKE: f64 = 1.25;
/// Refining stops here if words are still moving.
const MOST_PASSES: usize = 10;

/// One metric's nearest neighbours of each candidate, best first.
pub type Neighbours = Vec<Vec<Neighbour>>;

/// Induces classes over all candidates, with the hierarchy above them.
pub fn induce(metrics: &[&Neighbours], weights: &[MetricWeight]) -> Induction {
    let alike = walk::similarities(metrics, weights);
    let mut induction = Induction::default();
    let shares = Vec::from_iter(weights.iter().map(|one| one.weight));
    let step = |classes| Step { weights: shares.clone(), classes };
    induction.steps = passes(&alike).into_iter().map(step).collect();
    let iteration = induction.steps.len();
    let mut classes = induction.steps[iteration - 1].classes.clone();
    // A tight class of many words is a better find than a tight pair.
    let merit = |class: &Class| alike.mean_between(class, class) * (class.len() as f64).ln();
    classes.sort_by_cached_key(|class| std::cmp::Reverse((merit(class) * 1e9) as u64));
    for class in &classes {
        let similarity = alike.mean_between(class, class);
        let node = Node { words: class.clone(), children: Vec::new(), iteration, similarity };
        induction.best.push(induction.tree.push(node));
    }
    let between = Square::symmetric(classes.len(), |a, out| {
        for (out, other) in out.iter_mut().zip(&classes[a + 1..]) {
            *out = alike.mean_between(&classes[a], other);
        }
    });
    let mut node_of = induction.best.clone();
    for join in link::average_link(between, classes.iter().map(Vec::len).collect(), 0.0) {
        let children = vec![node_of[join.kept], node_of[join.absorbed]];
        let node =
            Node { words: Vec::new(), children, iteration, similarity: f64::from(join.similarity) };
        node_of[join.kept] = induction.tree.push(node);
    }
    if classes.is_empty() {
        induction.stopped = Some("no metric finds any two candidates more alike than the rest");
    }
    induction
}

/// The same classes, with no hierarchy.
pub fn classes(metrics: &[&Neighbours], weights: &[MetricWeight]) -> Vec<Class> {
    passes(&walk::similarities(metrics, weights)).pop().unwrap_or_default()
}

/// The classes after average link, and after each pass of refining that moved a word.
fn passes(alike: &Square) -> Vec<Vec<Class>> {
    let (mean, deviation) = alike.mean_and_deviation();
    // With only two or three classes, pairs within a class are too common to stand out that far.
    let threshold = (mean + CLEARLY_ALIKE * deviation).min(0.5) as f32;
    let mut home_of: Vec<usize> = (0..alike.size()).collect();
    for join in link::average_link(alike.clone(), vec![1; alike.size()], threshold).iter().rev() {
        home_of[join.absorbed] = home_of[join.kept];
    }
    let mut passes = vec![classes_of(&home_of)];
    while passes.len() <= MOST_PASSES && refine::move_words(alike, threshold, &mut home_of) {
        passes.push(classes_of(&home_of));
    }
    passes
}

/// Groups words by their home. A word that is alone is in no class.
fn classes_of(home_of: &[usize]) -> Vec<Class> {
    let mut classes = vec![Vec::new(); home_of.len()];
    home_of.iter().enumerate().for_each(|(row, &home)| classes[home].push(row));
    classes.retain(|class| class.len() > 1);
    classes
}
