//! SENSEVAL keys, and how their names are matched with those of corpora and answer files.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::draft::Place;
use super::faults::Unclear;
use super::formats::columns::{Columns, Headings};
use super::formats::recognise;
use crate::input::files::Decoder;
use crate::input::lines::numbered_lines;
use crate::text::citation_form;
use crate::text::instances::Instance;
use crate::text::words::normalise;

/// The right senses of some instances.
#[derive(Default)]
pub struct Key {
    entries: Vec<Entry>,
    /// Entries under their citation form and id. `bank.n` and `bank.v` may share both.
    index: FxHashMap<String, Vec<usize>>,
    /// The first entry with each id.
    by_id: FxHashMap<String, usize>,
}

pub struct Entry {
    pub lexelt: String,
    pub id: String,
    pub senses: Vec<String>,
}

impl Key {
    /// Reads lines of `word id sense...` or `id sense...`, or the labels of a file of instances.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, &Decoder::default())
    }

    pub fn read_with(path: &Path, decoder: &Decoder) -> Result<Self> {
        let (text, file) = (decoder.read(path)?, path.display().to_string());
        let columns = Columns::new(&Headings::new())?;
        let key = match recognise::instances(&text, &Place::of(&file), &columns)? {
            Some(contents) => {
                let drafts = contents.finish().drafts;
                // A key needs no targets.
                let faults = drafts.iter().filter_map(|d| Some(d.fault.clone()?.at(&d.describe())));
                Unclear::Skip.check(&Vec::from_iter(faults))?;
                let instances = drafts.iter().map(|draft| &draft.instance);
                Self::from_instances(instances.filter(|item| !item.lexelt.is_empty()))
            }
            None => Self::parse(&text, &file)?,
        };
        ensure!(
            !key.entries.is_empty(),
            "{file} holds no labels; a key has lines of `word id sense`"
        );
        Ok(key)
    }

    /// Parses the text of a key. `file` names it in errors.
    pub fn parse(text: &str, file: &str) -> Result<Self> {
        let mut key = Self::default();
        let lacks_words = lacks_words(text);
        for (number, line) in numbered_lines(text) {
            let fields = fields(line);
            let (lexelt, id, senses) = match fields.as_slice() {
                [] => continue,
                [id, senses @ ..] if lacks_words => ("", *id, senses),
                [_, id, sense]
                    if id.eq_ignore_ascii_case("id") && sense.eq_ignore_ascii_case("sense") =>
                {
                    continue;
                }
                [lexelt, id, senses @ ..] => (*lexelt, *id, senses),
                _ => bail!(
                    "{file}, line {number}: expected `word id sense`, with spaces between them"
                ),
            };
            let senses = Vec::from_iter(senses.iter().map(|&sense| sense.to_owned()));
            if let Some(earlier) = key.by_name(lexelt, id).map(|at| &key.entries[at]) {
                ensure!(
                    earlier.senses == senses,
                    "{file}, line {number}: the id {id:?} occurs twice; put all its senses on one line"
                );
            } else {
                key.insert(lexelt, id, senses);
            }
        }
        Ok(key)
    }

    /// The key that the labelled ones among `instances` make.
    pub fn from_instances<'a>(instances: impl IntoIterator<Item = &'a Instance>) -> Self {
        let mut key = Self::default();
        for instance in instances {
            key.insert(&instance.lexelt, &instance.id, instance.senses.clone());
        }
        key
    }

    fn insert(&mut self, lexelt: &str, id: &str, senses: Vec<String>) {
        if !senses.is_empty() {
            self.index.entry(index_name(lexelt, id)).or_default().push(self.entries.len());
            self.by_id.entry(id.to_owned()).or_insert(self.entries.len());
            self.entries.push(Entry { lexelt: lexelt.to_owned(), id: id.to_owned(), senses });
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Where an instance's entry is. Its `lexelt` is empty if it is not known.
    pub fn position(&self, lexelt: &str, id: &str) -> Option<usize> {
        // SENSEVAL-2's keys say `colorless` where its corpus says `colourless.a`.
        let is_enough = |&at: &usize| {
            lexelt.is_empty() || id.starts_with(citation_form(&self.entries[at].lexelt))
        };
        self.by_name(lexelt, id).or_else(|| self.by_id.get(id).copied().filter(is_enough))
    }

    /// `art` matches `art.n`, but `art.v` does not.
    fn by_name(&self, lexelt: &str, id: &str) -> Option<usize> {
        let candidates = self.index.get(&index_name(lexelt, id))?.iter().copied();
        let wanted = suffix(lexelt);
        let suffixes = candidates.map(|at| (at, suffix(&self.entries[at].lexelt)));
        let fitting =
            suffixes.filter(|(_, found)| *found == wanted || found.is_empty() || wanted.is_empty());
        fitting.min_by_key(|(_, found)| *found != wanted).map(|(at, _)| at)
    }

    /// Says why nothing matched, with an instance from each side.
    pub fn mismatch(&self, other: &str, lexelt: &str, id: &str) -> String {
        let own = self.entries.first().map(|entry| format!("{} {}", entry.lexelt, entry.id));
        format!(
            "the key matches no instance: it has {:?}, and {other} has {:?}; \
             give the key that belongs to this data",
            own.unwrap_or_default(),
            format!("{lexelt} {id}")
        )
    }
}

/// Whether the lines of a key are `id sense...`, as those of all-words corpora are.
fn lacks_words(text: &str) -> bool {
    let lines = numbered_lines(text).map(|(_, line)| fields(line)).filter(|line| line.len() > 1);
    let lines = Vec::from_iter(lines.take(1000));
    let is_short = |line: &&Vec<&str>| line.len() == 2 || is_sense_key(line[1]);
    2 * lines.iter().filter(is_short).count() > lines.len()
}

/// Whether a name has the form of WordNet's `bank%1:14:00::`.
pub fn is_sense_key(name: &str) -> bool {
    name.rsplit_once('%').is_some_and(|(_, code)| code.matches(':').count() == 4 && code.len() > 8)
}

/// The part of speech in a lexelt's name, which may be empty.
fn suffix(lexelt: &str) -> &str {
    lexelt[citation_form(lexelt).len()..].trim_start_matches(['.', '-'])
}

fn index_name(lexelt: &str, id: &str) -> String {
    let name = [&*name_field(citation_form(lexelt)), " ", &name_field(id)].concat();
    if name.is_ascii() { name } else { normalise(&name).into_owned() }
}

/// The fields of a line of a key or an answer file, without its `!! comment`.
pub fn fields(line: &str) -> Vec<&str> {
    line.split_whitespace().take_while(|field| !field.starts_with("!!")).collect()
}

fn with_underscores(text: &str, unwanted: impl Fn(char) -> bool + Copy) -> Cow<'_, str> {
    let text = if text.contains(unwanted) {
        Cow::Owned(text.replace(unwanted, "_"))
    } else {
        Cow::Borrowed(text)
    };
    match text.strip_prefix("!!") {
        Some(comment) => Cow::Owned(format!("_!{comment}")),
        None => text,
    }
}

fn name_field(name: &str) -> Cow<'_, str> {
    with_underscores(name, char::is_whitespace)
}

/// A sense as an answer file holds it, where a space would end it and a `/` start a weight.
pub fn answer_field(sense: &str) -> Cow<'_, str> {
    with_underscores(sense, |c| c.is_whitespace() || c == '/')
}

/// One line of an answer file, without the line end.
pub fn answer_line(lexelt: &str, id: &str, sense: &str) -> String {
    [name_field(lexelt), name_field(id), answer_field(sense)].join(" ")
}
