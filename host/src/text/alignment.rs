//! Finds tokens in the text that they came from, before it was normalised.
//!
//! Tokens lose nothing but space, so a *place* among them is a count of their bytes.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::instances::spelling;
use super::words::{normalise, replacement};

/// How many bytes a text's tokens have.
pub fn token_bytes(text: &str) -> usize {
    normalise(text).split_whitespace().map(str::len).sum()
}

/// The place at which each token starts, and then that at which the last ends.
pub fn places(tokens: &[u32], spellings: &[String]) -> Vec<usize> {
    let ends = tokens.iter().scan(0, |end, token| {
        *end += spelling(spellings, *token).len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

/// The bytes of `text` that each of some rising ranges of places came from.
pub fn source_ranges(
    text: &str,
    places: impl IntoIterator<Item = Range<usize>>,
) -> Vec<Range<usize>> {
    let (mut piece, mut end_place) = (0..0, 0);
    let mut piece_with = |place: usize| {
        while end_place <= place && piece.end < text.len() {
            let (length, bytes) = first_piece(&text[piece.end..]);
            (piece, end_place) = (piece.end..piece.end + length, end_place + bytes);
        }
        piece.clone()
    };
    let range = |places: Range<usize>| {
        trimmed(text, piece_with(places.start).start..piece_with(places.end - 1).end, is_blank)
    };
    places.into_iter().map(range).collect()
}

/// The length of a text's first character with all that normalising may join to it, and how many
/// bytes of tokens those make.
fn first_piece(text: &str) -> (usize, usize) {
    // Most text is ASCII, which needs no tables.
    if let [first @ 0..0x80, 0..0x80, ..] = text.as_bytes() {
        return (1, first.is_ascii_graphic().into());
    }
    let is_hangul_ending = |c| matches!(c, '\u{1160}'..='\u{11ff}');
    let joins = |c| is_combining_mark(c) || is_hangul_ending(c) || replacement(c).is_none();
    let next = text.char_indices().skip(1).find(|&(_, c)| !joins(c));
    let length = next.map_or(text.len(), |(at, _)| at);
    (length, token_bytes(&text[..length]))
}

/// Whether a character is space, or cannot be seen.
pub fn is_blank(c: char) -> bool {
    replacement(c).is_none_or(char::is_whitespace)
}

/// A range of `text` without the `unwanted` characters at its ends.
pub fn trimmed(text: &str, range: Range<usize>, unwanted: fn(char) -> bool) -> Range<usize> {
    let rest = text[range.clone()].trim_start_matches(unwanted);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(unwanted).len()
}
