//! A part-of-speech tagger: an averaged perceptron (Collins 2002) that goes from left to right.
//!
//! It chooses only among the tags that the dictionary allows, so most words need no choice.

use serde::{Deserialize, Serialize};

use super::function_words::Tag;
use super::headwords::mix;
use super::sentence::Token;
use crate::text::PartOfSpeech::{self, Verb};

/// The four open classes, and then any closed one.
const CLASSES: usize = 5;
pub const CLOSED: usize = 4;
/// Features are hashed to this many bits.
const BITS: u32 = 19;
/// A right answer is learnt from too, unless it wins by this much.
const MARGIN: f32 = 10.0;
const FEATURES: usize = 28;

/// A sentence, and the class of each of its words that has a known one.
pub type Example = (Vec<Token>, Vec<Option<u8>>);

#[derive(Serialize, Deserialize)]
pub struct Tagger {
    weights: Vec<[f32; CLASSES]>,
}

impl Tagger {
    /// Learns from the examples at these positions, in this order.
    pub fn train(examples: &mut [Example], order: &[usize]) -> Self {
        let mut tagger = Self { weights: vec![[0.0; CLASSES]; 1 << BITS] };
        // Each update, times the share of training that was over. That gives the average at the end.
        let mut late = tagger.weights.clone();
        for (step, &example) in order.iter().enumerate() {
            let ((sentence, classes), time) =
                (&mut examples[example], step as f32 / order.len() as f32);
            for at in 0..classes.iter().rposition(Option::is_some).map_or(0, |last| last + 1) {
                let allowed = allowed(sentence, at);
                let Some(right) = classes[at].map(usize::from).filter(|&it| allowed[it]) else {
                    tagger.tag_word(sentence, at);
                    continue;
                };
                set_class(&mut sentence[at], right);
                if only(allowed).is_some() {
                    continue;
                }
                let features = features(sentence, at);
                let mut scores = tagger.scores(&sentence[at], &features);
                scores[right] -= MARGIN;
                let guess = best(scores, allowed);
                for feature in features.into_iter().filter(|_| guess != right) {
                    for (class, change) in [(right, 1.0), (guess, -1.0)] {
                        tagger.weights[feature][class] += change;
                        late[feature][class] += change * time;
                    }
                }
            }
        }
        let weights = tagger.weights.as_flattened_mut().iter_mut();
        weights.zip(late.as_flattened()).for_each(|(weight, late)| *weight -= late);
        tagger
    }

    /// Gives each word its tag, and its headword in that part of speech.
    pub fn tag(&self, sentence: &mut [Token]) {
        (0..sentence.len()).for_each(|at| self.tag_word(sentence, at));
    }

    fn tag_word(&self, sentence: &mut [Token], at: usize) {
        let allowed = allowed(sentence, at);
        let choose = || best(self.scores(&sentence[at], &features(sentence, at)), allowed);
        let class = only(allowed).unwrap_or_else(choose);
        set_class(&mut sentence[at], class);
    }

    /// With nothing learnt, a function word is one, and another word has the class with most senses.
    fn scores(&self, token: &Token, features: &[usize; FEATURES]) -> [f32; CLASSES] {
        let mut scores =
            std::array::from_fn(|class| token.word.shares.get(class).map_or(6.0, |&it| it.into()));
        for &feature in features {
            scores
                .iter_mut()
                .zip(self.weights[feature])
                .for_each(|(score, weight)| *score += weight);
        }
        scores
    }
}

fn only(allowed: [bool; CLASSES]) -> Option<usize> {
    let mut classes = (0..CLASSES).filter(|&class| allowed[class]);
    classes.next().filter(|_| classes.next().is_none())
}

fn best(scores: [f32; CLASSES], allowed: [bool; CLASSES]) -> usize {
    let classes = (0..CLASSES).rev().filter(|&class| allowed[class]);
    classes.max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(CLOSED)
}

