//! The simplest model: how often each clue was seen with each sense.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Scores, Sense};

/// How often each clue was seen with each sense. Collect it from `(clue, sense)` pairs.
#[derive(Clone, Debug)]
pub struct Counts<Clue> {
    by_clue: HashMap<Clue, Vec<(Sense, u32)>>,
}

impl<Clue: Hash + Eq> Counts<Clue> {
    /// Counts one sighting.
    pub fn add(&mut self, clue: Clue, sense: Sense) {
        let seen = self.by_clue.entry(clue).or_default();
        match seen.iter_mut().find(|(known, _)| *known == sense) {
            Some((_, count)) => *count += 1,
            None => seen.push((sense, 1)),
        }
    }

    /// The senses that a clue was seen with, and how often.
    pub fn get(&self, clue: &Clue) -> &[(Sense, u32)] {
        self.by_clue.get(clue).map_or(&[], Vec::as_slice)
    }

    /// Each sense's share of a clue's sightings. An unseen clue gives the commonest sense.
    pub fn senses_of(&self, clue: &Clue) -> Scores {
        self.senses_of_all([clue])
    }

    /// The sum of [`senses_of`](Self::senses_of) over several clues.
    pub fn senses_of_all<C: std::borrow::Borrow<Clue>>(
        &self,
        clues: impl IntoIterator<Item = C>,
    ) -> Scores {
        let mut shares = Vec::new();
        for clue in clues {
            let seen = self.get(clue.borrow());
            let total: u32 = seen.iter().map(|(_, count)| count).sum();
            shares.extend(seen.iter().map(|&(sense, count)| (sense, count as f32 / total as f32)));
        }
        Scores::Points(shares)
    }
}

impl<Clue> Default for Counts<Clue> {
    fn default() -> Self {
        Self { by_clue: HashMap::new() }
    }
}

impl<Clue: Hash + Eq> FromIterator<(Clue, Sense)> for Counts<Clue> {
    fn from_iter<I: IntoIterator<Item = (Clue, Sense)>>(pairs: I) -> Self {
        let mut counts = Self::default();
        for (clue, sense) in pairs {
            counts.add(clue, sense);
        }
        counts
    }
}
