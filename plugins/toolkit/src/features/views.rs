//! Views that many classifiers share. None needs a stop list, so all serve any language.

use sensemble_api::{Instance, Token, TrainingText, Word};
use serde::{Deserialize, Serialize};

use super::{Clues, Features, View};

/// A window that takes in the whole context.
pub const WHOLE: usize = usize::MAX;

/// What a classifier sees of the target itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// The form that it has in the text, such as `banks`.
    Real,
    /// Only its citation form, as in Ilhan et al. That is the same in every instance: no clue.
    Citation,
}

/// The target's form in lower case, if it is to be seen.
pub fn form(form: Form) -> impl View {
    move |instance: &Instance, clues: &mut Clues| {
        if form == Form::Real {
            clues.add(instance.target().lower, 1.0);
        }
    }
}

/// One feature that every instance has, with which a linear model can learn each sense's prior.
pub fn bias(_: &Instance, clues: &mut Clues) {
    clues.add((), 1.0);
}

/// The token at each offset up to `size`, as a different clue at each offset.
pub fn positions(size: usize) -> impl View {
    move |instance: &Instance, clues: &mut Clues| {
        instance.window(size).for_each(|(offset, token)| clues.add((offset, token.lower), 1.0));
    }
}

/// The tokens within `size` of the target, with their distances. It includes the target, because a
/// loop that skips nothing is much quicker than one over [`Instance::window`].
fn around(instance: &Instance, size: usize) -> impl Iterator<Item = (usize, Token)> {
    let (target, tokens) = (instance.position(), instance.tokens().enumerate());
    let near = tokens
        .take(target.saturating_add(size).saturating_add(1))
        .skip(target.saturating_sub(size));
    near.map(move |(at, token)| (at.abs_diff(target), token))
}

/// The stems of the words within `size` tokens, in no order.
pub fn bag(size: usize) -> impl View {
    move |instance: &Instance, clues: &mut Clues| {
        let clue = |(distance, token): (_, Token)| {
            (token.stem, f32::from(token.is_word() & (distance > 0)))
        };
        clues.words(around(instance, size).map(clue));
    }
}

/// The first and last offsets of the eleven local collocations of Lee and Ng (2002).
const SPANS: [(isize, isize); 11] = [
    (-1, -1),
    (1, 1),
    (-2, -2),
    (2, 2),
    (-2, -1),
    (-1, 1),
    (1, 2),
    (-3, -1),
    (-2, 1),
    (-1, 2),
    (1, 3),
];

/// The target's form, and eleven short runs of the tokens beside and around it.
pub fn collocations(instance: &Instance, clues: &mut Clues) {
    let mut words: [Word; 7] = std::array::from_fn(|at| instance.word_at(at as isize - 3));
    clues.add(words[3], 1.0);
    // Blanking the target lets its forms share their collocations.
    words[3] = Word::BOUNDARY;
    for (first, last) in SPANS {
        clues.add((first, last, &words[(first + 3) as usize..=(last + 3) as usize]), 1.0);
    }
}

/// The [`collocations`], with hints of the syntax around the target: its capital, its form joined
/// with each neighbour, and the neighbours' endings and part-of-speech tags.
pub fn local(instance: &Instance, clues: &mut Clues) {
    collocations(instance, clues);
    let target = instance.target();
    clues.add(("capital", target.is_capitalised()), 1.0);
    for offset in [-1, 1] {
        let neighbour = instance.word_at(offset);
        clues.add(("joined", offset, target.lower, neighbour), 1.0);
        let spelling = instance.spell(neighbour);
        let start = spelling.char_indices().nth_back(1).map_or(0, |(start, _)| start);
        clues.add(("ending", offset, &spelling[start..]), 1.0);
    }
    for offset in -2..=2 {
        if let Some(tag) = instance.tag_at(offset) {
            clues.add(("tag", offset, tag), 1.0);
        }
    }
}

/// The stems within `size` tokens, marked left or right, and worth `1 / (1 + 0.4 × distance)`.
pub fn near(size: usize) -> impl View {
    move |instance: &Instance, clues: &mut Clues| {
        for (offset, token) in instance.window(size).filter(|(_, token)| token.is_word()) {
            clues.add((offset < 0, token.stem), 1.0 / (1.0 + 0.4 * offset.abs() as f32));
        }
    }
}

/// The stems within `size` tokens, each worth its idf times `(1 + distance)^-decay`.
pub fn topic(text: &TrainingText, size: usize, decay: f32) -> impl View + use<> {
    /// Words farther away than this are worth no less.
    const HORIZON: usize = 1000;
    let nearness: Vec<f32> = (0..=HORIZON).map(|d| (1.0 + d as f32).powf(-decay)).collect();
    // The last idf is that of every word that training lacks.
    let unseen = text.vocabulary_size();
    // Words far outnumber document frequencies, so each logarithm is taken once.
    let mut by_frequency = vec![None; text.instance_count() + 1];
    let idf = |word| {
        let known = &mut by_frequency[text.document_frequency(word) as usize];
        *known.get_or_insert_with(|| text.idf(word))
    };
    let idfs: Vec<f32> = (0..=unseen as u32).map(Word).map(idf).collect();
    move |instance: &Instance, clues: &mut Clues| {
        clues.words(around(instance, size).map(|(distance, token)| {
            let value = idfs[token.stem.index().min(unseen)] * nearness[distance.min(HORIZON)];
            (token.stem, value * f32::from(token.is_word() & (distance > 0)))
        }));
    }
}

/// The other words of a phrasal verb, where the data marks them.
pub fn satellites(instance: &Instance, clues: &mut Clues) {
    instance.satellites().for_each(|token| clues.add(token.lower, 1.0));
}

/// The target's form and capital.
pub fn target(instance: &Instance, clues: &mut Clues) {
    clues.add(instance.target().lower, 1.0);
    clues.add(("capital", instance.target().is_capitalised()), 1.0);
}

/// The rest of a phrasal verb. Having none is a clue too.
pub fn phrase(instance: &Instance, clues: &mut Clues) {
    let words: Vec<Word> = instance.satellites().map(|token| token.lower).collect();
    clues.add(words, 1.0);
}

/// A good start for a linear or kernel learner: [`local`], [`near`], [`topic`] within `window`
/// tokens, [`satellites`] and [`bias`]. The dot product of two rows is a weighted sum of cosines.
pub fn standard(text: &TrainingText, window: usize) -> Features<'static> {
    Features::new()
        .cosine(1.0, local)
        .cosine(0.5, near(6))
        .cosine(1.5, topic(text, window, 0.35))
        .cosine(1.0, satellites)
        .cosine(0.3, bias)
}
