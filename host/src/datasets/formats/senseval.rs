//! Reads SENSEVAL lexical-sample XML, well-formed or not.

use anyhow::{Context, Result, bail, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::all_words;
use super::contents::{Contents, FORMATS};
use super::markup::{Entities, push_without_markup};
use crate::datasets::draft::{Anchor, Draft, Place, Role, Span};
use crate::datasets::faults::Fault;
use crate::input::files::check_size;
use crate::input::lines::LineCounter;
use crate::text::note;

/// Whether a text starts with a tag, and has one that a corpus would have.
pub fn is_xml(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let tags = ["<?xml", "<!DOCTYPE", "<corpus", "<lexelt", "<instance", "<contextfile", "<text"];
    start.trim_start().starts_with('<') && tags.iter().any(|tag| start.contains(tag))
}

pub fn read(text: &str, place: &Place) -> Result<Contents> {
    if all_words::is_all_words(text) {
        return all_words::read(text, place);
    }
    let mut parser = Parser::default();
    let mut lines = LineCounter::new(text);
    let (mut base, mut reader) = (0, lenient_reader(text));
    loop {
        let offset = base + reader.buffer_position() as usize;
        if parser.in_context && starts_with_stray_bracket(&text.as_bytes()[offset..]) {
            // No XML parser accepts `a < b`, so a new one starts after it.
            parser.push_text("<");
            base = offset + 1;
            reader = lenient_reader(&text[base..]);
            continue;
        }
        let mut here = || place.at(lines.line_at(offset));
        match reader.read_event() {
            Ok(Event::Eof) => break,
            Ok(event) => {
                parser.anchor_head(&event, offset);
                parser.take(event, &mut here)?
            }
            Err(_) if parser.draft.is_some() && !text[offset..].contains("</instance") => break,
            Err(error) => bail!("{}: {error}; repair the XML there", here()),
        }
        if parser.text_read > text.len() {
            check_size(parser.text_read as u64, 0)
                .with_context(|| format!("{}: too many entities", here()))?;
        }
    }
    if let Some(draft) = parser.draft {
        bail!(
            "{}: the file ends inside this instance; it may have been cut short, so fetch it again",
            draft.describe()
        );
    }
    let title =
        format!("Instances in {} with several heads, of which the first is used", place.file);
    parser.contents.notes.extend(note(&title, parser.several_heads.iter().map(String::as_str)));
    Ok(parser.contents)
}

pub fn lenient_reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    reader
}

fn starts_with_stray_bracket(rest: &[u8]) -> bool {
    match rest {
        [b'<', b'!', b'-' | b'[', ..] => false,
        [b'<', first, tail @ ..] if first.is_ascii_alphabetic() || *first == b'/' => {
            memchr::memchr2(b'<', b'>', tail).is_some_and(|at| tail[at] == b'<')
        }
        [b'<', ..] => true,
        _ => false,
    }
}

#[derive(Default)]
struct Parser {
    contents: Contents,
    entities: Entities,
    lexelt: Option<String>,
    /// The instance that is open.
    draft: Option<Draft>,
    in_context: bool,
    /// The open `<head>`, `<sat>` or `<wf>`.
    span: Option<Span>,
    heads: usize,
    several_heads: Vec<String>,
    text_read: usize,
}

impl Parser {
    fn take(&mut self, event: Event, here: &mut impl FnMut() -> Place) -> Result<()> {
        match event {
            Event::Start(tag) => self.open(&tag, here).with_context(here)?,
            Event::End(tag) => self.close(tag.name().as_ref())?,
            Event::Text(text) => self.push_text(&text),
            Event::CData(text) => self.push_text(&text),
            Event::GeneralRef(name) if self.in_context => {
                let text = self.entities.resolve(&name).into_owned();
                self.push_text(&text);
            }
            Event::DocType(text) => self.entities.declare(&text).with_context(here)?,
            _ => {}
        }
        Ok(())
    }

    /// Remembers where in the file the head's text starts.
    fn anchor_head(&mut self, event: &Event, offset: usize) {
        if self.in_head()
            && let (Event::Text(text), Some(draft)) = (event, &mut self.draft)
            && let (Anchor::Text, Some(at)) =
                (draft.anchor, text.find(|c: char| !c.is_whitespace()))
        {
            draft.anchor = Anchor::File(offset + at);
        }
    }

    fn push_text(&mut self, text: &str) {
        if let (Some(draft), true) = (&mut self.draft, self.in_context) {
            push_without_markup(text, &mut draft.text);
            self.text_read += text.len();
        }
    }

