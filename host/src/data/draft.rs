//! An instance as a reader finds it, and the step from there to tokens.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::forms::Folder;
use super::instances::{GLUED, Instance, Instances, SATELLITE};
use super::{Language, Tokeniser};

/// Bytes of text in one instance.
pub(super) const MAX_CONTEXT: usize = 1 << 20;

/// A line of a file.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn at(&self, line: usize) -> Self {
        Self {
            file: self.file.clone(),
            line,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, line {}", self.file, self.line)
    }
}

/// An instance whose text is not tokenised yet.
#[derive(Default)]
pub(super) struct Draft {
    pub place: Place,
    /// All but the tokens, tags and target.
    pub instance: Instance,
    pub text: String,
    /// The parts of the text that the file says something about, in order and not overlapping.
    pub spans: Vec<Span>,
    /// How the target is spelt, if no span is the head.
    pub form: Option<String>,
}

#[derive(Default)]
pub(super) struct Span {
    pub range: Range<usize>,
    pub role: Role,
    /// A part of speech, which makes the span one token.
    pub tag: Option<Box<str>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Context,
    Head,
    Satellite,
}

impl Draft {
    /// Appends text that has a role.
    pub fn push_span(&mut self, text: &str, role: Role) {
        let start = self.text.len();
        self.text.push_str(text);
        self.spans.push(Span {
            range: start..self.text.len(),
            role,
            tag: None,
        });
    }

    /// The start of an error message about this instance.
    pub fn describe(&self) -> String {
        format!("{}, instance {:?}", self.place, self.instance.id)
    }

    pub fn check_length(&self) -> Result<()> {
        ensure!(
            self.text.len() <= MAX_CONTEXT,
            "its text is over the limit of 1 MB; keep the sentences around the target"
        );
        Ok(())
    }

    fn tokenise(
        &mut self,
        tokeniser: &mut Tokeniser,
        folder: &mut Folder,
        language: &Language,
    ) -> Result<()> {
        self.check_length()?;
        let tagged = self.spans.iter().any(|span| span.tag.is_some());
        self.instance.tokens.reserve(self.text.len() / 5);
        let spans = std::mem::take(&mut self.spans);
        let mut end = 0;
        for span in &spans {
            let before = Span {
                range: end..span.range.start,
                ..Span::default()
            };
            self.push_tokens(&before, tagged, tokeniser)?;
            self.push_tokens(span, tagged, tokeniser)?;
            end = span.range.end;
        }
        let rest = Span {
            range: end..self.text.len(),
            ..Span::default()
        };
        self.push_tokens(&rest, tagged, tokeniser)?;
        if spans.iter().any(|span| span.role == Role::Head) {
            return Ok(());
        }
        folder.find_target(
            &mut self.instance,
            self.form.as_deref(),
            tokeniser,
            language,
        )
    }

    fn push_tokens(&mut self, span: &Span, tagged: bool, tokeniser: &mut Tokeniser) -> Result<()> {
        let Instance {
            tokens,
            tags,
            target,
            ..
        } = &mut self.instance;
        let text = &self.text[span.range.clone()];
        let first = tokens.len();
        if span.role == Role::Head {
            *target = first;
            tokens.push(
                tokeniser
                    .whole(text)
                    .context("its target is blank; mark a word")?,
            );
        } else if span.tag.is_some() {
            tokens.extend(tokeniser.whole(text));
        } else {
            tokeniser.push(text, tokens);
        }
        if tokens.len() == first {
            return Ok(());
        }
        if is_glued(&self.text[..span.range.start], text) {
            tokens[first] |= GLUED;
        }
        if span.role == Role::Satellite {
            tokens[first..]
                .iter_mut()
                .for_each(|token| *token |= SATELLITE);
        }
        if tagged {
            tags.resize(
                tokens.len(),
                tokeniser.intern(span.tag.as_deref().unwrap_or_default()),
            );
        }
        Ok(())
    }
}

/// Whether no space belongs between two pieces of text.
fn is_glued(before: &str, after: &str) -> bool {
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    // SENSEVAL lost the space in `<head>art</head>gallery`. Scripts without spaces start at Thai.
    let is_spaced_letter = |c: char| c.is_alphanumeric() && c < '\u{e00}';
    !(last.is_whitespace()
        || next.is_whitespace()
        || is_spaced_letter(last) && is_spaced_letter(next))
}

/// Tokenises in parallel. The ids are those that a single pass would give.
pub(super) fn tokenise(mut drafts: Vec<Draft>, language: &Language) -> Result<Instances> {
    // Each batch learns the common words anew, so few and large batches are the fastest.
    let batch = drafts
        .len()
        .div_ceil(rayon::current_num_threads())
        .max(1000);
    let batches: Vec<Result<(Tokeniser, Vec<Instance>)>> = drafts
        .par_chunks_mut(batch)
        .map(|batch| {
            let (mut tokeniser, mut folder) = Default::default();
            let mut items = Vec::with_capacity(batch.len());
            for draft in batch {
                let done = draft.tokenise(&mut tokeniser, &mut folder, language);
                done.with_context(|| draft.describe())?;
                items.push(std::mem::take(draft).instance);
            }
            Ok((tokeniser, items))
        })
        .collect();
    let mut batches = batches.into_iter();
    let (mut tokeniser, mut items) = batches.next().transpose()?.unwrap_or_default();
    for batch in batches {
        let (other, more) = batch?;
        items.extend(tokeniser.adopt(Instances {
            spellings: other.into_spellings(),
            items: more,
        }));
    }
    Ok(Instances {
        spellings: tokeniser.into_spellings(),
        items,
    })
}
