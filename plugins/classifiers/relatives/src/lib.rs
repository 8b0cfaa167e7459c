//! Borrows examples from a sense's relatives, after Leacock, Chodorow and Miller (1998).
//!
//! `bass` the fish is used as `trout` is. So a sense's signature is the words that stand near its
//! synonyms and relatives, in the dictionary's examples and the labelled ones.

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Bags, Signatures};

/// The most examples that are borrowed for one sense, and from one word.
const MOST_EXAMPLES: [usize; 2] = [60, 12];
/// Turns an overlap into the logarithm of odds.
const SCALE: f32 = 0.4;

#[derive(Default, Serialize, Deserialize)]
struct Relatives;

/// The stems near a target. Even `of` is a clue when it is next to it.
fn near(instance: &Instance, bags: &Bags, worth: f32) -> Vec<(Word, f32)> {
    let weight = |offset: isize, token| (bags.idf(token) + 1.0) / (1.0 + offset.abs() as f32);
    instance.window(4).map(|(offset, token)| (token.stem, worth * weight(offset, token))).collect()
}

impl Classifier for Relatives {
    type Model = (Rc<Bags>, Signatures);

    fn train(&self, examples: &Examples) -> Self::Model {
        let (bags, all) = (Bags::of(examples), examples.all_words());
        let signature = |entry: &SenseEntry| {
            let labelled = |sense: SenseEntry| all.examples_of(&sense).take(MOST_EXAMPLES[1]);
            let own = entry.examples().chain(entry.synonyms().flat_map(labelled));
            let others = entry.relatives().flat_map(|(_, relative)| {
                let senses = relative.synonyms().chain([relative.clone()]);
                Vec::from_iter(relative.examples().chain(senses.flat_map(labelled)))
            });
            let borrowed =
                own.map(|it| (it, 1.0)).chain(others.map(|it| (it, 0.3))).take(MOST_EXAMPLES[0]);
            Vec::from_iter(borrowed.flat_map(|(example, worth)| near(&example, &bags, worth)))
        };
        let signatures = examples.entries().iter().map(signature).collect();
        (bags, signatures)
    }

    fn scores(&self, (bags, signatures): &Self::Model, instance: &Instance) -> Scores {
        signatures.overlaps(&near(instance, bags, 1.0), SCALE)
    }
}

export_classifier!("relatives", Relatives, needs_dictionary = true);
