//! An instance as a reader finds it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::faults::Fault;
use crate::text::Tokeniser;
use crate::text::instances::{GLUED, Instance, SATELLITE};
use crate::text::words::is_spaced_letter;

/// Bytes of text in one instance.
const MAX_CONTEXT: usize = 1 << 20;

/// A line of a file.
#[derive(Clone, Default)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
    /// Which item of a JSON array, from 1, since one line may hold them all.
    pub item: Option<usize>,
}

impl Place {
    /// The start of a file.
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), line: 1, item: None }
    }

    pub fn describe(&self, instance: &Instance) -> String {
        match instance.id.as_str() {
            "" => self.to_string(),
            id => format!("{self}, instance {id:?}"),
        }
    }

    pub fn at(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line, item: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, line {}", self.file, self.line)?;
        self.item.map_or(Ok(()), |item| write!(out, ", item {item}"))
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
    /// In an all-words corpus, the tagged words of the text, which its other targets share.
    /// The instance's target is then a position among these.
    pub words: Option<Arc<[Span]>>,
    /// How the target is spelt, if no span is the head.
    pub form: Option<String>,
    pub anchor: Anchor,
    /// Whether its senses were a plain cell, and so may be several that are run together.
    pub has_plain_senses: bool,
    /// Whether its head was given by a number, which may be wrong.
    pub has_position: bool,
    /// A faulty row stays until the end, so that all are reported and no other's id changes.
    pub fault: Option<Fault>,
}

/// Where the head is in what the user has.
#[derive(Clone, Copy, Default)]
pub enum Anchor {
    /// Where it is in the text.
    #[default]
    Text,
    /// After this many characters of its cell.
    Cell(usize),
    /// After this many bytes of the file.
    File(usize),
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

    pub fn head(&self) -> Option<Range<usize>> {
        self.spans.iter().find(|span| span.role == Role::Head).map(|span| span.range.clone())
    }

    /// Sets the head where a position says that it is.
    pub fn set_head(&mut self, range: Range<usize>) {
        self.has_position = true;
        self.spans = vec![Span { range, role: Role::Head, tag: None }];
    }

    /// Keeps the first fault, unless that one could be skipped and this one cannot.
    pub fn reject(&mut self, fault: Fault) {
        if self.fault.as_ref().is_none_or(|first| first.is_unclear && !fault.is_unclear) {
            self.fault = Some(fault);
        }
    }

    /// The start of an error message about this instance.
    pub fn describe(&self) -> String {
        self.place.describe(&self.instance)
    }

    /// Fills in the tokens.
    pub fn tokenise(&mut self, tokeniser: &mut Tokeniser) -> Result<(), Fault> {
        if self.text.len() > MAX_CONTEXT {
            return Err(Fault::new(
                "its text is over the limit of 1 MB; keep only the sentences around the target",
            ));
        }
        if let Some(words) = self.words.clone() {
            return words.iter().try_for_each(|word| self.push_tokens(word, true, tokeniser));
        }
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
        self.push_tokens(&rest, tagged, tokeniser)
    }

    fn push_tokens(
        &mut self,
        span: &Span,
        tagged: bool,
        tokeniser: &mut Tokeniser,
    ) -> Result<(), Fault> {
        let Instance { tokens, tags, target, .. } = &mut self.instance;
        let text = &self.text[span.range.clone()];
        let first = tokens.len();
        if span.role == Role::Head {
            *target = first;
            let blank = || Fault::unclear("its target is blank; mark a word");
            tokens.push(tokeniser.whole(text).ok_or_else(blank)?);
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
    !(last.is_whitespace()
        || next.is_whitespace()
        || is_spaced_letter(last) && is_spaced_letter(next))
}
