//! Hands each file of the input to the search that suits its format.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use indexmap::IndexSet;

use super::finder::Finder;
use super::input::{self, Input};
use super::instances;
use super::location::{Batch, Location, OwnCells};
use super::options::Options;
use super::passages::{self, Cutter, Passage};
use crate::datasets::formats::recognise::{Parsed, check_header};
use crate::datasets::formats::records::{Record, Records};
use crate::datasets::formats::{Contents, rows};
use crate::input::Decoder;
use crate::input::files::{cannot_read, files_under};
use crate::text::Language;
use crate::text::paragraphs::{has_broken_sentences, is_hard_wrapped};

/// Contexts that are searched at once. It bounds the memory and the wait for an answer.
const BATCH: usize = 4096;
/// Fewer are, if they have this many bytes.
const BATCH_BYTES: usize = 1 << 19;
/// The targets of the first batch, whose answers should come at once. Each later one has four times as many.
const FIRST_TARGETS: usize = 16;

/// What holds for all the input's targets.
#[derive(Clone, Default)]
pub struct Header {
    /// Whether locations name their file.
    pub has_files: bool,
    /// The headings of its tables, each with the number of equal ones before it.
    pub columns: IndexSet<(String, usize)>,
}

/// Is given each batch in turn.
pub type Visit<'a> = &'a mut dyn FnMut(&Header, Batch) -> Result<()>;

pub struct Reader {
    options: Options,
    decoder: Decoder,
    language: Language,
    finder: Finder,
    header: Header,
    /// The file or sheet that is being read.
    file: Arc<str>,
    notes: IndexSet<String>,
    is_wrapped: bool,
    /// The targets of the next batch, and the most that one has.
    targets: [usize; 2],
}

impl Reader {
    pub fn new(
        options: Options,
        language: Language,
        finder: Finder,
        most_targets: usize,
    ) -> Result<Self> {
        options.columns_under(&[])?;
        let decoder = Decoder::new(options.encoding.as_deref())?;
        let (header, file, notes) = Default::default();
        let targets = [FIRST_TARGETS, most_targets];
        Ok(Self {
            options,
            decoder,
            language,
            finder,
            header,
            file,
            notes,
            is_wrapped: false,
            targets,
        })
    }

    /// Reads a file, a folder or, as `-`, standard input. Plain text is handed on as it arrives.
    pub fn read(&mut self, path: &Path, visit: Visit) -> Result<()> {
        let is_folder = path != "-" && path.is_dir();
        let mut files = if is_folder { files_under(path)? } else { vec![path.to_owned()] };
        // The output may be going to a new file in the folder.
        files.retain(|file| file == "-" || !is_empty_file(file));
        ensure!(!files.is_empty(), "{} is empty", path.display());
        self.header.has_files = is_folder;
        if is_folder {
            for file in &files {
                self.survey(&input::open(file, &self.options, &self.decoder)?.0)?;
            }
        }
        files.iter().try_for_each(|file| self.read_file(file, visit))?;
        // Even input with no target has a header.
        visit(&self.header, Batch::default())
    }

    /// The same as [`read`](Self::read), while a thread finds the next batch. It gives the notes.
    pub fn read_ahead(mut self, path: &Path, visit: Visit) -> Result<Vec<String>> {
        let ((sender, batches), path) = (mpsc::sync_channel(1), path.to_owned());
        let reading = thread::Builder::new().spawn(move || {
            self.read(&path, &mut |header, batch| Ok(sender.send((header.clone(), batch))?))?;
            Ok(self.notes())
        })?;
        // After an error the thread is not waited for, since it may be waiting for a keyboard.
        batches.into_iter().try_for_each(|(header, batch)| visit(&header, batch))?;
        reading.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
    }

    /// Sentences about what was guessed or passed over.
    pub fn notes(&self) -> Vec<String> {
        [self.decoder.notes(), self.notes.iter().cloned().collect(), self.finder.notes()].concat()
    }

    /// Adds a file's columns to the header, which has to be whole before the first batch.
    fn survey(&mut self, input: &Input) -> Result<()> {
        let Input::Formatted(tables) = input else { return Ok(()) };
        for (place, text, format) in tables {
            if let Parsed::Table(records) = format.clone().parse(text, place)? {
                self.add_columns(&records);
            }
        }
        Ok(())
    }

    /// The place in the header of each of a table's columns, apart from wholly blank ones.
    fn add_columns(&mut self, Records { header, rows, .. }: &Records) -> Vec<(usize, usize)> {
        let is_blank = |at, row: &Record| {
            row.cell(at).is_none_or(|cell| cell.text().is_ok_and(|text| text.is_empty()))
        };
        let filled = (0..header.len())
            .filter(|&at| !header[at].is_empty() || !rows.iter().all(|row| is_blank(at, row)));
        let add = |at: usize| {
            let before = header[..at].iter().filter(|other| **other == header[at]).count();
            (at, self.header.columns.insert_full((header[at].clone(), before)).0)
        };
        filled.map(add).collect()
    }

