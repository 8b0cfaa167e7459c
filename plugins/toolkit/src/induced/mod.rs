//! What a classifier can learn from text without labels: roots, affinities and word vectors.
//!
//! A word has a hundred or so labelled examples, so most words of a new context occur in none of
//! them. The text of all words, with `data.unlabelled`, tells which seen words they resemble.

mod affinity;
mod lexicon;
mod vectors;
mod views;

use std::cell::RefCell;
use std::rc::Rc;

pub use affinity::Affinity;
pub use lexicon::Lexicon;
use sensemble_api::{Token, TrainingText};
pub use vectors::{Recipe, WordVectors};

use crate::Features;
use crate::views::{bias, phrase, target};

/// Vectors from this many tokens of text get half their full weight.
const HALF_TRUST: f32 = 12_000.0;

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
    /// From 0 to 1: how far the vectors can be trusted. Those from a short text are mostly noise.
    pub trust: f32,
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
        let tokens = text.passages().map(|passage| passage.len()).sum::<usize>() as f32;
        Self { trust: tokens / (tokens + HALF_TRUST), lexicon, affinity, topics, roles }
    }

    /// The best features that we know without an encoder. The dot product of two rows is a sum of
    /// cosines, weighted by cross-validation on the training data of four benchmarks at once.
    pub fn features(self) -> Features<'static> {
        let trust = self.trust;
        let induced = Rc::new(self);
        let views: [(f32, views::InducedView); 4] = [
            (1.5, views::sided_roots),
            (0.5, views::nearest_content),
            (1.3 * trust, views::roles_by_position),
            (0.7 * trust, views::roles_by_side),
        ];
        let of_roots: [(f32, views::RootView); 3] = [
            (4.0, views::close_roots),
            // The roots themselves take over what topic vectors cannot be trusted with.
            (2.0 + 4.0 * (1.0 - trust), views::all_roots),
            (4.0 * trust, views::topic),
        ];
        let mut features = Features::new()
            .cosine(1.0, target)
            .cosine(4.0, phrase)
            .cosine(0.8, views::endings)
            .cosine(0.4, views::pairs)
            .cosine(0.25, views::shapes)
            .cosine(0.5, views::tags)
            .cosine(0.3, bias);
        for (weight, view) in views {
            let induced = induced.clone();
            features =
                features.cosine(weight, move |instance, clues| view(&induced, instance, clues));
        }
        let roots = Rc::new(RefCell::new(Vec::new()));
        for (at, (weight, view)) in of_roots.into_iter().enumerate() {
            let (induced, roots) = (induced.clone(), roots.clone());
            features = features.cosine(weight, move |instance, clues| {
                // Views take their turns in order, so the first can find the roots for all three.
                if at == 0 {
                    views::find_roots(&induced, instance, &mut roots.borrow_mut());
                }
                view(&induced, &roots.borrow(), clues);
            });
        }
        features
    }
}
