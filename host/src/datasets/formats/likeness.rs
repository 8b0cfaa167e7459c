//! Checks that a position lands on its row's word.
//!
//! Positions are how data gives irregular forms, so no rule of a language can refuse one. A target
//! that is unlike its word is wrong only if the word stands elsewhere in the text.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::datasets::draft::Draft;
use crate::datasets::faults::Fault;
use crate::text::alignment::trimmed;
use crate::text::words::{is_spaced_letter, is_unspaced, normalise, words};
use crate::text::{citation_form, note, one_line};

/// How well a part of a text fits a word, from the worst to the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    Miss,
    /// Whole tokens that are unlike the word, as `went` is unlike `go`.
    Unlike,
    /// The word inside a longer token, as in `Sandbank`.
    Inside,
    Like,
    Same,
}

/// Without case, accents or underscores.
pub fn fold(text: &str) -> String {
    let lower = normalise(text).to_lowercase().replace('_', " ");
    if lower.is_ascii() {
        lower
    } else {
        lower.nfd().filter(|&c| !is_combining_mark(c)).nfc().collect()
    }
}

/// What a row says that its target is. It is empty if the row does not say.
fn written_name(draft: &Draft) -> &str {
    draft.form.as_deref().unwrap_or(citation_form(&draft.instance.lexelt))
}

/// The same, folded.
pub fn name(draft: &Draft) -> String {
    fold(written_name(draft))
}

/// A range without the marks at its ends, unless it has nothing else.
pub fn without_punctuation(text: &str, range: Range<usize>) -> Range<usize> {
    let is_mark = |c: char| ".,;:!?…()[]{}\"“”„«»，。、！？".contains(c);
    let word = trimmed(text, range.clone(), is_mark);
    // The last full stop of `U.S.` is its own.
    let is_abbreviation = words(&text[range.clone()]).len() == 1;
    if word.is_empty() || is_abbreviation { range } else { word }
}

/// How well a range of a draft's text fits, and the range without any punctuation that it took in.
pub fn fit(draft: &Draft, mut range: Range<usize>) -> (Fit, Range<usize>) {
    let (text, name) = (&draft.text, name(draft));
    let is_letter = |c| is_spaced_letter(c) || is_combining_mark(c) && !is_unspaced(c);
    let splits_word = |at: usize| {
        let before = text[..at].trim_end_matches(is_combining_mark);
        before.ends_with(is_spaced_letter) && text[at..].starts_with(is_letter)
    };
    let mut target = fold(&text[range.clone()]);
    if target != name && !target.chars().all(char::is_alphanumeric) {
        range = without_punctuation(text, range);
        target = fold(&text[range.clone()]);
    }
    // What looked like a part of speech may belong to the word, as in `vitamin-a`.
    let is_same = target == name || target == fold(&draft.instance.lexelt) && draft.form.is_none();
    let fit = match (splits_word(range.start), splits_word(range.end)) {
        (false, false) if is_same => Fit::Same,
        _ if is_same => Fit::Inside,
        _ if draft.form.is_some() => Fit::Miss,
        (false, false) if name.is_empty() && target.contains(char::is_alphanumeric) => {
            if target.contains(' ') { Fit::Unlike } else { Fit::Like }
        }
        (false, false) if resembles(&name, &target) => Fit::Like,
        (false, false) if target.contains(char::is_alphanumeric) => Fit::Unlike,
        (true, false) if !name.is_empty() && target.starts_with(&name) => Fit::Inside,
        _ => Fit::Miss,
    };
    (fit, range)
}

fn common_start(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

/// Whether a target starts as a word does, has it after a prefix, or differs in a vowel or so.
fn resembles(name: &str, target: &str) -> bool {
    name.split_whitespace().any(|word| {
        let common = common_start(word, target);
        5 * common >= 3 * word.chars().count()
            || target.contains(word) && target.chars().all(is_spaced_letter) && word.len() > 2
            || common > 0 && strsim::normalized_levenshtein(word, target) > 0.6
    })
}

/// Whether a text has a word, with a short ending at most.
fn has_word(text: &str, word: &str) -> bool {
    let (text, length) = (fold(text), word.chars().count());
    if !word.chars().all(is_spaced_letter) {
        return text.contains(word);
    }
    text.split(|c| !is_spaced_letter(c)).any(|token| {
        let common = common_start(word, token);
        common + usize::from(length > 4) >= length && token.chars().count() - common < length.min(4)
    })
}

/// Rejects the drafts whose target is another word, and gives a note on the unlike ones that stay.
pub fn check(drafts: &mut [Draft]) -> Option<String> {
    let (mut irregular, mut doubtful) = (BTreeSet::new(), Vec::new());
    for draft in drafts.iter_mut().filter(|draft| draft.has_position && draft.fault.is_none()) {
        let (Some(head), name) = (draft.head(), name(draft)) else { continue };
        let (fit, _) = fit(draft, head.clone());
        if fit <= Fit::Unlike {
            let pair = format!("{} for {name}", fold(&draft.text[head.clone()]));
            if fit == Fit::Miss || has_word(&draft.text, &name) {
                doubtful.push((draft, head, Some(pair).filter(|_| fit != Fit::Miss)));
            } else {
                irregular.insert(pair);
            }
        }
    }
    // A row in which nothing else could be meant shows that `went` is a form of `go`.
    for (draft, head, pair) in doubtful {
        if pair.is_none_or(|pair| !irregular.contains(&pair)) {
            draft.reject(Fault::unclear(miss(draft, "its position", Some(head))));
        }
    }
    let title = "Targets that are unlike their word, and are taken for irregular forms";
    note(title, irregular.iter().map(String::as_str))
}

/// Says what stands at a position that is not the word's, and shows the text there.
pub fn miss(draft: &Draft, position: &str, found: Option<Range<usize>>) -> String {
    let text = &draft.text;
    let wanted = match written_name(draft) {
        "" => "a whole word".to_owned(),
        name => format!("{name:?}"),
    };
    let start = found.as_ref().map_or(0, |range| range.start.saturating_sub(150));
    let shown = one_line(&text[text.floor_char_boundary(start)..], 300);
    let found = found.map_or("nothing".to_owned(), |at| format!("{:?}", one_line(&text[at], 40)));
    format!(
        "{position} gives {found}, not {wanted}, in {shown:?}; correct it, \
         or spell an irregular target in a column `form`"
    )
}
