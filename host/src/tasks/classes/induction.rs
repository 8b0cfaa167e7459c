//! What a method gives back.
//!
//! Candidates are known here only by their row: their place in the list of candidates, which is
//! in lexical order.

use super::tree::{Class, Tree};

/// The state of an induction after one iteration.
pub struct Step {
    /// One weight for each metric. They sum to 1.
    pub weights: Vec<f64>,
    /// The top-level classes.
    pub classes: Vec<Class>,
}

/// All that a method found.
#[derive(Default)]
pub struct Induction {
    pub steps: Vec<Step>,
    pub tree: Tree,
    /// The nodes of `tree` that are the final classes, best first.
    pub best: Vec<usize>,
    /// How well each candidate fits its final class, from 0 to 1.
    pub fits: Vec<f64>,
    /// Why the method stopped before it was due to.
    pub stopped: Option<&'static str>,
}

impl Induction {
    /// One step, and no hierarchy.
    pub fn of_classes(classes: Vec<Class>) -> Self {
        Self { steps: vec![Step { weights: Vec::new(), classes }], ..Self::default() }
    }

    /// The classes after the last step.
    pub fn classes(&self) -> &[Class] {
        self.steps.last().map_or(&[], |step| &step.classes)
    }
}
