//! Learns what it can from a run's training text, and from the dictionary's examples.

use serde::{Deserialize, Serialize};

use super::function_words::Tag;
use super::headwords::{hash, mix};
use super::sentence::{Token, Words, sentences};
use super::tagger::{CLOSED, Example, Tagger};
use super::vocabulary::Vocabulary;
use super::{expressions, names};
use crate::text::{ID_MASK, PartOfSpeech, universal_tag};

/// Passes over the examples.
const EPOCHS: usize = 2;
/// With this many tagged words, the dictionary's examples add nothing.
pub const ENOUGH_TAGS: usize = 200_000;

/// A context, with what is known of its words.
pub struct Text<'a> {
    pub tokens: &'a [u32],
    /// Empty, or the spelling of a tag for each token.
    pub tags: &'a [u32],
    /// The position, lemma and part of speech of each word that has a sense.
    pub targets: Vec<(usize, &'a str, PartOfSpeech)>,
}

/// Counts how each word is written, and which lemma each form has.
pub fn count_words<'a>(
    texts: &[Text],
    spell: &impl Fn(u32) -> &'a str,
    vocabulary: &mut Vocabulary,
) {
    let mut known: Vec<Option<(u64, bool, bool)>> = Vec::new();
    let mut about = |token: u32| {
        let id = token & ID_MASK;
        known.resize(known.len().max(id as usize + 1), None);
        *known[id as usize].get_or_insert_with(|| {
            let text = spell(id);
            (
                hash(&text.to_lowercase()),
                text.starts_with(char::is_uppercase),
                names::starts_anew(text),
            )
        })
    };
    for Text { tokens, tags, targets } in texts {
        let words = Vec::from_iter(tokens.iter().map(|&token| about(token)));
        for pair in words.windows(2).filter(|pair| !pair[0].2) {
            let usage = vocabulary.usage.entry(pair[1].0).or_default();
            *(if pair[1].1 { &mut usage.capital } else { &mut usage.lower_case }) += 1;
        }
        for &(at, lemma, part) in targets {
            let Some(found) = vocabulary.headwords.find(lemma, part) else { continue };
            let (word, has_capital, _) = words[at];
            *vocabulary.lemmas.entry((word, found)).or_default() += 1;
            vocabulary.headwords.all[found as usize].labelled += 1;
            if has_capital && at > 0 && !words[at - 1].2 && !tags.is_empty() {
                vocabulary.usage.entry(word).or_default().labelled_capital += 1;
            }
        }
    }
}

/// What takes a second to learn, and so is kept in the run folder.
#[derive(Serialize, Deserialize)]
pub struct Learnt {
    pub(super) tagger: Tagger,
    /// The headword of each expression that the text writes as one token, and of each that it does not.
    pub(super) joined: Vec<u32>,
    pub(super) apart: Vec<u32>,
}

pub fn learn<'a>(
    texts: &[Text],
    spell: &impl Fn(u32) -> &'a str,
    vocabulary: &Vocabulary,
) -> Learnt {
    let (mut words, mut examples) = (Words::new(vocabulary), Vec::<Example>::new());
    let (mut joined, mut apart, mut open_classes) = (Vec::new(), Vec::new(), Vec::new());
    for text in texts {
        let tokens = text.tokens.iter().enumerate();
        let mut tokens = Vec::from_iter(tokens.map(|(at, &id)| words.token(id, spell, at..at + 1)));
        let mut open_class = |&tag: &u32| {
            open_classes.resize(open_classes.len().max(tag as usize + 1), None);
            *open_classes[tag as usize]
                .get_or_insert_with(|| PartOfSpeech::parse(universal_tag(spell(tag))))
        };
        let tags = Vec::from_iter(text.tags.iter().map(&mut open_class));
        let classes = classes(text, &tokens, &tags);
        for (token, tag) in tokens.iter_mut().zip(&tags) {
            token.tag = tag.map_or(token.tag, Tag::Open);
            let headword = tag.and_then(|part| token.word.headword(part));
            joined.extend(headword.filter(|_| token.word.pieces.len() > 1));
        }
        for at in 0..tags.len() {
            apart.extend(
                expressions::candidates(&tokens, at, &vocabulary.headwords)
                    .into_iter()
                    .map(|it| it.1),
            );
        }
        for sentence in sentences(&tokens, text.tokens) {
            let mut own = tokens[sentence.clone()].to_vec();
            names::restore_case(&mut own, &<_>::default(), &vocabulary.headwords);
            examples.push((own, classes[sentence].to_vec()));
        }
    }
    // A corpus that never joins words says nothing about expressions.
    if 20 * joined.len() <= apart.len() {
        (joined, apart) = Default::default();
    }
    // The order owes nothing to that of the files.
    let mut order = Vec::from_iter((0..EPOCHS).flat_map(|epoch| {
        let key = move |(words, classes): &Example| {
            let parts = words
                .iter()
                .zip(classes)
                .flat_map(|(it, class)| [it.word.hash, class.map_or(9, u64::from)]);
            parts.fold(epoch as u64, mix)
        };
        examples.iter().enumerate().map(move |(at, example)| (epoch, key(example), at))
    }));
    order.sort_unstable();
    let tagger = Tagger::train(&mut examples, &Vec::from_iter(order.into_iter().map(|it| it.2)));
    Learnt { tagger, joined, apart }
}

/// The class of each word, where that is known.
fn classes(text: &Text, tokens: &[Token], tags: &[Option<PartOfSpeech>]) -> Vec<Option<u8>> {
    let class = |(at, token): (usize, &Token)| match (token.word.closed, tags.get(at)) {
        (None, tag) => Some((*tag?)? as u8),
        (Some(Tag::Auxiliary), _) => Some(PartOfSpeech::Verb as u8),
        // SemCor gives a verb's tag to modals, and to the prepositions that go with a verb.
        (_, None | Some(None | Some(PartOfSpeech::Verb))) => Some(CLOSED as u8),
        (_, Some(_)) => None,
    };
    let mut classes = Vec::from_iter(tokens.iter().enumerate().map(class));
    text.targets.iter().for_each(|&(at, _, part)| classes[at] = Some(part as u8));
    classes
}