    fn open(&mut self, tag: &BytesStart, here: &mut impl FnMut() -> Place) -> Result<()> {
        ensure!(
            !tag.contains('<'),
            "a quotation mark in this tag is never closed; repair the XML there"
        );
        let (name, in_head) = (tag.name(), self.in_head());
        match (name.as_ref(), &mut self.draft) {
            ("corpus", _) => self.contents.language = attribute(tag, "lang"),
            ("lexelt", None) => self.lexelt = attribute(tag, "item"),
            ("instance", None) if self.lexelt.is_some() => {
                let mut draft = Draft { place: here(), ..Draft::default() };
                draft.instance.id =
                    attribute(tag, "id").context("this instance has no id; give it one")?;
                draft.instance.lexelt = self.lexelt.clone().unwrap_or_default();
                self.draft = Some(draft);
                self.heads = 0;
            }
            ("instance", None) if attribute(tag, "lemma").is_none() => {
                bail!("this instance belongs to no word; put it inside <lexelt item=\"WORD\">")
            }
            ("instance" | "head" | "wf", None) if self.lexelt.is_none() => {
                bail!("this word is in no <sentence> and no <lexelt>; {FORMATS}")
            }
            ("instance" | "lexelt", Some(draft)) => {
                bail!("instance {:?} is still open; end it with </instance>", draft.instance.id)
            }
            ("answer", Some(draft)) => {
                let senses = &mut draft.instance.senses;
                senses.extend(attribute(tag, "senseid").filter(|sense| !senses.contains(sense)));
            }
            ("context", Some(_)) => self.in_context = true,
            ("context", None) if self.lexelt.is_some() => {
                bail!("this context is in no instance; put it inside <instance id=\"ID\">")
            }
            ("head", Some(_)) if self.in_context => {
                self.heads += 1;
                if self.heads == 1 {
                    self.open_span(Role::Head);
                } else if !in_head {
                    self.push_text(" ");
                }
            }
            ("sat", Some(_)) if !in_head => self.open_span(Role::Satellite),
            ("wf", Some(_)) => {
                if self.span.as_ref().is_none_or(|span| span.role == Role::Context) {
                    self.open_span(Role::Context);
                }
                if let Some(span) = &mut self.span {
                    span.tag = span.tag.take().or_else(|| attribute(tag, "pos").map(Into::into));
                }
            }
            // Unknown elements such as <s> and <p> part words, and say nothing more.
            _ => self.push_text(" "),
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<()> {
        let role = self.span.as_ref().map(|span| span.role);
        match (name, role) {
            ("head", Some(Role::Head))
            | ("sat", Some(Role::Satellite))
            | ("wf", Some(Role::Context)) => self.close_span(),
            ("wf", _) => {}
            ("context" | "instance", _) => {
                if let (Some(draft), Some(Role::Head)) = (&self.draft, role) {
                    bail!(
                        "{}: its <head> is never closed; put </head> after the target",
                        draft.describe()
                    );
                }
                self.close_span();
                self.in_context = false;
                if name == "instance" {
                    self.finish_instance();
                }
            }
            _ => self.push_text(" "),
        }
        Ok(())
    }

    fn in_head(&self) -> bool {
        self.span.as_ref().is_some_and(|span| span.role == Role::Head)
    }

    fn open_span(&mut self, role: Role) {
        self.close_span();
        let start = self.draft.as_ref().map_or(0, |draft| draft.text.len());
        self.span = Some(Span { range: start..start, role, tag: None });
    }

    fn close_span(&mut self) {
        if let (Some(mut span), Some(draft)) = (self.span.take(), &mut self.draft) {
            span.range.end = draft.text.len();
            draft.spans.push(span);
        }
    }

    fn finish_instance(&mut self) {
        let Some(mut draft) = self.draft.take() else { return };
        if self.heads == 0 {
            let fault = "it has no target; mark one in its context as <head>word</head>";
            draft.reject(Fault::unclear(fault));
        }
        if self.heads > 1 {
            self.several_heads.push(draft.instance.id.clone());
        }
        self.contents.drafts.push(draft);
    }
}

/// An attribute's value, unless it is blank. As in HTML, it needs no quotes and may hold a bare `&`.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let found = attributes.with_checks(false).flatten().find(|found| found.key.as_ref() == name)?;
    let value = html_escape::decode_html_entities(&found.value);
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}