    fn read_file(&mut self, path: &Path, visit: Visit) -> Result<()> {
        let mut cutter = Cutter::new(self.options.context.unwrap_or_default());
        let (input, notes) = input::open(path, &self.options, &self.decoder)?;
        self.notes.extend(notes);
        self.file = input::name_of(path).into();
        if matches!(&input, Input::Formatted(sheets) if sheets.len() > 1) {
            self.header.has_files = true;
            self.survey(&input)?;
        }
        match input {
            Input::Stream(mut stream, mut bytes) => {
                while !bytes.is_empty() {
                    self.read_lines(&self.decoder.decode(&bytes, &self.file)?, &mut cutter, visit)?;
                    bytes = stream.next_lines().with_context(|| cannot_read(path))?;
                }
            }
            Input::Text(text) => self.read_lines(&text, &mut cutter, visit)?,
            Input::Formatted(tables) => {
                for (place, text, format) in tables {
                    self.file = place.file.clone();
                    match format.parse(&text, &place)? {
                        Parsed::Table(records) => self.read_table(&records, visit)?,
                        Parsed::Xml(contents) => self.read_xml(contents, &text, visit)?,
                    }
                }
            }
        }
        self.search(cutter.finish(), visit)
    }

    fn read_lines(&mut self, block: &str, cutter: &mut Cutter, visit: Visit) -> Result<()> {
        let is_open = self.options.context.is_none();
        if matches!(self.finder, Finder::ContentWords { .. }) && !self.options.is_plain {
            // Parts of speech cannot be told from the pieces of a sentence.
            if is_open && (is_hard_wrapped(block) || has_broken_sentences(block)) {
                cutter.join_lines();
                self.notes.insert(format!(
                    "{} looks hard-wrapped, so its paragraphs are the contexts; `--context line` keeps the lines apart.",
                    self.file
                ));
            }
        } else if is_open && !self.is_wrapped && is_hard_wrapped(block) {
            self.is_wrapped = true;
            self.notes.insert(format!(
                "{} looks hard-wrapped, and each line is a context; `--context paragraph` joins the lines.",
                self.file
            ));
        }
        self.search(cutter.cut(block), visit)
    }

    fn search(&mut self, passages: impl IntoIterator<Item = Passage>, visit: Visit) -> Result<()> {
        let (mut passages, mut batch, mut bytes) = (passages.into_iter().peekable(), Vec::new(), 0);
        while let Some(passage) = passages.next() {
            bytes += passage.text.len();
            batch.push(passage);
            if batch.len() == BATCH || bytes >= BATCH_BYTES || passages.peek().is_none() {
                let found = passages::find(&std::mem::take(&mut batch), &mut self.finder);
                bytes = 0;
                self.hand_on(found, visit)?;
            }
        }
        Ok(())
    }

    fn read_table(&mut self, records: &Records, visit: Visit) -> Result<()> {
        let columns = self.options.columns_under(&records.header)?;
        check_header(records, &columns)?;
        let places = self.add_columns(records);
        let cells = |row: &Record| -> OwnCells {
            places.iter().filter_map(|&(own, at)| Some((at, row.cell(own)?.to_json()))).collect()
        };
        let at = columns.find(&records.header).with_context(|| records.place.clone())?;
        if columns.has_targets(&records.header) {
            let row =
                |row: &Record| Location { line: row.number, cells: cells(row), ..<_>::default() };
            let rows = records.rows.iter().map(row).collect();
            return self.read_instances(rows::read(records, &columns)?, rows, None, visit);
        }
        let kind = if matches!(self.finder, Finder::Forms(_)) { "trained" } else { "content" };
        self.notes
            .insert(format!("With no column `word`, every {kind} word in the text is tagged."));
        let column = *at.get("tokens").or(at.get("text")).context("the table has no text")?;
        records.rows.chunks(BATCH).try_for_each(|rows| {
            let passage = |row: &Record| {
                let text = row.cell(column).map(|cell| cell.text()).transpose();
                let text = text.with_context(|| row.place.clone())?.unwrap_or_default();
                Ok(Passage { line: row.number, text: text.into(), cells: Some(cells(row)) })
            };
            self.search(rows.iter().map(passage).collect::<Result<Vec<_>>>()?, visit)
        })
    }

    fn read_xml(&mut self, contents: Contents, text: &str, visit: Visit) -> Result<()> {
        let lines = contents.drafts.iter().map(|draft| draft.place.line);
        let rows = lines.map(|line| Location { line, ..Location::default() }).collect();
        self.read_instances(contents, rows, Some(text), visit)
    }

    fn read_instances(
        &mut self,
        contents: Contents,
        rows: Vec<Location>,
        xml: Option<&str>,
        visit: Visit,
    ) -> Result<()> {
        let (instances, locations, notes) =
            instances::locate(contents, rows, xml, &self.language, self.options.unclear)?;
        self.notes.extend(notes);
        self.hand_on(
            Batch { instances: self.finder.complete(instances), locations, lines: 0..0 },
            visit,
        )
    }

    fn hand_on(&mut self, mut batch: Batch, visit: Visit) -> Result<()> {
        let file: Option<Arc<str>> = self.header.has_files.then(|| self.file.clone());
        batch.locations.iter_mut().for_each(|location| location.file.clone_from(&file));
        let [next, most] = &mut self.targets;
        let size = || {
            let size = *next;
            *next = (4 * size).min(*most);
            size
        };
        batch.divide(self.options.is_plain, size).try_for_each(|part| visit(&self.header, part))
    }
}

fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0)
}
