//! Finds the dictionary's expressions of several words: `interest rate`, `took place`, `gave it up`.

use std::ops::Range;

use super::function_words::Tag;
use super::headwords::{Headword, Headwords};
use super::sentence::Token;
use crate::text::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use crate::text::forms::{Case, PARTICLES};

/// The most words of an object that part a verb from its particle.
const LONGEST_OBJECT: usize = 3;

/// Each headword of several words that starts at a place in a tagged sentence, after its length.
pub fn candidates(sentence: &[Token], start: usize, headwords: &Headwords) -> Vec<(usize, u32)> {
    let (mut found, words) = (Vec::new(), &sentence[start..]);
    let first = words[0].word.pieces.len();
    let free = words.iter().take_while(|it| !it.is_marked && !it.word.pieces.is_empty());
    headwords.starting(
        free.flat_map(|it| &it.word.pieces),
        (first + 1, first),
        &mut |pieces, _, at| {
            let mut ends = words.iter().scan(0, |end, it| {
                *end += it.word.pieces.len();
                (*end <= pieces).then_some(*end)
            });
            let length = ends.position(|end| end == pieces).map_or(0, |last| last + 1);
            if length > 1 && fits(sentence, start..start + length, headwords.get(at)) {
                found.push((length, at));
            }
        },
    );
    found
}

/// Whether words are used as an expression's part of speech would have them.
fn fits(sentence: &[Token], place: Range<usize>, headword: &Headword) -> bool {
    let is_verb = |it: &Token| it.is(Verb) || matches!(it.tag, Tag::Auxiliary | Tag::Modal);
    let (first, last) = (&sentence[place.start], &sentence[place.end - 1]);
    let before = sentence[..place.start].last().map(|it| it.tag);
    let after = sentence.get(place.end);
    let has_object =
        after.is_some_and(|it| matches!(it.tag, Tag::Determiner | Tag::Possessive | Tag::Pronoun));
    match headword.part {
        // Not `in this folder`.
        _ if last.tag == Tag::Determiner
            && after.is_some_and(|it| matches!(it.tag, Tag::Open(Noun | Adjective))) =>
        {
            false
        }
        // Not `going to rain`.
        Verb => is_verb(first) && !(last.text() == "to" && after.is_some_and(is_verb)),
        // Not `the ice ages the wine`.
        Noun => {
            !is_verb(last) || last.case != Case::Lower || last.word.closed.is_none() && !has_object
        }
        // Not `a new kind of`.
        Adverb => {
            !matches!(before, Some(Tag::Determiner | Tag::Possessive | Tag::Open(Adjective)))
                || last.tag != Tag::Preposition
        }
        Adjective => true,
    }
}

/// The chance that some words are an expression, and do not merely stand together as in `give in
/// time`. A guess from their kinds counts as one occurrence in the training text.
fn chance(words: &[Token], headword: &Headword) -> f32 {
    let is_closed = |it: &Token| it.word.closed.is_some();
    let (first, last) = (&words[0], &words[words.len() - 1]);
    if headword.name.is_some() && first.case != Case::Lower && last.case != Case::Lower {
        return 1.0;
    }
    let guess = match headword.part {
        _ if words.iter().all(is_closed) => 0.2,
        Noun if is_closed(first) || is_closed(last) || !headword.has_lower_case => 0.2,
        Noun if first.is(Verb) && !first.text().ends_with("ing") => 0.4,
        Noun => 0.9,
        Verb if is_closed(first) => 0.3,
        Verb if PARTICLES.contains(&last.text()) || !is_closed(last) => 0.8,
        Verb => 0.3,
        Adjective if is_closed(first) => 0.3,
        Adjective | Adverb if is_closed(last) || first.is(Verb) => 0.3,
        Adjective | Adverb => 0.7,
    };
    (headword.joined as f32 + guess) / (headword.joined + headword.apart + 1) as f32
}

/// Makes one token of each expression, taking the longest from the left.
pub fn join(sentence: &[Token], headwords: &Headwords) -> Vec<Token> {
    let (mut joined, mut rest) = (Vec::new(), sentence);
    while let [first, ..] = rest {
        let likely = candidates(sentence, sentence.len() - rest.len(), headwords)
            .into_iter()
            .map(|(length, at)| (length, chance(&rest[..length], headwords.get(at)), at));
        let best =
            likely.filter(|it| it.1 >= 0.5).max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut token, length) = (first.clone(), best.map_or(1, |it| it.0));
        if let Some((.., at)) = best {
            token.span.end = rest[length - 1].span.end;
            (token.tag, token.headword) = (Tag::Open(headwords.get(at).part), Some(at));
        }
        joined.push(token);
        rest = &rest[length..];
    }
    for at in 0..joined.len() {
        if let Some((particle, headword)) = separated(&joined[at..], headwords) {
            (joined[at].headword, joined[at + particle].headword) = (Some(headword), None);
        }
    }
    joined
}

/// For a verb whose particle follows its object, the particle's position and their headword.
fn separated(words: &[Token], headwords: &Headwords) -> Option<(usize, u32)> {
    let verb = headwords.get(words[0].headword.filter(|_| words[0].is(Verb))?);
    let is_in_object = |it: &Token| {
        matches!(
            it.tag,
            Tag::Determiner | Tag::Possessive | Tag::Pronoun | Tag::Open(Noun | Adjective)
        )
    };
    let is_particle =
        |it: &Token| PARTICLES.contains(&it.text()) || matches!(it.text(), "on" | "in" | "over");
    let object = words[1..]
        .iter()
        .take(LONGEST_OBJECT)
        .take_while(|it| is_in_object(it) && !is_particle(it));
    let at = 1 + object.count();
    let particle = words.get(at).filter(|it| is_particle(it) && it.span.len() == 1)?;
    // In `ran it up the hill`, it is a preposition.
    let has_object = words.get(at + 1).is_some_and(|it| {
        is_in_object(it)
            || matches!(it.tag, Tag::Number | Tag::Open(Verb))
            || matches!(it.text(), "of" | "\"" | "$")
    });
    let is_free = !has_object && (at > 1 || words[0].is_marked);
    let headword =
        is_free.then(|| headwords.find(&format!("{}_{}", verb.lemma, particle.text()), Verb))??;
    Some((at, headword))
}
