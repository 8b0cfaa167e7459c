//! An instance as a reader finds it, and the step from there to tokens.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::text::forms::{Guesser, Guesses};
use crate::text::instances::{GLUED, ID_MASK, Instance, Instances, SATELLITE, running_text};
use crate::text::words::is_unspaced;
use crate::text::{Language, Tokeniser};

/// Bytes of text in one instance.
const MAX_CONTEXT: usize = 1 << 20;

/// A line of a file.
#[derive(Clone, Default)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    fn describe(&self, instance: &Instance) -> String {
        format!("{self}, instance {:?}", instance.id)
    }

    pub fn at(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, line {}", self.file, self.line)
    }
}

/// An instance whose text is not tokenised yet.
#[derive(Default)]
pub struct Draft {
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
pub struct Span {
    pub range: Range<usize>,
    pub role: Role,
    /// A part of speech, which makes the span one token.
    pub tag: Option<Box<str>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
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
        self.spans.push(Span { range: start..self.text.len(), role, tag: None });
    }

    /// The start of an error message about this instance.
    pub fn describe(&self) -> String {
        self.place.describe(&self.instance)
    }

    /// Fills in the tokens. Returns whether one of them was marked as the target.
    fn tokenise(&mut self, tokeniser: &mut Tokeniser) -> Result<bool> {
        ensure!(
            self.text.len() <= MAX_CONTEXT,
            "its text is over the limit of 1 MB; keep only the sentences around the target"
        );
        let tagged = self.spans.iter().any(|span| span.tag.is_some());
        self.instance.tokens.reserve(self.text.len() / 5);
        let spans = std::mem::take(&mut self.spans);
        let mut end = 0;
        for span in &spans {
            let before = Span { range: end..span.range.start, ..Span::default() };
            self.push_tokens(&before, tagged, tokeniser)?;
            self.push_tokens(span, tagged, tokeniser)?;
            end = span.range.end;
        }
        let rest = Span { range: end..self.text.len(), ..Span::default() };
        self.push_tokens(&rest, tagged, tokeniser)?;
        Ok(spans.iter().any(|span| span.role == Role::Head))
    }

    fn push_tokens(&mut self, span: &Span, tagged: bool, tokeniser: &mut Tokeniser) -> Result<()> {
        let Instance { tokens, tags, target, .. } = &mut self.instance;
        let text = &self.text[span.range.clone()];
        let first = tokens.len();
        if span.role == Role::Head {
            *target = first;
            tokens.push(tokeniser.whole(text).context("its target is blank; mark a word")?);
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
            tokens[first..].iter_mut().for_each(|token| *token |= SATELLITE);
        }
        if tagged {
            tags.resize(tokens.len(), tokeniser.intern(span.tag.as_deref().unwrap_or_default()));
        }
        Ok(())
    }
}

/// Whether no space belongs between two pieces of text.
fn is_glued(before: &str, after: &str) -> bool {
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    // SENSEVAL lost the space in `<head>art</head>gallery`.
    let is_spaced_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    !(last.is_whitespace()
        || next.is_whitespace()
        || is_spaced_letter(last) && is_spaced_letter(next))
}

/// Instances with tokens. Some may still lack a target, since finding one takes a language.
#[derive(Default)]
pub struct Tokenised {
    tokeniser: Tokeniser,
    items: Vec<Instance>,
    unmarked: Vec<Unmarked>,
}

struct Unmarked {
    index: usize,
    place: Place,
    form: Option<String>,
}

impl Tokenised {
    /// Tokenises in parallel. The ids are those that a single pass would give.
    pub fn new(mut drafts: Vec<Draft>) -> Result<Self> {
        // Each batch learns the common words anew, so few and large batches are the fastest.
        let count = (drafts.len() / 3000).clamp(1, rayon::current_num_threads());
        let size = drafts.len().div_ceil(count).max(1);
        let batches: Vec<_> = drafts.par_chunks_mut(size).map(Self::batch).collect();
        let mut batches = batches.into_iter();
        let mut all = batches.next().transpose()?.unwrap_or_default();
        for batch in batches {
            let Self { tokeniser, items, unmarked } = batch?;
            let shifted = |unmarked: Unmarked| Unmarked {
                index: unmarked.index + all.items.len(),
                ..unmarked
            };
            all.unmarked.extend(unmarked.into_iter().map(shifted));
            let spellings = tokeniser.into_spellings();
            all.items.extend(all.tokeniser.adopt(Instances { spellings, items }));
        }
        Ok(all)
    }

    fn batch(drafts: &mut [Draft]) -> Result<Self> {
        let mut batch = Self::default();
        for (index, draft) in drafts.iter_mut().enumerate() {
            let marked = draft.tokenise(&mut batch.tokeniser).with_context(|| draft.describe())?;
            let Draft { instance, place, form, .. } = std::mem::take(draft);
            batch.items.push(instance);
            if !marked {
                batch.unmarked.push(Unmarked { index, place, form });
            }
        }
        Ok(batch)
    }

    /// Some text from all over the instances.
    pub fn sample(&self) -> String {
        let items = self.items.iter().step_by(self.items.len().div_ceil(100).max(1));
        let starts = items.map(|item| &item.tokens[..item.tokens.len().min(40)]);
        let texts = starts.map(|tokens| running_text(self.tokeniser.spellings(), tokens));
        texts.collect::<Vec<_>>().join(" ")
    }

    /// Finds the targets that were not marked.
    pub fn finish(mut self, language: &Language) -> Result<(Instances, Guesses)> {
        let mut guesser = Guesser::new(language);
        let mut is_given = vec![true; self.items.len()];
        for Unmarked { index, place, form } in self.unmarked {
            let instance = &mut self.items[index];
            let found = guesser.find_target(instance, form.as_deref(), &mut self.tokeniser);
            is_given[index] = found.with_context(|| place.describe(instance))?;
        }
        let (spellings, mut guesses) = (self.tokeniser.into_spellings(), guesser.guesses);
        for (item, _) in self.items.iter().zip(is_given).filter(|(_, is_given)| *is_given) {
            let target = item.tokens[item.target] & ID_MASK;
            guesses.confirm(&item.lexelt, &spellings[target as usize]);
        }
        Ok((Instances { spellings, items: self.items }, guesses))
    }
}
