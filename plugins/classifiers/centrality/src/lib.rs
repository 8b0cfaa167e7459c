//! Ignores the context, and guesses how common each sense is from the rest of the dictionary.
//!
//! A common meaning has many relatives (Navigli and Lapata 2007), and its other words are often
//! labelled with it. For a word with no example, this stands in for the most frequent sense.

use sensemble_api::prelude::*;

/// Turns the logarithm of a count into that of odds.
const SCALE: f32 = 0.2;

#[derive(Default, Serialize, Deserialize)]
struct Centrality;

impl Classifier for Centrality {
    type Model = Scores;

    fn train(&self, examples: &Examples) -> Scores {
        let score = |entry: &SenseEntry| {
            let uses: usize =
                entry.synonyms().map(|it| examples.all_words().examples_of(&it).len()).sum();
            SCALE * ((entry.relatives().len() as f32).ln_1p() + 0.5 * (uses as f32).ln_1p())
        };
        examples.entries().iter().map(score).collect()
    }

    fn scores(&self, scores: &Scores, _: &Instance) -> Scores {
        scores.clone()
    }
}

export_classifier!("centrality", Centrality, needs_dictionary = true);
