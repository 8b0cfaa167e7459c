//! What a classifier can learn from text without labels: roots, affinities and word vectors.
//!
//! A word has a hundred or so labelled examples, so most words of a new context occur in none of
//! them. The text of all words, with `data.unlabelled`, tells which seen words they resemble.

mod affinity;
mod lexicon;
mod vectors;
mod views;

use std::rc::Rc;

pub use affinity::Affinity;
pub use lexicon::Lexicon;
use sensemble_api::{Token, TrainingText};
pub use vectors::{Recipe, WordVectors};

use crate::Features;
use crate::views::bias;

/// Everything that is induced from a run's unlabelled text.
pub struct Induced {
    /// Each word's root, and whether it is a function word.
    pub lexicon: Lexicon,
    /// How much each root has to do with each lexelt.
    pub affinity: Affinity,
    /// A vector for each root. Roots that share a topic lie close together.
    pub topics: WordVectors,
    /// A vector for each lower-case word. Words that play one part in a sentence lie close
    /// together, so these stand in for part-of-speech tags in any language.
    pub roles: WordVectors,
}

impl Induced {
    /// Studies the text. Topic vectors get `dimensions` numbers, and role vectors half as many.
    pub fn new(text: &TrainingText, dimensions: usize) -> Self {
        let lexicon = Lexicon::new(text);
        let content = |token: Token| lexicon.is_content(token).then(|| lexicon.root(token));
        let topics = WordVectors::new(text, content, &Recipe::topics(dimensions));
        let roles = Recipe::roles(dimensions.div_ceil(2));
        let roles = WordVectors::new(text, |token| Some(token.lower), &roles);
        let affinity = Affinity::new(text, &lexicon);
        Self {
            lexicon,
            affinity,
            topics,
            roles,
        }
    }

    /// The best features that we know without an encoder. The dot product of two rows is a sum of
    /// cosines, weighted by cross-validation on the training data of four benchmarks at once.
    pub fn features(self) -> Features<'static> {
        let induced = Rc::new(self);
        let views: [(f32, views::InducedView); 7] = [
            (4.0, views::close_roots),
            (2.0, views::all_roots),
            (1.5, views::sided_roots),
            (0.5, views::nearest_content),
            (4.0, views::topic),
            (1.3, views::roles_by_position),
            (0.7, views::roles_by_side),
        ];
        let mut features = Features::new()
            .cosine(1.0, views::target)
            .cosine(4.0, views::phrase)
            .cosine(0.8, views::endings)
            .cosine(0.4, views::pairs)
            .cosine(0.25, views::shapes)
            .cosine(0.5, views::tags)
            .cosine(0.3, bias);
        for (weight, view) in views {
            let induced = induced.clone();
            features = features.cosine(weight, move |instance, clues| {
                view(&induced, instance, clues)
            });
        }
        features
    }
}
