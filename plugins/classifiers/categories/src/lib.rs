//! Naive Bayes on broad classes of meanings, after Yarowsky (1992).
//!
//! Whatever follows `ate the` is likely to be a food. That is learnt from the examples of all words,
//! so it serves a word that has none. The classes are WordNet's 45 lexicographer files.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use sensemble_api::prelude::*;

/// A clue that was seen this often is half believed.
const SMOOTHING: f32 = 20.0;
/// A sense's further examples would teach about its word, and not its class.
const MOST_EXAMPLES: usize = 60;
/// The clues are far from independent, so their sum overstates the odds.
const SCALE: f32 = 0.2;

#[derive(Default, Serialize, Deserialize)]
struct Categories;

/// A place and the stem there, or a stem anywhere nearby.
type Clue = (i8, Word);

fn clues(instance: &Instance) -> impl Iterator<Item = Clue> {
    let placed = [-2, -1, 1, 2].map(|offset| (offset as i8, instance.token_at(offset).stem));
    let near = instance.window(4).filter(|(_, token)| token.is_word());
    placed.into_iter().chain(near.map(|(_, token)| (0, token.stem)))
}

#[derive(Default)]
struct Tally {
    by_clue: FxHashMap<Clue, f32>,
    by_category: Vec<FxHashMap<Clue, f32>>,
    /// Each category's share of the examples.
    shares: Vec<f32>,
}

impl Tally {
    fn new(all: &AllWords) -> Self {
        let count = all.dictionary().synsets().map(|it| it.category() + 1).max().unwrap_or(0);
        let mut tally = Self {
            by_category: vec![<_>::default(); count],
            shares: vec![1.0; count],
            ..Self::default()
        };
        for entry in all.dictionary().entries() {
            for example in entry.own_examples().chain(all.examples_of(&entry)).take(MOST_EXAMPLES) {
                tally.shares[entry.category()] += 1.0;
                let own = &mut tally.by_category[entry.category()];
                clues(&example).for_each(|clue| *own.entry(clue).or_default() += 1.0);
            }
        }
        for (&clue, count) in tally.by_category.iter().flatten() {
            *tally.by_clue.entry(clue).or_default() += count;
        }
        let total: f32 = tally.shares.iter().sum();
        tally.shares.iter_mut().for_each(|share| *share /= total);
        tally
    }
}

impl Classifier for Categories {
    type Model = (Rc<Tally>, Vec<usize>);

    fn train(&self, examples: &Examples) -> Self::Model {
        (
            examples.across_words(Tally::new),
            examples.entries().iter().map(SenseEntry::category).collect(),
        )
    }

    fn scores(&self, (tally, categories): &Self::Model, instance: &Instance) -> Scores {
        let known =
            Vec::from_iter(clues(instance).filter_map(|it| Some((it, tally.by_clue.get(&it)?))));
        let mut scores = vec![None; tally.shares.len()];
        let score = |&category: &usize| {
            let lift = |&(ref clue, &total): &(Clue, &f32)| {
                let count = tally.by_category[category].get(clue).unwrap_or(&0.0);
                1.0 + f64::from(count / tally.shares[category] / (total + SMOOTHING))
            };
            *scores[category]
                .get_or_insert_with(|| SCALE * known.iter().map(lift).product::<f64>().ln() as f32)
        };
        categories.iter().map(score).collect()
    }
}

export_classifier!("categories", Categories, needs_dictionary = true);
