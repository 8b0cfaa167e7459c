//! Turns a corpus's files into one stream of tokens.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::slots::{self, SlotCounts};
use super::source::Source;
use crate::input::files::{files_under, read_bytes};
use crate::input::{Decoder, numbered_lines};
use crate::text::paragraphs::{Unit, is_hard_wrapped};
use crate::text::{ID_MASK, Language, Tokeniser, is_tokenised};

/// Stands before and after each line. It is no id of the tokeniser's.
pub const LINE_END: u32 = u32::MAX;
/// Every worker holds the corpus twice over, at four bytes a token.
const MAX_TOKENS: usize = 250_000_000;

#[derive(Default)]
pub struct Reader {
    pub tokens: Vec<u32>,
    pub notes: Vec<String>,
    pub tokeniser: Tokeniser,
    tokenised: bool,
    /// The language in whose lower case the text is put, if it is.
    lowercase: Option<Language>,
    pub slots: SlotCounts,
}

impl Reader {
    pub fn read(source: &Source, decoder: &Decoder) -> Result<Self> {
        let paths = source.corpus.iter().map(|path| files_under(path));
        let paths = BTreeSet::from_iter(paths.collect::<Result<Vec<_>>>()?.concat());
        let read = |path: &PathBuf| decoder.decode(&read_bytes(path)?, &path.display().to_string());
        let texts: Vec<Result<String>> = paths.par_iter().map(read).collect();
        let mut texts = texts.into_iter().collect::<Result<Vec<_>>>()?;
        let mut slots = SlotCounts::default();
        let mut tokenised_bytes = 0;
        for (path, text) in paths.iter().zip(&mut texts) {
            let joined = slots::read(text, &mut slots)
                .with_context(|| format!("cannot read the slot file {}", path.display()))?;
            let is_slot_file = joined.map(|joined| *text = joined).is_some();
            if is_slot_file || is_tokenised(text) {
                tokenised_bytes += text.len();
            }
        }
        // All files are read alike, or one word would have two spellings.
        let tokenised =
            source.tokenised.unwrap_or(2 * tokenised_bytes >= texts.iter().map(String::len).sum());
        let mut notes = Vec::new();
        let lowercase = match (source.lowercase.unwrap_or(!tokenised), &source.language) {
            (false, _) => None,
            (true, Some(language)) => Some(language.clone()),
            (true, None) => Some(language_for_case(&texts, &mut notes)?),
        };
        if !tokenised && source.tokenised.is_none() {
            let note =
                "the corpus was read as raw prose; `tokenised: true` under `data` keeps its tokens";
            notes.push(note.into());
        }
        let wrapped = paths.iter().zip(&texts).find(|(_, text)| is_hard_wrapped(text));
        if let (Some((path, _)), None) = (wrapped, source.context) {
            notes.push(format!(
                "{} looks hard-wrapped, and each line is a context; `context: paragraph` under `data` joins the lines",
                path.display()
            ));
        }
        let unit = source.context.unwrap_or(Unit::Line);
        let mut reader = Self { notes, tokenised, lowercase, slots, ..Self::default() };
        let mut tokens = vec![LINE_END];
        for text in texts {
            let text =
                reader.lowercase.as_ref().map(|language| language.lower(&text)).unwrap_or(text);
            // The end of a file ends a paragraph too.
            for line in numbered_lines(&text).map(|(_, line)| line).chain([""]) {
                reader.push(line, &mut tokens);
                if unit.ends_at(line) && tokens.last() != Some(&LINE_END) {
                    tokens.push(LINE_END);
                }
                ensure!(
                    tokens.len() <= MAX_TOKENS,
                    "the corpus has more than the limit of {MAX_TOKENS} tokens; use a part of it"
                );
            }
        }
        Ok(Self { tokens, ..reader })
    }

    fn push(&mut self, text: &str, tokens: &mut Vec<u32>) {
        let start = tokens.len();
        if self.tokenised {
            self.tokeniser.push_tokenised(text, tokens);
        } else {
            self.tokeniser.push(text, tokens);
        }
        tokens[start..].iter_mut().for_each(|token| *token &= ID_MASK);
    }

    fn cased(&self, entry: &str) -> String {
        self.lowercase.as_ref().map_or_else(|| entry.to_owned(), |language| language.lower(entry))
    }

    /// The tokens that a list's entry would be in this corpus.
    pub fn pieces(&mut self, entry: &str) -> Vec<u32> {
        let mut pieces = Vec::new();
        self.push(&self.cased(entry), &mut pieces);
        pieces
    }

    /// The id of a list's entry as one word.
    pub fn whole(&mut self, entry: &str) -> u32 {
        // An entry of invisible characters gets a spelling that no token can have.
        self.tokeniser.whole(&self.cased(entry)).unwrap_or_else(|| self.tokeniser.intern(" "))
    }
}

/// Languages differ in their lower case only where they have a dotless i.
fn language_for_case(texts: &[String], notes: &mut Vec<String>) -> Result<Language> {
    let Some(text) = texts.iter().filter(|text| text.contains("ı")).max_by_key(|text| text.len())
    else {
        return Language::parse("none");
    };
    let (language, note) = Language::detect(text);
    notes.push(note);
    Ok(language)
}