fn set_class(token: &mut Token, class: usize) {
    let part = PartOfSpeech::ALL.get(class).copied();
    token.headword = part.and_then(|part| token.word.headword(part));
    token.tag = match (part, token.word.closed) {
        (Some(Verb), Some(Tag::Auxiliary)) => Tag::Auxiliary,
        (Some(part), _) => Tag::Open(part),
        (None, closed) => closed.unwrap_or(Tag::Other),
    };
}

/// The classes that a word may have. One that the dictionary lacks may have any open class.
fn allowed(sentence: &[Token], at: usize) -> [bool; CLASSES] {
    let Token { word, is_marked, .. } = &sentence[at];
    let [noun, verb, adjective, adverb] = word.headwords.map(|it| it.is_some());
    // No function word stands as in `we like` or `the can`.
    let is_content = |before: &Token| match before.text() {
        "i" | "we" | "they" | "would" | "'d" => verb,
        "a" | "the" | "my" | "your" | "its" | "our" | "their" => noun,
        _ => false,
    };
    let closed = match word.closed {
        None if !word.is_listed() => return [true, true, true, true, false],
        Some(Tag::Particle) if !is_marked => return [false, false, false, false, true],
        Some(_) if !word.is_listed() => true,
        None | Some(Tag::Auxiliary) => false,
        Some(_) => !is_marked && !sentence[..at].last().is_some_and(is_content),
    };
    [noun, verb, adjective, adverb, closed]
}

fn features(sentence: &[Token], at: usize) -> [usize; FEATURES] {
    let of = |offset: isize, value: fn(&Token) -> u64| {
        at.checked_add_signed(offset).and_then(|at| sentence.get(at)).map_or(99, value)
    };
    let word = |offset| of(offset, |it| it.word.hash);
    let tag = |offset| of(offset, |it| it.tag.number());
    let ambiguity = |offset| of(offset, |it| mix(it.word.ambiguity, it.case as u64));
    let usual = |offset| of(offset, |it| it.word.closed.map_or(it.word.usual, Tag::number));
    // Whether the clause has its verb yet.
    let ends_search = |tag: &Tag| {
        matches!(
            tag,
            Tag::Open(Verb) | Tag::Auxiliary | Tag::Modal | Tag::Conjunction | Tag::Punctuation
        )
    };
    let clause = sentence[..at].iter().rev().take(12).map(|it| it.tag).find(ends_search);
    let own = &sentence[at].word;
    let form = mix(ambiguity(0), if own.is_inflected(Verb) { own.endings[0] } else { 0 });
    let lemma = |class: usize| own.headwords[class].map_or(0, |(at, _)| u64::from(at) + 1);
    let next_ending = of(1, |it| it.word.endings[0]);
    let features: [&[u64]; FEATURES] = [
        &[form],
        &[word(0)],
        &[own.endings[0]],
        &[own.endings[1]],
        &[u32::from_le_bytes(own.shares).into()],
        &[lemma(0)],
        &[lemma(1)],
        &[tag(-1)],
        &[tag(-1), tag(-2)],
        &[tag(-1), form],
        &[tag(-1), word(0)],
        &[tag(-1), ambiguity(1)],
        &[tag(-1), form, ambiguity(1)],
        &[word(-1)],
        &[word(-1), form],
        &[word(-1), word(0)],
        &[word(-1), tag(-2)],
        &[word(-2)],
        &[word(1)],
        &[word(1), word(0)],
        &[word(1), form],
        &[ambiguity(1), next_ending],
        &[ambiguity(1), word(0)],
        &[ambiguity(1), ambiguity(2)],
        &[word(2)],
        &[usual(1), form],
        &[usual(1), usual(2), tag(-1)],
        &[clause.map_or(99, Tag::number), tag(-1), form],
    ];
    std::array::from_fn(|kind| {
        let hash = features[kind].iter().fold(mix(1, kind as u64), |hash, &part| mix(hash, part));
        (hash >> (u64::BITS - BITS)) as usize
    })
}
