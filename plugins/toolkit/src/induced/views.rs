//! The views behind [`Induced::features`].

use std::sync::LazyLock;

use sensemble_api::{Instance, Word};

use super::Induced;
use super::lexicon::is_punctuation;
use crate::Clues;

pub type RootView = fn(&[Root], &mut Clues);

/// A token of the context that is not punctuation.
pub struct Root {
    word: Word,
    idf: f32,
    affinity: f32,
    /// One over its distance from the target.
    steep: f32,
    /// `(1 + distance)^-0.35`, which stops falling at a thousand tokens.
    gentle: f32,
}

/// Finds what the three views of an instance's roots share.
pub fn find_roots(induced: &Induced, instance: &Instance, roots: &mut Vec<Root>) {
    static GENTLE: LazyLock<[f32; 1000]> =
        LazyLock::new(|| std::array::from_fn(|distance| (1.0 + distance as f32).powf(-0.35)));
    let (affinity, gentle) = (induced.affinity.with(instance), &*GENTLE);
    roots.clear();
    for (offset, token) in instance.context().filter(|&(_, token)| !is_punctuation(token)) {
        let (word, distance) = (induced.lexicon.root_in(instance, token), offset.unsigned_abs());
        let (steep, gentle) = (1.0 / distance as f32, gentle[distance.min(gentle.len() - 1)]);
        roots.push(Root { word, idf: induced.lexicon.idf(word), affinity: 0.0, steep, gentle });
    }
    roots.iter_mut().for_each(|root| root.affinity = affinity(root.word));
}

/// The last two and three letters of each neighbour, which often show its inflection.
pub fn endings(instance: &Instance, clues: &mut Clues) {
    for (offset, letters) in [(-1, 2), (-1, 3), (1, 2), (1, 3)] {
        let spelling = instance.spell(instance.word_at(offset));
        let start = spelling.char_indices().nth_back(letters - 1).map_or(0, |(start, _)| start);
        clues.add((offset, letters, &spelling[start..]), 1.0);
    }
}

/// The pairs of words before, around and after the target.
pub fn pairs(instance: &Instance, clues: &mut Clues) {
    for (first, second) in [(-2, -1), (-1, 1), (1, 2)] {
        clues.add((first, instance.word_at(first), instance.word_at(second)), 1.0);
    }
}

/// The offsets at which syntax shows, and what each is worth.
pub const SLOTS: [(isize, f32); 5] = [(-2, 0.5), (-1, 1.0), (0, 0.6), (1, 1.2), (2, 0.5)];

/// Whether each close token is a word, a name, a number or punctuation.
pub fn shapes(instance: &Instance, clues: &mut Clues) {
    for (offset, value) in SLOTS {
        let token = instance.token_at(offset);
        let shape =
            [token.is_word(), token.is_capitalised(), token.is_number(), token.is_boundary()];
        clues.add((offset, shape), value);
    }
}

/// The close tokens' parts of speech, where the data has them.
pub fn tags(instance: &Instance, clues: &mut Clues) {
    for (offset, value) in SLOTS {
        if let Some(tag) = instance.tag_at(offset) {
            clues.add((offset, tag), value);
        }
    }
}

/// The first content word on each side: often a verb's subject and object, or a noun's modifier.
pub fn nearest_content(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    for side in [-1, 1] {
        let mut tokens = (1..=10).map(|distance| instance.token_at(side * distance));
        let nearest = tokens.find(|&token| induced.lexicon.is_content(token));
        clues.add((side, nearest.map(|token| induced.lexicon.root_in(instance, token))), 1.0);
    }
}

/// The roots and punctuation within six tokens, marked left or right.
pub fn sided_roots(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    for (offset, token) in instance.window(6) {
        let root = induced.lexicon.root_in(instance, token);
        clues.add((offset < 0, root), 1.0 / (1.0 + 0.4 * offset.abs() as f32));
    }
}

/// Every root, with the far ones worth almost as much as the near.
pub fn all_roots(roots: &[Root], clues: &mut Clues) {
    clues.words(roots.iter().map(|root| (root.word, root.idf * root.gentle)));
}

/// Every root, with the near ones and those that go with this lexelt worth much more.
pub fn close_roots(roots: &[Root], clues: &mut Clues) {
    clues.words(roots.iter().map(|root| (root.word, root.idf * root.affinity * root.steep)));
}

/// The weighted sum of the roots' topic vectors.
pub fn topic(induced: &Induced, roots: &[Root]) -> Vec<f32> {
    let weight = |root: &Root| root.idf * root.affinity * (root.gentle + 0.6 * root.steep);
    induced.topics.sum(roots.iter().map(|root| (root.word, weight(root))))
}

/// The role vectors of the close tokens, end to end.
pub fn roles_by_position(induced: &Induced, instance: &Instance) -> Vec<f32> {
    let size = induced.roles.dimensions();
    let mut joined = vec![0.0; SLOTS.len() * size];
    for (part, (offset, value)) in joined.chunks_mut(size).zip(SLOTS) {
        induced.roles.add_to(part, instance.word_at(offset), value);
    }
    joined
}

/// The sums of the role vectors to the left and to the right, which fade with distance.
pub fn roles_by_side(induced: &Induced, instance: &Instance) -> Vec<f32> {
    let sum = |side: isize| {
        let fading = std::iter::successors(Some(0.75), |weight| Some(weight * 0.75));
        induced.roles.sum((1..=8).map(|distance| instance.word_at(side * distance)).zip(fading))
    };
    [sum(-1), sum(1)].concat()
}
