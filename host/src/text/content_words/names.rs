//! Tells names, which get no sense, from other words that have a capital.

use rustc_hash::FxHashSet;

use super::function_words::Tag;
use super::headwords::Headwords;
use super::sentence::Token;
use super::vocabulary::Usage;
use crate::text::PartOfSpeech::{Adjective, Noun};
use crate::text::forms::Case;

/// Function words that are nouns when they are written so.
const NOUNS: [(&str, Case); 4] =
    [("us", Case::Capitals), ("it", Case::Capitals), ("who", Case::Capitals), ("may", Case::Title)];

/// Whether the word after this one may have a capital only because of where it stands.
pub fn starts_anew(before: &str) -> bool {
    let is_abbreviation = before.ends_with('.') && before.contains(char::is_alphabetic);
    !(is_abbreviation || before.ends_with(|c: char| c.is_alphanumeric() || ",;&/".contains(c)))
}

/// The words that a text writes with a capital after a word in lower case, and never without one.
pub fn in_text(words: &[Token]) -> FxHashSet<u64> {
    let is_inside = |before: &Token| before.case == Case::Lower && !starts_anew(before.text());
    let named = words.windows(2).filter(|pair| pair[1].case == Case::Title && is_inside(&pair[0]));
    let mut names = FxHashSet::from_iter(named.map(|pair| pair[1].word.hash));
    words.iter().filter(|it| it.case == Case::Lower).for_each(|it| _ = names.remove(&it.word.hash));
    names
}

/// Takes away the capitals that a word has only at the start of a sentence, in a heading, or for emphasis.
/// The `names` keep theirs.
pub fn restore_case(sentence: &mut [Token], names: &FxHashSet<u64>, headwords: &Headwords) {
    let open = || sentence.iter().filter(|it| it.word.closed.is_none() && it.word.is_listed());
    let capitals = open().filter(|it| it.case != Case::Lower).count();
    let is_heading = capitals > 1 && capitals == open().count();
    let cases = Vec::from_iter(sentence.iter().map(|it| it.case));
    for at in (0..sentence.len()).filter(|&at| cases[at] != Case::Lower) {
        let Token { word, case, .. } = &sentence[at];
        let listed = || word.headwords.iter().flatten().map(|&(at, _)| headwords.get(at));
        let near = &cases[at.saturating_sub(2)..cases.len().min(at + 3)];
        let is_shouted = near.iter().filter(|&&it| it == Case::Capitals).count() > 2;
        let is_first = at == 0 || starts_anew(sentence[at - 1].text());
        let is_noun = NOUNS.contains(&(&word.text, *case));
        let is_kept = match (case, word.usage) {
            _ if word.closed.is_some_and(|tag| tag != Tag::Other) => {
                is_noun && !is_shouted && !(is_first && *case == Case::Title)
            }
            _ if !listed().any(|it| it.has_lower_case) => true,
            (Case::Capitals, _) if !is_shouted => listed().any(|it| it.name.is_some()),
            (_, Usage { capital, lower_case, .. }) => {
                !(is_first || is_heading || is_shouted)
                    || capital > 2 * lower_case
                    || !is_heading && names.contains(&word.hash)
            }
        };
        let token = &mut sentence[at];
        if !is_kept {
            token.case = Case::Lower;
        } else if is_noun {
            let mut word = (*token.word).clone();
            word.headwords =
                [headwords.find(&word.text, Noun).map(|it| (it, false)), None, None, None];
            (word.closed, word.hash) = (None, !word.hash);
            token.word = word.into();
        }
    }
}

/// Takes the headword from each word that is a name, or a part of one.
///
/// It keeps those that the dictionary writes with a capital, as `Friday` and `Italian`, but not
/// `Smith`. It also keeps the words of a description, as in `the Finance Committee`.
pub fn pass_over(sentence: &mut [Token], headwords: &Headwords) {
    let has_capital = |token: &Token| token.case != Case::Lower;
    let mut end = 0;
    while let Some(first) = (end..sentence.len()).find(|&at| has_capital(&sentence[at])) {
        end = first + sentence[first..].iter().take_while(|it| has_capital(it)).count();
        // In `Mark Twain`, the first capital was not only the sentence's.
        let is_given_name =
            first == 1 && sentence[0].is(Noun) && !sentence[0].word.is_inflected(Noun);
        let start = first - usize::from(is_given_name);
        let before = sentence[..start]
            .iter()
            .rev()
            .take(4)
            .find(|it| !it.is(Adjective) && it.text() != "\"");
        let is_described = before.is_some_and(|it| {
            matches!(it.tag, Tag::Determiner | Tag::Possessive) && it.text() != "that"
        });
        let is_modifier = sentence.get(end).is_some_and(|next| next.is(Noun));
        for (at, token) in sentence.iter_mut().enumerate().take(end).skip(start) {
            let Some(headword) = token.headword.map(|at| headwords.get(at)) else { continue };
            let Usage { capital, labelled_capital, .. } = token.word.usage;
            let is_whole = end - start == 1 || token.span.len() > 1;
            let is_listed = headword.name.is_some_and(|(_, is_person)| match is_person {
                true => is_whole && (token.span.len() > 1 || token.word.is_inflected(Noun)),
                false => is_whole || token.is(Adjective),
            });
            let is_head = at + 1 == end && !is_modifier;
            let is_kept = token.is_marked
                || is_listed
                || is_described
                    && (is_head || headword.name.is_none_or(|(_, is_person)| !is_person))
                || is_modifier && end - start == 1 && token.is(Adjective)
                || labelled_capital > 2
                    && 3 * labelled_capital > capital
                    && (is_whole || headword.name.is_some());
            token.is_name = is_listed && !is_described;
            token.headword = token.headword.filter(|_| is_kept);
        }
    }
}
