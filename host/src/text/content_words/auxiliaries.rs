//! Tells `be`, `have` and `do` as main verbs from the same as auxiliaries, which get no sense.

use super::function_words::{Tag, auxiliary_lemma};
use super::sentence::Token;
use crate::text::PartOfSpeech::{Adverb, Verb};

/// After these, `'s` is a verb and no possessive.
const SUBJECTS: [&str; 10] =
    ["he", "she", "it", "that", "there", "here", "what", "who", "where", "how"];
/// The most words that a question puts between an auxiliary and its verb.
const LONGEST_SUBJECT: usize = 4;

pub fn pass_over(sentence: &mut [Token]) {
    for at in 0..sentence.len() {
        if sentence[at].text() == "'s" && at > 0 && SUBJECTS.contains(&sentence[at - 1].text()) {
            (sentence[at].tag, sentence[at].headword) =
                (Tag::Auxiliary, sentence[at].word.headword(Verb));
        }
        if !sentence[at].is_marked && sentence[at].span.len() == 1 && is_auxiliary(sentence, at) {
            sentence[at].headword = None;
        }
    }
}

fn is_auxiliary(sentence: &[Token], at: usize) -> bool {
    let (token, before) = (&sentence[at], sentence[..at].last());
    let is_verb = |it: &Token| it.is(Verb) || it.tag == Tag::Auxiliary;
    let is_adverb = |it: &&Token| it.is(Adverb) || matches!(it.text(), "n't" | "all" | "both");
    let mut rest = sentence[at + 1..].iter().take(12).filter(|it| !is_adverb(it));
    if token.tag != Tag::Auxiliary {
        // Of the future and of habit: `is going to rain`, `used to live`.
        let is_passive =
            token.text() == "used" && before.is_some_and(|it| it.tag == Tag::Auxiliary);
        return matches!(token.text(), "going" | "used")
            && !is_passive
            && rest.next().is_some_and(|it| it.text() == "to")
            && rest.next().is_some_and(is_verb)
            && (token.text() == "going" || before.is_some_and(|it| it.tag == Tag::Pronoun));
    }
    let lemma = auxiliary_lemma(token.text());
    // `do` takes a bare verb, and the others a participle.
    let is_governed = |it: &Token| match (lemma, it.text()) {
        ("do", _) => {
            is_verb(it) && (it.text() == "do" || it.text() == "have" || !it.word.is_inflected(Verb))
        }
        (_, "gonna" | "been" | "being" | "had" | "having" | "done" | "doing") => true,
        (_, text) => it.is(Verb) && !text.ends_with('s'),
    };
    let Some(next) = rest.clone().next() else { return false };
    let is_negated = sentence.get(at + 1).is_some_and(|it| matches!(it.text(), "not" | "n't"));
    let is_question = before.is_none_or(|it| it.word.closed.is_some())
        && sentence.iter().rev().take(3).any(|it| it.text() == "?")
        && !matches!(token.text(), "be" | "been" | "being" | "doing" | "done" | "having");
    let is_in_subject = |it: &&Token| {
        !matches!(it.tag, Tag::Particle | Tag::Punctuation | Tag::Conjunction | Tag::Preposition)
    };
    is_governed(next)
        || lemma == "do" && is_negated
        || lemma == "have" && next.text() == "to"
        || is_question && rest.take(LONGEST_SUBJECT + 1).take_while(is_in_subject).any(is_governed)
}
