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
use views::{SLOTS, roles_by_position, roles_by_side};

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
        let own = || induced.clone();
        let (topics, roles) = (induced.topics.dimensions(), induced.roles.dimensions());
        // Views take their turns in order, so the first can find the roots for the others.
        let roots = Rc::new(RefCell::new(Vec::new()));
        let (of_topic, found) = (own(), roots.clone());
        let (by_position, by_side, sided, nearest) = (own(), own(), own(), own());
        let mut features = Features::new()
            .dense(4.0 * trust, topics, move |it| {
                views::find_roots(&of_topic, it, &mut found.borrow_mut());
                views::topic(&of_topic, &found.borrow())
            })
            .dense(1.3 * trust, SLOTS.len() * roles, move |it| roles_by_position(&by_position, it))
            .dense(0.7 * trust, 2 * roles, move |it| roles_by_side(&by_side, it))
            .cosine(1.0, target)
            .cosine(4.0, phrase)
            .cosine(0.8, views::endings)
            .cosine(0.4, views::pairs)
            .cosine(0.25, views::shapes)
            .cosine(0.5, views::tags)
            .cosine(0.3, bias)
            .cosine(1.5, move |it, clues| views::sided_roots(&sided, it, clues))
            .cosine(0.5, move |it, clues| views::nearest_content(&nearest, it, clues));
        // The roots themselves take over what topic vectors cannot be trusted with.
        let of_roots: [(f32, views::RootView); 2] =
            [(4.0, views::close_roots), (2.0 + 4.0 * (1.0 - trust), views::all_roots)];
        for (weight, view) in of_roots {
            let roots = roots.clone();
            features = features.cosine(weight, move |_, clues| view(&roots.borrow(), clues));
        }
        features
    }
}
