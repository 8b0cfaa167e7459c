//! Class induction as pure functions: similarities in, classes out.
//!
//! Candidates are known here only by their row: their place in the list of candidates, which is
//! in lexical order. [`paper`] is the method of Iosif et al., and [`graph`] is the default.

pub mod evaluate;
pub mod graph;
pub mod paper;
mod tree;

pub use tree::{Class, Node, Tree};

/// The state of an induction after one iteration.
#[derive(Clone, Debug)]
pub struct Step {
    /// One weight for each metric. They sum to 1.
    pub weights: Vec<f64>,
    /// The top-level classes.
    pub classes: Vec<Class>,
    /// How many nodes the tree had by now.
    pub nodes: usize,
}

/// All that a method found.
#[derive(Clone, Debug, Default)]
pub struct Induction {
    pub steps: Vec<Step>,
    pub tree: Tree,
    /// The nodes of `tree` that are the final classes, best first.
    pub best: Vec<usize>,
    /// Why the method stopped before it was due to.
    pub stopped: Option<&'static str>,
}
