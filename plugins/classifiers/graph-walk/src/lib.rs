//! A short random walk on the dictionary's graph, after Agirre and Soroa (2009).
//!
//! They walk from the context's words to the senses. A walk is as likely in either direction, so
//! this one starts from each sense, once for all its instances. Wherever it stops, it reads the
//! words of that meaning and of its definition.

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Bags, Signatures};

/// A path that is less likely than this is not followed.
const LEAST_CHANCE: f32 = 0.01;
/// Turns an overlap into the logarithm of odds.
const SCALE: f32 = 8.0;

#[derive(Serialize, Deserialize)]
struct GraphWalk {
    /// The most relations that a walk follows.
    steps: u8,
}

impl Default for GraphWalk {
    fn default() -> Self {
        Self { steps: 2 }
    }
}

/// Adds each meaning that the walk may visit, with its chance of doing so.
fn walk(from: &SenseEntry, chance: f32, steps: u8, visits: &mut Vec<(usize, f32)>) {
    visits.push((from.synset(), chance));
    let chance = chance / from.relatives().len() as f32;
    if steps > 0 && chance >= LEAST_CHANCE {
        from.relatives().for_each(|(_, next)| walk(&next, chance, steps - 1, visits));
    }
}

impl Classifier for GraphWalk {
    type Model = (Rc<Bags>, Signatures);

    fn train(&self, examples: &Examples) -> Self::Model {
        let bags = Bags::of(examples);
        let words =
            |(synset, chance)| bags.bag(synset).iter().map(move |&(stem, it)| (stem, it * chance));
        let signature = |entry| {
            let mut visits = Vec::new();
            walk(entry, 1.0, self.steps, &mut visits);
            visits.into_iter().flat_map(words)
        };
        let signatures = examples.entries().iter().map(signature).collect();
        (bags, signatures)
    }

    fn scores(&self, (bags, signatures): &Self::Model, instance: &Instance) -> Scores {
        signatures.overlaps(&bags.context(instance), SCALE)
    }
}

export_classifier!("graph-walk", GraphWalk, needs_dictionary = true);
