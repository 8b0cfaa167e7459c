//! Lesk's algorithm (1986), simplified: the sense whose definition and examples share most words
//! with the context. Rare words count for more (Kilgarriff and Rosenzweig 2000).

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::dictionary::{Bags, Signatures};

/// Turns an overlap into the logarithm of odds.
const SCALE: f32 = 4.0;

#[derive(Default, Serialize, Deserialize)]
struct Lesk;

impl Classifier for Lesk {
    type Model = (Rc<Bags>, Signatures);

    fn train(&self, examples: &Examples) -> Self::Model {
        let bags = Bags::of(examples);
        let signatures =
            examples.entries().iter().map(|it| bags.bag(it.synset()).iter().copied()).collect();
        (bags, signatures)
    }

    fn scores(&self, (bags, signatures): &Self::Model, instance: &Instance) -> Scores {
        signatures.overlaps(&bags.context(instance), SCALE)
    }
}

export_classifier!("lesk", Lesk, needs_dictionary = true);
