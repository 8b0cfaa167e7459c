//! A context whose own row shows the target: by marks, by an index, or as a concordance line.

use anyhow::{Context, Result, ensure};

use super::likeness::without_punctuation;
use crate::datasets::draft::{Anchor, Draft, Role};
use crate::text::one_line;
use crate::text::words::is_unspaced;

/// Reads a text whose first `[[mark]]` is the target. Any others are its satellites.
pub fn marked(mut text: &str) -> Result<Draft> {
    let (mut draft, mut role) = (Draft::default(), Role::Head);
    while let Some(open) = text.find("[[") {
        // In `[[[bank]]]`, the outer brackets are the author's.
        let inside = text[open..].trim_start_matches('[');
        let before = &text[..text.len() - inside.len() - 2];
        let (marked, after) = inside
            .split_once("]]")
            .context("its `[[` is never closed; mark the target [[like this]]")?;
        if role == Role::Head {
            draft.anchor = Anchor::Cell(before.chars().count() + 2);
        }
        draft.text.push_str(before);
        draft.push_span(marked, role);
        (text, role) = (after, Role::Satellite);
    }
    draft.text.push_str(text);
    Ok(draft)
}

/// Makes the token at `index` the target. `text` is the `tokens` with a space between them or,
/// if there is no list of them, is itself parted by spaces.
pub fn indexed(text: &str, tokens: Option<&[String]>, index: usize) -> Result<Draft> {
    let head = match tokens {
        Some(tokens) => tokens.get(index).map(|token| {
            let start: usize = tokens[..index].iter().map(|token| token.len() + 1).sum();
            start..start + token.len()
        }),
        // A no-break space is part of its token.
        None => text.split_ascii_whitespace().nth(index).map(|token| {
            let start = token.as_ptr().addr() - text.as_ptr().addr();
            without_punctuation(text, start..start + token.len())
        }),
    };
    let head = head.with_context(|| {
        format!("{:?} has no token {index}; an index counts from 0", one_line(text, 200))
    })?;
    let mut draft = Draft { text: text.to_owned(), ..Draft::default() };
    draft.set_head(head);
    Ok(draft)
}

pub fn concordance(left: &str, form: &str, right: &str) -> Result<Draft> {
    ensure!(
        !form.trim().is_empty(),
        "it has nothing between `left` and `right`; give the target in a column `form`"
    );
    // Most tools drop the spaces beside the target, which then go where prose has them.
    let has_spaces = left.ends_with(char::is_whitespace) || right.starts_with(char::is_whitespace);
    let gap = |neighbour: Option<char>, marks: &str| {
        let is_glued = |c| has_spaces || is_unspaced(c) || marks.contains(c);
        if neighbour.is_none_or(is_glued) { "" } else { " " }
    };
    let text = [left, gap(left.chars().next_back(), "([{“‘«„\"'’¿¡-/")].concat();
    let mut draft = Draft { text, anchor: Anchor::Cell(0), ..Draft::default() };
    draft.push_span(form, Role::Head);
    draft.text.extend([gap(right.chars().next(), ".,;:!?…)]}”’»\"'-/，！？"), right]);
    Ok(draft)
}
