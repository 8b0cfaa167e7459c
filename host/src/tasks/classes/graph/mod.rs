//! The default method: pool the metrics' nearest neighbours into one graph, and cut it into classes.
//!
//! 1. [`weights`] gives each metric a weight, and [`pool`] adds them up.
//! 2. [`words`] finds the core: the words that the corpus has enough evidence for.
//! 3. [`walk`] calls two words alike if short walks from them reach the same words.
//! 4. [`cut`] clusters the core by average link.
//! 5. [`refine`] moves each word to the class that suits it best, and admits rare words.

mod centroids;
mod cut;
mod link;
pub mod pool;
mod refine;
mod square;
#[cfg(test)]
mod tests;
mod walk;
pub mod weights;
pub mod words;

use std::collections::BTreeSet;

use rayon::prelude::*;
use sensemble_api::metric::Sparse;
use sensemble_api::metric::protocol::Neighbour;

use self::centroids::Centroids;
use self::pool::Graph;
use self::square::Square;
use self::words::Words;
use super::induction::{Induction, Step};
use super::tree::{Class, Node};

/// How many neighbours of each word a metric is asked for.
pub const NEIGHBOURS: usize = 100;
/// Refining stops here if words are still moving.
const MOST_PASSES: usize = 6;
/// More different words than this make a class no likelier to be useful.
const AMPLE_VARIETY: usize = 40;

/// One metric's nearest neighbours of each candidate, best first.
pub type Neighbours = Vec<Vec<Neighbour>>;

/// Induces classes, with the hierarchy above them. Those of the `seeds` come first.
pub fn induce(graph: &Graph, weights: &[f64], words: &Words, seeds: &[Class]) -> Induction {
    let vectors = walk::vectors(graph, words);
    let step = |classes| Step { weights: weights.to_vec(), classes };
    let steps = Vec::from_iter(passes(&vectors, words, seeds).into_iter().map(step));
    let (iteration, classes) = (steps.len(), steps[steps.len() - 1].classes.clone());
    let centroids = Centroids::new(&vectors, &classes);
    let mut induction = Induction { steps, fits: centroids.own_fits(), ..Induction::default() };
    for (class, &similarity) in classes.iter().zip(&centroids.cohesion) {
        let node = Node { words: class.clone(), children: Vec::new(), iteration, similarity };
        induction.best.push(induction.tree.push(node));
    }
    let between = Square::symmetric(classes.len(), |home, later| {
        later.copy_from_slice(&centroids.between(home)[home + 1..]);
    });
    let mut node_of = induction.best.clone();
    let merit = |&home: &usize| usefulness(&centroids, home, between.row(home), words);
    let merits: Vec<f64> = induction.best.par_iter().map(merit).collect();
    induction.best[seeds.len()..].sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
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

/// The same classes with no seeds, and with no order or hierarchy.
pub fn classes(graph: &Graph, words: &Words) -> Vec<Class> {
    passes(&walk::vectors(graph, words), words, &[]).pop().unwrap_or_default()
}

/// How well each word fits its class, for classes that another method found.
pub fn fits(graph: &Graph, words: &Words, classes: &[Class]) -> Vec<f64> {
    Centroids::new(&walk::vectors(graph, words), classes).own_fits()
}

/// The classes after average link, after each pass of refining that moved a word, and after rare
/// words are admitted.
fn passes(vectors: &[Sparse], words: &Words, seeds: &[Class]) -> Vec<Vec<Class>> {
    let is_core = &words.is_core;
    let (found, threshold) = cut::classes(vectors, words);
    let mut classes =
        refine::plant(&Centroids::new(vectors, &found), &Centroids::new(vectors, seeds));
    let mut passes = vec![classes.clone()];
    for _ in 0..MOST_PASSES {
        classes =
            refine::move_words(&Centroids::new(vectors, &classes), seeds, is_core, &threshold);
        if passes.contains(&classes) {
            break;
        }
        passes.push(classes.clone());
    }
    passes.push(refine::admit(&Centroids::new(vectors, &classes), seeds, is_core));
    passes.dedup();
    passes
}

/// A class is likely to be useful if it is tight, stands apart from the `others`, and has many
/// different content words. Numbers, function words and the forms of one verb are no discovery.
fn usefulness(classes: &Centroids, home: usize, others: &[f32], words: &Words) -> f64 {
    let (class, cohesion) = (&classes.classes[home], classes.cohesion[home]);
    let nearest = f64::from(others.iter().copied().fold(0.0, f32::max));
    let stems = Vec::from_iter(class.iter().filter_map(|&row| words.stems[row].as_ref()));
    let content = stems.len() as f64 / class.len() as f64;
    let variety = (BTreeSet::from_iter(stems).len().clamp(1, AMPLE_VARIETY) as f64).ln();
    cohesion * (cohesion - nearest).max(0.0) * variety * content
}
