//! Borrows examples from a sense's relatives, after Leacock, Chodorow and Miller (1998).
//!
//! `bass` the fish is used as `trout` is. So each sense gets a few examples from the dictionary,
//! its synonyms and its relatives, besides a few of its own, and kernel ridge regression learns
//! from those. A rare sense then has about as many as a common one.

use std::rc::Rc;

use sensemble_api::prelude::*;
use sensemble_toolkit::induced::Induced;
use sensemble_toolkit::{BalancedRidge, Features, Vocabulary};

/// The most labelled examples that a sense gets of its own, of its synonyms and of its relatives.
const MOST_EXAMPLES: [usize; 3] = [8, 8, 4];
/// The size of a word's induced vector.
const DIMENSIONS: usize = 64;
/// The ridge penalty, and the power of its share that a sense's score is divided by.
const RIDGE: (f32, f32) = (2.0, 0.5);

#[derive(Default, Serialize, Deserialize)]
struct Relatives;

fn borrow(entry: &SenseEntry, all: &AllWords, to: &mut Vec<Instance>) {
    let [own, of_synonyms, of_relatives] = MOST_EXAMPLES;
    // No one word may give all of them.
    let some = |sense: SenseEntry, most: usize| all.examples_of(&sense).take(most / 2);
    to.extend(entry.examples().chain(all.examples_of(entry).take(own)));
    to.extend(entry.synonyms().flat_map(|it| some(it, of_synonyms)).take(of_synonyms));
    to.extend(entry.relatives().flat_map(|(_, it)| some(it, of_relatives)).take(of_relatives));
}

enum Model {
    Ridge(Rc<Features<'static>>, Vocabulary, BalancedRidge),
    /// There was nothing to borrow for any of so many senses.
    Blank(usize),
}

impl Classifier for Relatives {
    type Model = Model;

    fn train(&self, examples: &Examples) -> Model {
        let (mut instances, mut senses) = (Vec::new(), Vec::new());
        for (sense, entry) in examples.senses().zip(examples.entries()) {
            borrow(entry, examples.all_words(), &mut instances);
            senses.resize(instances.len(), [sense]);
        }
        if instances.is_empty() {
            return Model::Blank(examples.sense_count());
        }
        let features = examples.across_folds(|_, text| {
            Induced::new(text, DIMENSIONS).features().without_training_rows()
        });
        let (vocabulary, rows) = features.fit(&instances);
        let borrowed = (0..rows.len()).map(|at| Example::new(at, &rows[at], &senses[at]));
        let borrowed = Examples::new(borrowed.collect(), examples.sense_count());
        Model::Ridge(features, vocabulary, BalancedRidge::train(&borrowed, RIDGE.0, RIDGE.1))
    }

    fn scores(&self, model: &Model, instance: &Instance) -> Scores {
        match model {
            Model::Ridge(features, words, ridge) => ridge.scores(&features.row(words, instance)),
            Model::Blank(senses) => vec![0.0; *senses].into(),
        }
    }
}

export_classifier!("relatives", Relatives, needs_dictionary = true);
