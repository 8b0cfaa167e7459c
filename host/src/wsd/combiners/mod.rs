//! The second tier. To add a combiner, implement [`Combiner`] in a new file and list it in [`ALL`].

pub mod paper;
pub mod stack;

use super::{Answers, Word};

/// Every combiner, under the name that `method` gives it. The first is the default.
pub const ALL: &[(&str, &dyn Combiner)] =
    &[(stack::NAME, &stack::Stack), (paper::NAME, &paper::Paper)];

/// Each classifier's table for one lexelt. A classifier that failed on the lexelt has none.
pub type Panel<'a> = Vec<Option<&'a Answers>>;

/// What the second tier learns from, for one lexelt. At least one classifier has a table.
pub struct Evidence<'a> {
    pub word: &'a Word,
    /// Classifiers are sorted by name, and are in the same order for every lexelt.
    pub held_out: Panel<'a>,
}

impl<'a> Evidence<'a> {
    /// A classifier's held-out table, if there is anything to learn from it.
    pub fn table(&self, member: usize) -> Option<&'a Answers> {
        self.held_out[member].filter(|_| self.word.can_hold_out())
    }
}

pub trait Combiner: Sync {
    /// A rule for each lexelt. It sees all of them at once, so that they can share evidence.
    fn fit(&self, words: &[Evidence]) -> Vec<Box<dyn Rule>>;
}

/// How one lexelt's classifiers are combined.
pub trait Rule: Send + Sync {
    /// A short description, such as `wei7`.
    fn label(&self) -> String;

    /// The classifiers that it reads, by their position in the panel, with their weights.
    fn weights(&self) -> Vec<(usize, f32)>;

    /// A probability for each sense of `rows` instances. No row may depend on another, and only
    /// the classifiers in [`weights`](Self::weights) are sure to have a table.
    fn combine(&self, panel: &Panel, rows: usize) -> Answers;
}

pub fn named(name: &str) -> Option<&'static dyn Combiner> {
    ALL.iter().find(|(known, _)| *known == name).map(|&(_, combiner)| combiner)
}
