//! The default method: pool the metrics' nearest neighbours into one graph, and cut it into classes.
//!
//! 1. [`weights`] gives each metric a weight, and [`pool`] adds them up.
//! 2. [`words`] finds the core: the words that the corpus has enough evidence for.
//! 3. [`walk`] calls two words alike if short walks from them reach the same words.
//! 4. [`cut`] clusters the core by average link.
//! 5. [`refine`] moves each word to the class that suits it best, and admits rare words.
//! 6. [`order`] puts the classes that are likeliest to be useful first.

mod cut;
mod link;
mod order;
mod partition;
pub mod pool;
mod refine;
pub mod sparse;
#[cfg(test)]
mod tests;
mod walk;
pub mod weights;
pub mod words;

use rayon::prelude::*;
use sensemble_api::metric::Sparse;
use sensemble_api::metric::protocol::{Neighbour, Text};

use self::partition::Partition;
use self::pool::Graph;
use self::words::Words;
use super::induction::{Induction, Step};
use super::tree::{Class, Node};

/// How many neighbours of each word a metric is asked for.
pub const NEIGHBOURS: usize = 100;
/// Refining stops here if words are still moving.
const MOST_PASSES: usize = 4;

/// One metric's nearest neighbours of each candidate, best first.
pub type Neighbours = Vec<Vec<Neighbour>>;

/// Induces classes, with the hierarchy above them. Those of the `seeds` come first.
pub fn induce(
    graph: &Graph,
    weights: &[f64],
    words: &Words,
    text: &Text,
    seeds: &[Class],
) -> Induction {
    let alike = walk::similarities(graph, words);
    let step = |classes| Step { weights: weights.to_vec(), classes };
    let steps = Vec::from_iter(passes(&alike, words, seeds).into_iter().map(step));
    let (iteration, classes) = (steps.len(), steps[steps.len() - 1].classes.clone());
    let partition = Partition::new(&alike, &classes);
    let mut induction = Induction { steps, fits: partition.own_fits(), ..Induction::default() };
    for (class, &similarity) in classes.iter().zip(&partition.cohesion) {
        let node = Node { words: class.clone(), children: Vec::new(), iteration, similarity };
        induction.best.push(induction.tree.push(node));
    }
    let between: Vec<_> =
        (0..classes.len()).into_par_iter().map(|it| partition.between(it)).collect();
    let mut node_of = induction.best.clone();
    let merits = order::usefulness(&partition, &between, words, text);
    induction.best[seeds.len()..].sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    for join in link::average_link(between, classes.iter().map(Vec::len).collect(), 0.0) {
        let children = vec![node_of[join.kept], node_of[join.absorbed]];
        let node = Node { words: Vec::new(), children, iteration, similarity: join.similarity };
        node_of[join.kept] = induction.tree.push(node);
    }
    if classes.is_empty() {
        induction.stopped = Some("no metric finds any two candidates more alike than the rest");
    }
    induction
}

/// The same classes with no seeds, and with no order or hierarchy.
pub fn classes(graph: &Graph, words: &Words) -> Vec<Class> {
    passes(&walk::similarities(graph, words), words, &[]).pop().unwrap_or_default()
}

/// How well each word fits its class, for classes that another method found.
pub fn fits(graph: &Graph, words: &Words, classes: &[Class]) -> Vec<f64> {
    Partition::new(&walk::similarities(graph, words), classes).own_fits()
}

/// The classes after average link, after each pass of refining that moved a word, and after rare
/// words are admitted.
fn passes(alike: &[Sparse], words: &Words, seeds: &[Class]) -> Vec<Vec<Class>> {
    let is_core = &words.is_core;
    let (mut classes, threshold) = cut::classes(alike, words);
    if !seeds.is_empty() {
        classes = refine::plant(&Partition::new(alike, &classes), &Partition::new(alike, seeds));
    }
    let mut passes = vec![classes.clone()];
    for _ in 0..MOST_PASSES {
        classes = refine::move_words(&Partition::new(alike, &classes), seeds, is_core, &threshold);
        if passes.contains(&classes) {
            break;
        }
        passes.push(classes.clone());
    }
    passes.push(refine::admit(&Partition::new(alike, &classes), seeds, is_core));
    passes.dedup();
    passes
}
