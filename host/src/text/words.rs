//! The rules that cut text into tokens.
//!
//! They are Unicode's word boundaries (UAX #29), adjusted so that raw prose and text that is
//! already tokenised give the same tokens. They do not depend on the language.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

/// English endings that treebanks write as tokens of their own.
const CLITICS: [&str; 7] = ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];

/// French, Italian and Catalan words that lean on the next one, as in `l'avocat`.
const ELISIONS: [&str; 20] = [
    "c'", "d'", "j'", "l'", "m'", "n'", "s'", "t'", "qu'", "jusqu'", "lorsqu'", "puisqu'", "un'",
    "all'", "dall'", "dell'", "nell'", "sull'", "quell'", "quest'",
];

/// The tokens of a text. For much text, a [`Tokeniser`](super::Tokeniser) is faster.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for chunk in normalise(text).split_whitespace() {
        split(chunk, &mut |word| words.push(word.to_owned()));
    }
    words
}

/// Whether a text's punctuation already stands apart from its words, or is absent.
pub fn is_tokenised(text: &str) -> bool {
    let (mut chunks, mut raw) = (0, 0);
    for line in text[..text.floor_char_boundary(1 << 18)].lines() {
        let mut line = line.split_whitespace().peekable();
        while let Some(chunk) = line.next() {
            let word = chunk.trim_end_matches([',', ';', ':', '?', '!', '"', '”', ')', '।', '،']);
            // Elsewhere than at the end of a sentence, a full stop is an abbreviation's.
            let ends_sentence = line.peek().is_none_or(|next| next.starts_with(char::is_uppercase));
            let word = word
                .strip_suffix('.')
                .filter(|word| ends_sentence && !word.contains('.'))
                .unwrap_or(word);
            let glued = word.len() < chunk.len() && word.contains(char::is_alphabetic);
            let unspaced = chunk.chars().filter(|&c| is_unspaced(c)).count() > 6;
            chunks += 1;
            raw += usize::from(glued || unspaced);
        }
    }
    // About one chunk in ten has a mark on it in prose.
    raw * 100 <= chunks
}

/// Whether a character's script is written without spaces: Thai to Khmer, kana and Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3000}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

/// Whether a character is part of a word that only a space or a mark would end.
pub fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Gives text that looks the same the same bytes: NFC, one apostrophe, nothing invisible.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let plain = text.bytes().all(|byte| byte.is_ascii_graphic());
    if plain || text.chars().all(|c| replacement(c) == Some(c)) && is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().filter_map(replacement).nfc().collect())
    }
}

/// What a character becomes in normalised text.
pub fn replacement(c: char) -> Option<char> {
    match c {
        '\u{2019}' => Some('\''),
        '\u{ad}' | '\u{2060}' | '\u{feff}' => None,
        // Marks of the direction of writing.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2066}'..='\u{2069}' => None,
        '\u{200b}' => Some(' '),
        c if c.is_control() => Some(' '),
        c => Some(c),
    }
}

/// Cuts a normalised run of characters with no space in it.
pub fn split(chunk: &str, emit: &mut impl FnMut(&str)) {
    // Most chunks are a plain word, perhaps with a comma or a full stop after it.
    let letters = chunk.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if let (word, mark @ ("" | "," | ".")) = chunk.split_at(letters) {
        return [word, mark].into_iter().filter(|part| !part.is_empty()).for_each(emit);
    }
    let mut start = 0;
    for (at, next) in chunk.split_word_bound_indices().skip(1) {
        if !stays_joined(&chunk[start..at], next, &chunk[at..]) {
            split_at_apostrophes(&chunk[start..at], emit);
            start = at;
        }
    }
    split_at_apostrophes(&chunk[start..], emit);
}

/// Whether `token` goes on into `next`, the first segment of `rest`, although Unicode breaks there.
fn stays_joined(token: &str, next: &str, rest: &str) -> bool {
    let is_word = token.starts_with(char::is_alphanumeric);
    // st._louis
    let compound =
        is_word && (rest.starts_with("._") || rest.starts_with("'_") || rest.starts_with('_'));
    // U.S.
    let mut backwards = token.chars().rev();
    let abbreviation = next == "."
        && backwards.next().is_some_and(char::is_alphabetic)
        && backwards.next() == Some('.');
    // ... and --
    let repeated_mark =
        matches!(next, "-" | "." | "`" | "'") && token.starts_with(next) && token.ends_with(next);
    // 's and l', written apart from their word
    let clitic =
        token == "'" && CLITICS.iter().any(|clitic| clitic[1..].eq_ignore_ascii_case(next));
    let elision = rest == "'"
        && ELISIONS.iter().any(|word| word[..word.len() - 1].eq_ignore_ascii_case(token));
    compound || abbreviation || repeated_mark || clitic || elision
}

fn split_at_apostrophes(token: &str, emit: &mut impl FnMut(&str)) {
    let is = |part: &str, known: &str| part.eq_ignore_ascii_case(known);
    let clitic = CLITICS.iter().find_map(|clitic| {
        let parts = token.split_at_checked(token.len().checked_sub(clitic.len())?)?;
        is(parts.1, clitic).then_some(parts)
    });
    let elision = || {
        let parts = token.split_at(token.find('\'')? + 1);
        ELISIONS.iter().any(|elision| is(parts.0, elision)).then_some(parts)
    };
    match clitic.or_else(elision) {
        Some((first, second))
            if !first.is_empty() && !second.is_empty() && !token.contains('_') =>
        {
            emit(first);
            emit(second);
        }
        _ => emit(token),
    }
}
