//! What a second tier is given, and what it gives back.

use crate::tasks::wsd::data::{Lexelt, Split};
use crate::tasks::wsd::first_tier::{Opinion, ScoreTable};

/// For each classifier, for each lexelt of a split. Classifiers are sorted by name.
pub type Tables = Vec<Vec<Option<Opinion>>>;

/// Each classifier's table for one lexelt. A classifier that failed on the lexelt has none.
pub type Panel<'a> = Vec<Option<&'a ScoreTable>>;

/// What the second tier learns from, for one lexelt. At least one classifier has a table.
pub struct Evidence<'a> {
    pub lexelt: &'a Lexelt,
    pub held_out: Panel<'a>,
    /// What each classifier's manifest gives as its prior. It may be any number.
    pub priors: Vec<f32>,
}

impl<'a> Evidence<'a> {
    /// A classifier's held-out table, if there is anything to learn from it.
    pub fn table(&self, member: usize) -> Option<&'a ScoreTable> {
        self.held_out[member].filter(|_| self.lexelt.can_hold_out())
    }
}

pub trait Combiner: Sync {
    /// A rule for each lexelt. It sees all of them at once, so that they can share evidence.
    fn fit(&self, lexelts: &[Evidence]) -> Vec<Box<dyn Rule>>;
}

/// How one lexelt's classifiers are combined.
pub trait Rule: Send + Sync {
    /// A short description, such as `wei7`.
    fn label(&self) -> String;

    /// The classifiers that it reads, by their position in the panel, with their weights.
    fn weights(&self) -> Vec<(usize, f32)>;

    /// A probability for each sense of `rows` instances. What a row lacks of 1 is for unseen senses.
    /// No row may depend on another, and only those in [`weights`](Self::weights) are sure to have a table.
    fn combine(&self, panel: &Panel, rows: usize) -> ScoreTable;

    /// The rules that it was chosen among or is to be compared with, for the report.
    fn alternatives(&self) -> Vec<&dyn Rule> {
        Vec::new()
    }
}

pub fn panel<'a>(
    tables: &'a Tables,
    lexelt: usize,
    part: fn(&Opinion) -> &ScoreTable,
) -> Panel<'a> {
    tables.iter().map(|opinions| opinions[lexelt].as_ref().map(part)).collect()
}

/// There is none if no classifier answered. One that has no prior has no say.
pub fn evidence<'a>(
    split: &'a Split,
    tables: &'a Tables,
    at: usize,
    priors: &[Option<f32>],
) -> Option<Evidence<'a>> {
    let mut held_out = panel(tables, at, |opinion| &opinion.held_out);
    held_out.iter_mut().zip(priors).for_each(|(table, prior)| *table = prior.and(*table));
    let (lexelt, priors) = (&split.lexelts[at], priors.iter().map(|prior| prior.unwrap_or(0.0)));
    let has_table = held_out.iter().any(Option::is_some);
    has_table.then(|| Evidence { lexelt, held_out, priors: priors.collect() })
}

/// A rule for each lexelt that has [`evidence`].
pub fn fit(
    combiner: &dyn Combiner,
    split: &Split,
    tables: &Tables,
    priors: &[Option<f32>],
) -> Vec<Option<Box<dyn Rule>>> {
    let lexelts = 0..split.lexelts.len();
    let (answered, evidence): (Vec<_>, Vec<_>) =
        lexelts.filter_map(|at| Some((at, evidence(split, tables, at, priors)?))).unzip();
    let mut rules = Vec::from_iter(split.lexelts.iter().map(|_| None));
    answered.into_iter().zip(combiner.fit(&evidence)).for_each(|(at, rule)| rules[at] = Some(rule));
    rules
}
