//! Joins sentences into the passages that are the contexts of an all-words corpus.

use std::ops::Range;

/// Sentences are joined until they have this many tokens, which is enough to show a topic.
const ENOUGH: usize = 120;
/// A longer sentence is cut, so that work stays in proportion to a text with no full stop.
const LONGEST: usize = 200;

/// No passage has this many tokens.
pub const LONGEST_PASSAGE: usize = LONGEST + 2 * ENOUGH;

/// The tokens of each passage, given the length of each sentence. Each token is in just one.
pub fn passages(lengths: &[usize]) -> Vec<Range<usize>> {
    let (mut passages, mut open) = (Vec::<Range<usize>>::new(), 0..0);
    for &length in lengths {
        let step = length.div_ceil(length.div_ceil(LONGEST).max(1)).max(1);
        for start in (0..length).step_by(step) {
            open.end += step.min(length - start);
            if open.len() >= ENOUGH {
                passages.push(open.clone());
                open.start = open.end;
            }
        }
    }
    match passages.last_mut() {
        Some(last) => last.end = open.end,
        None => passages.extend(Some(open).filter(|open| !open.is_empty())),
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn passages_cover_the_text_once_and_none_is_long(
            lengths in proptest::collection::vec(0..700_usize, 0..12)
        ) {
            let found = passages(&lengths);
            assert!(found.iter().cloned().flatten().eq(0..lengths.iter().sum()));
            assert!(found.iter().all(|passage| passage.len() < LONGEST_PASSAGE));
        }
    }
}
