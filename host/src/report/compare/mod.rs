//! Two systems side by side: the difference, the words that account for it, and examples.

mod classes;
mod sides;
mod terminal;
mod wsd;

use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;

use self::sides::Side;
pub use self::wsd::on_key;
use super::Errors;
use super::board::Measure;
use crate::runs::{Figures, Results};
use crate::wsd::statistics::{Difference, Duel, Estimate};

/// Differences are the first system's figure minus the second's.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub systems: [String; 2],
    pub measure: Measure,
    /// How many instances or gold words were scored.
    pub items: usize,
    pub scores: [Estimate; 2],
    pub difference: Difference,
    pub duel: Option<Duel>,
    /// The same test on held-out training instances, where both systems have fair answers for them.
    pub held_out: Option<Difference>,
    pub held_out_scores: Option<[Estimate; 2]>,
    /// Those on which the systems differ, from the first's best to the second's best.
    pub words: Vec<WordShare>,
    pub examples: Vec<Example>,
    /// Where the examples come from, or why there are none.
    pub note: &'static str,
}

#[derive(Debug, Serialize)]
pub struct WordShare {
    pub word: String,
    /// Its part of the difference.
    pub gain: f64,
    pub duel: Option<Duel>,
}

/// An instance that just one of the systems gets right.
#[derive(Debug, Serialize)]
pub struct Example {
    pub word: String,
    pub id: String,
    /// With the target `[[marked]]`. A key alone has no text.
    pub text: Option<String>,
    pub answers: [Option<String>; 2],
    /// Which of the two is right: 0 or 1.
    pub winner: usize,
}

/// Which examples to show.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub errors: Errors,
    pub examples: usize,
    pub word: Option<&'a str>,
}

/// Compares what two arguments name. Names and answer files refer to `run`, if it is given.
pub fn in_runs(arguments: [&str; 2], run: Option<&Path>, wanted: Wanted) -> Result<Comparison> {
    let sides = Side::resolve(arguments, run)?;
    let [first, second] = [&sides[0].run, &sides[1].run];
    match (Results::read(first)?.figures, Results::read(second)?.figures) {
        (Figures::Wsd(a), Figures::Wsd(b)) => wsd::compare(&sides, [*a, *b], wanted),
        (Figures::Classes(a), Figures::Classes(b)) => classes::compare(&sides, [&a, &b]),
        (Figures::Sweep(_), _) | (_, Figures::Sweep(_)) => {
            bail!("a sweep keeps no answers to compare; run the two points that matter, with --set")
        }
        _ => bail!("{} and {} are runs of different tasks", first.display(), second.display()),
    }
}

fn by_gain(mut words: Vec<WordShare>) -> Vec<WordShare> {
    words.sort_by(|a, b| b.gain.total_cmp(&a.gain).then_with(|| a.word.cmp(&b.word)));
    words
}
