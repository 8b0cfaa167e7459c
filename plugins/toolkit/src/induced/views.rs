//! The views behind [`Induced::features`].

use std::sync::LazyLock;

use sensemble_api::{Instance, Token, Word};

use super::Induced;
use super::lexicon::is_punctuation;
use crate::Clues;

pub type InducedView = fn(&Induced, &Instance, &mut Clues);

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
const SLOTS: [(isize, f32); 5] = [(-2, 0.5), (-1, 1.0), (0, 0.6), (1, 1.2), (2, 0.5)];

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
pub fn all_roots(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    for_each_root(induced, instance, |distance, root, idf| {
        clues.word(root, idf * gentle(distance))
    });
}

/// Every root, with the near ones and those that go with this lexelt worth much more.
pub fn close_roots(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    let affinity = induced.affinity.with(instance);
    for_each_root(induced, instance, |distance, root, idf| {
        clues.word(root, idf * affinity(root) / distance as f32);
    });
}

/// The weighted sum of the roots' topic vectors.
pub fn topic(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    let affinity = induced.affinity.with(instance);
    let mut sum = vec![0.0; induced.topics.dimensions()];
    for_each_root(induced, instance, |distance, root, idf| {
        let nearness = gentle(distance) + 0.6 / distance as f32;
        induced.topics.add_to(&mut sum, root, idf * affinity(root) * nearness);
    });
    add_dense(&sum, clues);
}

/// The role vectors of the close tokens, end to end.
pub fn roles_by_position(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    let size = induced.roles.dimensions();
    let mut joined = vec![0.0; SLOTS.len() * size];
    for (part, (offset, value)) in joined.chunks_mut(size).zip(SLOTS) {
        induced.roles.add_to(part, instance.word_at(offset), value);
    }
    add_dense(&joined, clues);
}

/// The sums of the role vectors to the left and to the right, which fade with distance.
pub fn roles_by_side(induced: &Induced, instance: &Instance, clues: &mut Clues) {
    let size = induced.roles.dimensions();
    let mut joined = vec![0.0; 2 * size];
    for (offset, token) in instance.window(8) {
        let side = &mut joined[usize::from(offset > 0) * size..];
        induced.roles.add_to(side, token.lower, 0.75_f32.powi(offset.abs() as i32));
    }
    add_dense(&joined, clues);
}

/// Visits the distance, root and idf of each token of the context that is not punctuation.
fn for_each_root(induced: &Induced, instance: &Instance, mut visit: impl FnMut(usize, Word, f32)) {
    let is_wanted = |&(_, token): &(isize, Token)| !is_punctuation(token);
    instance.context().filter(is_wanted).for_each(|(offset, token)| {
        let root = induced.lexicon.root_in(instance, token);
        visit(offset.unsigned_abs(), root, induced.lexicon.idf(root));
    });
}

/// `(1 + distance)^-0.35`, which stops falling at a thousand tokens.
fn gentle(distance: usize) -> f32 {
    static VALUES: LazyLock<[f32; 1000]> =
        LazyLock::new(|| std::array::from_fn(|distance| (1.0 + distance as f32).powf(-0.35)));
    VALUES[distance.min(VALUES.len() - 1)]
}

/// Makes each dimension a feature. Word numbers are the quickest kind of clue.
fn add_dense(vector: &[f32], clues: &mut Clues) {
    (0..).zip(vector).for_each(|(dimension, &value)| clues.word(Word(dimension), value));
}
