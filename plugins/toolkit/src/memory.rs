//! The model of a memory-based learner: the examples themselves.

use sensemble_api::{Examples, Sense};

use crate::{Row, Space};

/// The senses of a fold's examples, among the instances that [`Space::similarities`] compares with.
pub struct Memory {
    /// Each example's place among the similarities, and where its senses lie in `senses`.
    examples: Vec<(usize, std::ops::Range<usize>)>,
    senses: Vec<Sense>,
}

impl Memory {
    /// Remembers the examples.
    pub fn new(examples: &Examples<Row>) -> Self {
        let mut memory = Self {
            examples: Vec::new(),
            senses: Vec::new(),
        };
        for example in examples
            .iter()
            .filter(|example| example.index() < Space::MEMORY)
        {
            let start = memory.senses.len();
            memory.senses.extend(example.senses());
            memory
                .examples
                .push((example.index(), start..memory.senses.len()));
        }
        memory
    }

    /// The similarity and the senses of each example.
    pub fn all(&self, similarities: &[f32]) -> impl Iterator<Item = (f32, &[Sense])> {
        let examples = self.examples.iter();
        examples.map(|(index, senses)| (similarities[*index], &self.senses[senses.clone()]))
    }

    /// The `k` most similar examples, nearest first. Of two that tie, the earlier is nearer.
    pub fn nearest(&self, similarities: &[f32], k: usize) -> Vec<(f32, &[Sense])> {
        let mut nearest: Vec<(f32, &[Sense])> = Vec::with_capacity(k.min(self.examples.len()) + 1);
        let mut to_beat = f32::MIN;
        for (similarity, senses) in self.all(similarities) {
            if similarity > to_beat {
                let place = nearest.partition_point(|&(nearer, _)| nearer >= similarity);
                nearest.insert(place, (similarity, senses));
                if nearest.len() > k {
                    nearest.pop();
                    to_beat = nearest.last().map_or(f32::MAX, |&(farthest, _)| farthest);
                }
            }
        }
        nearest
    }
}
