//! Two systems side by side: the difference, the words that account for it, and examples.

use std::collections::BTreeMap;

use serde::Serialize;

use super::board::Measure;
use super::row::Outcomes;
use super::statistics::{Contingency, Difference, Estimate};

/// Differences are the first system's figure minus the second's.
#[derive(Serialize)]
pub struct Comparison {
    pub systems: [String; 2],
    pub measure: Measure,
    /// How many instances or gold words were scored.
    pub items: usize,
    pub scores: [Estimate; 2],
    pub difference: Difference,
    #[serde(rename = "duel")]
    pub counts: Option<Contingency>,
    /// The same test on held-out training instances, where both systems have fair answers for them.
    pub held_out: Option<Difference>,
    pub held_out_scores: Option<[Estimate; 2]>,
    /// Those on which the systems differ, from the first's best to the second's best.
    pub words: Vec<WordShare>,
    pub examples: Vec<Example>,
    /// Where the examples come from, or why there are none.
    pub note: &'static str,
}

#[derive(Serialize)]
pub struct WordShare {
    pub word: String,
    /// Its part of the difference.
    pub gain: f64,
    #[serde(rename = "duel")]
    pub counts: Option<Contingency>,
}

/// An instance that just one of the systems gets right.
#[derive(Serialize)]
pub struct Example {
    pub word: String,
    pub id: String,
    /// With the target `[[marked]]`. A key alone has no text.
    pub text: Option<String>,
    pub answers: [Option<String>; 2],
    /// Which of the two is right: 0 or 1.
    pub winner: usize,
}

impl Comparison {
    /// Compares two systems on the same items. `words` has each item's lexelt or gold word.
    pub fn new(
        systems: [String; 2],
        measure: Measure,
        [a, b]: [&Outcomes; 2],
        words: &[&str],
    ) -> Option<Self> {
        let difference = a.versus(b)?;
        let (items, counts, mut words) = match (a, b) {
            (Outcomes::Hits(a), Outcomes::Hits(b)) => {
                (a.len(), Some(Contingency::of(a, b)), shares_of_hits(a, b, words))
            }
            (Outcomes::Jackknife(.., a), Outcomes::Jackknife(.., b)) => {
                // A word's part is how far the difference falls without it.
                let share = |(&word, (a, b)): (&&str, (&f64, &f64))| {
                    let gain = difference.gain.value - (a - b);
                    (gain != 0.0).then(|| WordShare { word: word.to_owned(), gain, counts: None })
                };
                (a.len(), None, words.iter().zip(a.iter().zip(b)).filter_map(share).collect())
            }
            _ => return None,
        };
        words.sort_by(|a, b| b.gain.total_cmp(&a.gain).then_with(|| a.word.cmp(&b.word)));
        Some(Self {
            systems,
            measure,
            items,
            scores: [a.score()?, b.score()?],
            difference,
            counts,
            held_out: None,
            held_out_scores: None,
            words,
            examples: Vec::new(),
            note: "",
        })
    }
}

fn shares_of_hits(a: &[bool], b: &[bool], words: &[&str]) -> Vec<WordShare> {
    let mut by_word: BTreeMap<&str, Vec<(bool, bool)>> = BTreeMap::new();
    for (word, (&a, &b)) in words.iter().zip(a.iter().zip(b)) {
        by_word.entry(word).or_default().push((a, b));
    }
    let share = |(word, hits): (&str, Vec<(bool, bool)>)| {
        let counts = Contingency::new(hits);
        let gain = (counts.wins as f64 - counts.losses as f64) / a.len() as f64;
        (counts.wins + counts.losses > 0).then(|| WordShare {
            word: word.to_owned(),
            gain,
            counts: Some(counts),
        })
    };
    by_word.into_iter().filter_map(share).collect()
}
