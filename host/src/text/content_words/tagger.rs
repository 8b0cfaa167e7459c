//! A part-of-speech tagger: an averaged perceptron (Collins 2002) that goes from left to right.
//!
//! It chooses only among the tags that the dictionary allows, so most words need no choice.

use super::function_words::Tag;
use super::headwords::mix;
use super::sentence::Token;
use crate::text::PartOfSpeech;

/// The four open classes, and then any closed one.
const CLASSES: usize = 5;
pub const CLOSED: usize = 4;
/// Features are hashed to this many bits.
const BITS: u32 = 19;
const FEATURES: usize = 25;

/// A sentence, and the class of each of its words that has a known one.
pub type Example = (Vec<Token>, Vec<Option<u8>>);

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
                let right = classes[at].map(usize::from).filter(|&it| allows(&sentence[at], it));
                let (Some((features, guess)), Some(right)) = (tagger.choose(sentence, at), right)
                else {
                    continue;
                };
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
        (0..sentence.len()).for_each(|at| _ = self.choose(sentence, at));
    }

    /// Tags one word. If there was a choice, it gives the features and the class.
    fn choose(&self, sentence: &mut [Token], at: usize) -> Option<([usize; FEATURES], usize)> {
        let allowed = || (0..CLASSES).filter(|&class| allows(&sentence[at], class));
        let choice = allowed().nth(1).map(|_| {
            let (features, mut scores) = (features(sentence, at), [0.0; CLASSES]);
            for weights in features.map(|feature| self.weights[feature]) {
                scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
            }
            // With nothing learnt, a function word is one, and another has its commonest class.
            let prior = |class: usize| sentence[at].word.shares.get(class).map_or(6, |&it| it);
            let score = |&class: &usize| scores[class] + f32::from(prior(class));
            let best = allowed().rev().max_by(|a, b| score(a).total_cmp(&score(b)));
            (features, best.expect("two are allowed"))
        });
        let class = choice.map(|(_, class)| class).or(allowed().next()).unwrap_or(0);
        let (token, part) = (&mut sentence[at], PartOfSpeech::ALL.get(class).copied());
        token.headword = part.and_then(|part| token.word.headword(part));
        token.tag = match (part, token.word.closed) {
            (Some(PartOfSpeech::Verb), Some(Tag::Auxiliary)) => Tag::Auxiliary,
            (Some(part), _) => Tag::Open(part),
            (None, closed) => closed.unwrap_or(Tag::Other),
        };
        choice
    }
}

fn allows(Token { word, is_marked, .. }: &Token, class: usize) -> bool {
    match word.closed {
        Some(tag) if class == CLOSED => !is_marked && (tag != Tag::Auxiliary || !word.is_listed()),
        Some(Tag::Particle) => *is_marked && word.headwords[class].is_some(),
        None if !word.is_listed() => class != CLOSED,
        _ => class != CLOSED && word.headwords[class].is_some(),
    }
}

fn features(sentence: &[Token], at: usize) -> [usize; FEATURES] {
    let of = |offset: isize, value: fn(&Token) -> u64| {
        at.checked_add_signed(offset).and_then(|at| sentence.get(at)).map_or(99, value)
    };
    let word = |offset| of(offset, |it| it.word.hash);
    let tag = |offset| of(offset, |it| it.tag.number());
    let ambiguity = |offset| of(offset, |it| mix(it.word.ambiguity, it.case as u64));
    let own = &sentence[at].word;
    let form =
        mix(ambiguity(0), if own.headwords[1].is_some_and(|it| it.1) { own.endings[0] } else { 0 });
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
    ];
    std::array::from_fn(|kind| {
        let hash = features[kind].iter().fold(mix(1, kind as u64), |hash, &part| mix(hash, part));
        (hash >> (u64::BITS - BITS)) as usize
    })
}
