//! Reads IOB slot files, which give both a corpus and gold classes.
//!
//! A line is either a sentence, a tab and its tags, or (as in CoNLL) one word with its tag last,
//! where a blank line ends a sentence.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;

use crate::input::lines::{filled_lines, numbered_lines};

/// The format is told from this many lines.
const SAMPLE_LINES: usize = 5;
const DOCUMENT_START: &str = "-DOCSTART-";

/// How often each span had each slot type, with the empty type for no slot.
#[derive(Default)]
pub struct SlotCounts(FxHashMap<String, Vec<(String, usize)>>);

impl SlotCounts {
    fn add(&mut self, span: &str, slot: &str) {
        let Some(slots) = self.0.get_mut(span) else {
            self.0.insert(span.to_owned(), vec![(slot.to_owned(), 1)]);
            return;
        };
        match slots.iter_mut().find(|(known, _)| known == slot) {
            Some((_, count)) => *count += 1,
            None => slots.push((slot.to_owned(), 1)),
        }
    }

    /// Each span with the slot type that it has more than half of the time, as (span, type).
    /// A type with one span is no class.
    pub fn classes(&self) -> Vec<(String, String)> {
        let mut classes: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (span, slots) in &self.0 {
            let total: usize = slots.iter().map(|(_, count)| count).sum();
            if let Some((slot, _)) =
                slots.iter().find(|(slot, count)| !slot.is_empty() && 2 * count > total)
            {
                classes.entry(slot).or_default().push(span);
            }
        }
        let classes = classes.into_iter().filter(|(_, spans)| spans.len() > 1);
        classes
            .flat_map(|(slot, spans)| {
                spans.into_iter().map(move |span| (span.to_owned(), slot.to_owned()))
            })
            .collect()
    }
}

fn is_tag(field: &str) -> bool {
    field == "O" || field.starts_with("B-") || field.starts_with("I-")
}

fn ends_in_tag(line: &str) -> bool {
    line.trim().rsplit_once([' ', '\t']).is_some_and(|(_, last)| is_tag(last))
}

/// Fails on tagged text in another layout, whose tags would become words.
fn check_is_prose(text: &str) -> Result<()> {
    let lines = Vec::from_iter(filled_lines(&text[..text.floor_char_boundary(1 << 14)]));
    let count = |wanted: fn(&str) -> bool| {
        lines.iter().filter(|(_, line)| line.split([' ', '\t', ',', ';']).any(wanted)).count()
    };
    // The schemes BIOES and BILOU have more kinds of tag.
    let opens =
        |field: &str| ["B-", "I-", "E-", "S-", "L-", "U-"].iter().any(|tag| field.starts_with(tag));
    let (outside, inside) = (count(|field| field == "O"), count(opens));
    let is_tagged = outside > 0 && inside > 0 && 3 * (outside + inside) > 2 * lines.len();
    match lines.iter().find(|(_, line)| !ends_in_tag(line)) {
        Some((number, _)) if is_tagged => bail!(
            "most of its lines have IOB tags, but line {number} does not end in one; \
             put the word first and its tag (O, B-type or I-type) last, with no header or comments"
        ),
        _ => Ok(()),
    }
}

/// If `text` is a slot file, counts its spans and gives its sentences, with each span as one word.
pub fn read(text: &str, counts: &mut SlotCounts) -> Result<Option<String>> {
    let sample = || filled_lines(text).map(|(_, line)| line.trim()).take(SAMPLE_LINES);
    if !(sample().all(ends_in_tag) && text.contains("B-") | text.contains("I-")) {
        check_is_prose(text)?;
        return Ok(None);
    }
    let has_sentences = sample()
        .any(|line| line.split_once('\t').is_some_and(|(words, _)| words.trim().contains(' ')));
    let (mut joined, mut sentence) = (String::new(), Vec::new());
    for (number, line) in numbered_lines(text) {
        if has_sentences {
            let (words, tags) = line.split_once('\t').unwrap_or((line, ""));
            let (words, tags) = (words.split_whitespace(), tags.split_whitespace());
            let (word_count, tag_count) = (words.clone().count(), tags.clone().count());
            ensure!(
                word_count == tag_count,
                "line {number} has {word_count} words before its tab and {tag_count} tags after it; each word needs one tag"
            );
            sentence.extend(words.zip(tags).map(|(word, tag)| (number, word, tag)));
        } else if let Some(word) =
            line.split_whitespace().next().filter(|&word| word != DOCUMENT_START)
        {
            let tag = line.split_whitespace().skip(1).last().unwrap_or_default();
            sentence.push((number, word, tag));
            continue;
        }
        join_spans(&sentence, counts, &mut joined)?;
        sentence.clear();
    }
    join_spans(&sentence, counts, &mut joined)?;
    Ok(Some(joined))
}

/// Writes one sentence of (line number, word, tag).
fn join_spans(
    mut sentence: &[(usize, &str, &str)],
    counts: &mut SlotCounts,
    joined: &mut String,
) -> Result<()> {
    for (number, word, tag) in sentence {
        ensure!(
            is_tag(tag),
            "line {number}: {word:?} has the tag {tag:?}; a tag is O, or starts with B- or I-"
        );
    }
    if let [(_, "BOS", _), inner @ .., (_, "EOS", _)] = sentence {
        sentence = inner;
    }
    let continues = |a: &(usize, &str, &str), b: &(usize, &str, &str)| {
        b.2.starts_with("I-") && a.2.get(2..) == b.2.get(2..)
    };
    for span in sentence.chunk_by(continues) {
        let start = joined.len();
        for (_, word, _) in span {
            joined.push_str(word);
            joined.push('_');
        }
        joined.pop();
        // The role is dropped: `toloc.city_name` and `fromloc.city_name` are both cities.
        let slot = span[0].2.get(2..).and_then(|slot| slot.rsplit('.').next());
        counts.add(&joined[start..], slot.unwrap_or_default());
        joined.push(' ');
    }
    joined.push('\n');
    Ok(())
}
