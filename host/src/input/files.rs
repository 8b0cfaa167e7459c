//! Turns files into text, whether they are gzipped, in a legacy encoding or workbooks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use flate2::bufread::MultiGzDecoder;
use walkdir::{DirEntry, WalkDir};

use super::size::{ALWAYS_UNPACKED, MB};
pub use super::size::{MAX_FILE, check_size};
use super::{encoding, workbook};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads a text file in any common encoding, gzipped or not, or a workbook's one sheet.
pub fn read_text(path: &Path) -> Result<String> {
    Decoder::default().read(path)
}

/// Reads text in the encoding that the user named, or else remembers what it guessed.
#[derive(Default)]
pub struct Decoder {
    named: Option<&'static Encoding>,
    /// The files that were guessed to be in each encoding.
    guesses: Mutex<BTreeMap<&'static str, BTreeSet<String>>>,
}

impl Decoder {
    pub fn new(encoding: Option<&str>) -> Result<Self> {
        Ok(Self { named: encoding.map(encoding::named).transpose()?, ..Self::default() })
    }

    /// Reads a text file, gzipped or not. A workbook's text is its one sheet, as TSV.
    pub fn read(&self, path: &Path) -> Result<String> {
        let mut texts = self.texts(&read_bytes(path)?, &path.display().to_string())?;
        if let [(first, _), (second, _), ..] = &texts[..] {
            bail!("either {first} or {second} may be meant; hide or delete all sheets but one");
        }
        Ok(texts.pop().unwrap_or_default().1)
    }

    /// Each sheet of a workbook, or the text of any other file, after its name for messages.
    pub fn texts(&self, bytes: &[u8], file: &str) -> Result<Vec<(String, String)>> {
        if !workbook::is_workbook(bytes) {
            return Ok(vec![(file.to_owned(), self.decode(bytes, file)?)]);
        }
        let mut sheets = workbook::sheets(bytes).with_context(|| format!("cannot read {file}"))?;
        if sheets.len() < 2 {
            return Ok(vec![(file.to_owned(), sheets.pop().unwrap_or_default().1)]);
        }
        let named = |(sheet, text)| (format!("{file}, sheet {sheet:?}"), text);
        Ok(sheets.into_iter().map(named).collect())
    }

    /// `file` names the bytes in errors and notes.
    pub fn decode(&self, bytes: &[u8], file: &str) -> Result<String> {
        let (text, guess) =
            encoding::decode(bytes, self.named.or_else(|| encoding::declared(bytes)))
                .with_context(|| format!("cannot read {file}"))?;
        if let Some(guess) = guess {
            self.guesses().entry(guess.name()).or_default().insert(file.to_owned());
        }
        Ok(text)
    }

    /// A sentence for each encoding that was guessed.
    pub fn notes(&self) -> Vec<String> {
        let note = |(encoding, files): (_, &BTreeSet<String>)| {
            let first = files.first().map_or("", String::as_str);
            let subject = match files.len() {
                1 => format!("{first} is"),
                count => format!("{count} files, such as {first}, are"),
            };
            format!(
                "{subject} not UTF-8, and {encoding} is a guess; if accents look wrong, \
                 save as UTF-8, or name the encoding (`encoding` under `data`, or `predict --encoding`)."
            )
        };
        self.guesses().iter().map(note).collect()
    }

    fn guesses(&self) -> MutexGuard<'_, BTreeMap<&'static str, BTreeSet<String>>> {
        self.guesses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The files at or under `path`, in order of name and apart from hidden ones.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        let entry = entry.with_context(|| cannot_read(path))?;
        files.extend((!entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    Ok(files)
}

/// While a document is open, Microsoft Office keeps a hidden `~$NAME` beside it.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

/// Reads a file, and unpacks it if it is gzipped.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        check_size(size, size)?;
        read_rest(file, Vec::with_capacity(size as usize))
    };
    read().with_context(|| cannot_read(path))
}

/// The same for a stream, of which these `bytes` have been read.
pub fn read_rest(stream: impl Read, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    // A pipe has no size until it has been read.
    stream.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, bytes.len() as u64)?;
    if bytes.starts_with(&GZIP_MAGIC) { gunzip(&bytes) } else { Ok(bytes) }
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut bytes = Vec::with_capacity((packed.len() * 4).min(ALWAYS_UNPACKED as usize));
    loop {
        let added = (&mut decoder).take(8 * MB).read_to_end(&mut bytes);
        if added.context("the gzip data is damaged or cut short; fetch the file again")? == 0 {
            return Ok(bytes);
        }
        let consumed = packed.len() - decoder.get_ref().len();
        check_size(bytes.len() as u64, consumed as u64)?;
    }
}
