//! The model of a memory-based learner: the examples themselves.

use sensemble_api::{Examples, Scores, Sense, note};

use crate::{Row, Space};

/// The senses of a fold's examples, among the first [`Space::MEMORY`] instances of its lexelt.
pub struct Memory {
    /// Each example's place among the similarities, and where its senses lie in `senses`.
    examples: Vec<(usize, std::ops::Range<usize>)>,
    senses: Vec<Sense>,
}

impl Memory {
    /// Remembers the examples.
    pub fn new(examples: &Examples<Row>) -> Self {
        if examples.iter().any(|example| example.index() >= Space::MEMORY) {
            note(
                "a word has more examples than it can remember, so it uses a random sample of them",
            );
        }
        let mut memory = Self { examples: Vec::new(), senses: Vec::new() };
        for example in examples.iter().filter(|example| example.index() < Space::MEMORY) {
            let start = memory.senses.len();
            memory.senses.extend(example.senses());
            memory.examples.push((example.index(), start..memory.senses.len()));
        }
        memory
    }

    /// Lets the `k` most similar examples vote for their senses, each with its similarity squared.
    pub fn vote(&self, similarities: &[f32], k: usize) -> Scores {
        let mut votes = Vec::with_capacity(2 * k);
        for (similarity, senses) in self.nearest(similarities, k) {
            votes.extend(senses.iter().map(|&sense| (sense, similarity * similarity)));
        }
        Scores::Points(votes)
    }

    /// The similarity and the senses of the `k` most similar examples, nearest first. Of two that
    /// tie, the earlier is nearer.
    pub fn nearest(&self, similarities: &[f32], k: usize) -> Vec<(f32, &[Sense])> {
        let mut nearest: Vec<(f32, usize)> = Vec::with_capacity(k.min(self.examples.len()));
        let mut to_beat = f32::MIN;
        for (example, (index, _)) in self.examples.iter().enumerate() {
            let similarity = similarities[*index];
            if similarity > to_beat && k > 0 {
                nearest.truncate(k - 1);
                nearest.push((similarity, example));
                let mut at = nearest.len() - 1;
                while at > 0 && nearest[at - 1].0 < similarity {
                    nearest[at] = nearest[at - 1];
                    at -= 1;
                }
                nearest[at] = (similarity, example);
                to_beat = nearest.get(k - 1).map_or(f32::MIN, |&(farthest, _)| farthest);
            }
        }
        let senses = |example: usize| &self.senses[self.examples[example].1.clone()];
        nearest.into_iter().map(|(similarity, example)| (similarity, senses(example))).collect()
    }
}
