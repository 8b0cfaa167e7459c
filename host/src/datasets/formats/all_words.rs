//! Reads running text whose content words are tagged: the XML of Raganato et al. (2017), and SemCor's.

use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, Event};

use super::contents::Contents;
use super::passages::{Target, Word, drafts};
use super::senseval::{attribute, lenient_reader};
use crate::datasets::draft::Place;
use crate::input::lines::LineCounter;
use crate::text::{PartOfSpeech, universal_tag};

/// Whether some XML has sentences of tagged words, where a lexical sample has lexelts.
pub fn is_all_words(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    !start.contains("<lexelt") && ["<sentence", "<s snum"].iter().any(|tag| start.contains(tag))
}

pub fn read(text: &str, place: &Place) -> Result<Contents> {
    let (mut reader, mut lines) = (lenient_reader(text), LineCounter::new(text));
    let mut parser = Parser::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let mut here = || place.at(lines.line_at(offset));
        match reader.read_event() {
            Ok(Event::Eof) => break,
            Ok(Event::Start(tag)) => {
                let end = reader.buffer_position() as usize;
                parser.open(&tag, end, &mut here).with_context(here)?
            }
            Ok(Event::End(tag)) => parser.close(tag.name().as_ref()).with_context(here)?,
            Ok(Event::Text(text)) => parser.push_text(&text),
            Ok(Event::CData(text)) => parser.push_text(&text),
            Ok(Event::GeneralRef(name)) => {
                parser.push_text(&html_escape::decode_html_entities(&format!("&{};", &*name)))
            }
            Ok(_) => {}
            Err(error) => bail!("{}: {error}; repair the XML there", here()),
        }
    }
    ensure!(
        parser.document.is_none() && parser.sentence.is_empty(),
        "{} ends inside a text; it may have been cut short, so fetch it again",
        place.file
    );
    parser.end_document(&place.file);
    Ok(parser.contents)
}

#[derive(Default)]
struct Parser {
    contents: Contents,
    /// The id of the text that is open.
    document: Option<String>,
    sentences: Vec<Vec<Word>>,
    sentence: Vec<Word>,
    word: Option<Word>,
}

impl Parser {
    /// `offset` is where in the file the element's text starts.
    fn open(
        &mut self,
        tag: &BytesStart,
        offset: usize,
        here: &mut impl FnMut() -> Place,
    ) -> Result<()> {
        let name = tag.name();
        match name.as_ref() {
            "corpus" => self.contents.language = attribute(tag, "lang"),
            "contextfile" => self.contents.language = Some("en".into()),
            "text" | "context" => {
                ensure!(self.document.is_none(), "the text before this one is never closed");
                let id = attribute(tag, "id").or_else(|| attribute(tag, "filename"));
                self.document = Some(id.unwrap_or_else(|| here().to_string()));
            }
            element @ ("wf" | "punc" | "instance") => {
                ensure!(self.word.is_none(), "the word before this one is never closed");
                let written = attribute(tag, "pos").unwrap_or_default();
                let part = if element == "punc" { "." } else { universal_tag(&written) };
                let target = match element {
                    "instance" => Some(instance(tag, &written)?),
                    _ => self.semcor_target(tag),
                };
                let target = target.map(|target| Target { place: here(), offset, ..target });
                self.word = Some(Word { spelling: String::new(), tag: part, target });
            }
            _ => {}
        }
        Ok(())
    }

    /// A name is left out: SemCor gives it a sense of `person`, `group` or `location`, which is not its word.
    fn semcor_target(&self, tag: &BytesStart) -> Option<Target> {
        let (senses, lemma) = (attribute(tag, "lexsn")?, attribute(tag, "lemma")?.to_lowercase());
        let part = match senses.as_bytes()[0] {
            _ if attribute(tag, "pn").is_some_and(|kind| kind == lemma) => return None,
            digit @ b'1'..=b'4' => PartOfSpeech::ALL[usize::from(digit - b'1')],
            _ => PartOfSpeech::Adjective,
        };
        let (sentence, token) = (self.sentences.len() + 1, self.sentence.len() + 1);
        Some(Target {
            id: format!("{}.s{sentence}.t{token}", self.document.as_deref().unwrap_or_default()),
            lexelt: part.lexelt(&lemma),
            senses: senses.split(';').map(|sense| format!("{lemma}%{sense}")).collect(),
            ..Target::default()
        })
    }

    fn push_text(&mut self, text: &str) {
        self.word.iter_mut().for_each(|word| word.spelling.push_str(text));
    }

    fn close(&mut self, name: &str) -> Result<()> {
        match name {
            "wf" | "punc" | "instance" => self.sentence.extend(self.word.take()),
            "sentence" | "s" => self.sentences.push(std::mem::take(&mut self.sentence)),
            "text" | "context" => {
                ensure!(self.word.is_none(), "the last word of this text is never closed");
                let id = self.document.take().unwrap_or_default();
                self.end_document(&id);
            }
            _ => {}
        }
        Ok(())
    }

    fn end_document(&mut self, id: &str) {
        self.sentences.push(std::mem::take(&mut self.sentence));
        self.contents.drafts.extend(drafts(id, std::mem::take(&mut self.sentences)));
    }
}

fn instance(tag: &BytesStart, written: &str) -> Result<Target> {
    let id = attribute(tag, "id").context("this instance has no id; give it one")?;
    let lemma = attribute(tag, "lemma").context("this instance has no lemma; give it one")?;
    let lemma = lemma.to_lowercase().replace(' ', "_");
    let part = PartOfSpeech::parse(written).or(PartOfSpeech::parse(universal_tag(written)));
    let lexelt = part.map_or(lemma.clone(), |part| part.lexelt(&lemma));
    Ok(Target { id, lexelt, ..Target::default() })
}
