//! Turns files into text: gzip, encodings and the limits on size.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use flate2::bufread::MultiGzDecoder;

use super::encoding;

const MB: u64 = 1 << 20;
pub const MAX_FILE: u64 = 1024 * MB;
/// Text shrinks to a tenth of its size at best, and a bomb to a thousandth.
const MAX_RATIO: u64 = 200;
/// Up to this size, a file may be as repetitive as it likes.
const ALWAYS_UNPACKED: u64 = 32 * MB;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads a text file in any common encoding, gzipped or not.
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

    /// Reads a text file, gzipped or not.
    pub fn read(&self, path: &Path) -> Result<String> {
        self.decode(&read_bytes(path)?, &path.display().to_string())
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

/// Reads a file, and unpacks it if it is gzipped.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        check_size(size, size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe has no size until it has been read.
        let size = file.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64;
        check_size(size, size)?;
        if bytes.starts_with(&GZIP_MAGIC) { gunzip(&bytes) } else { Ok(bytes) }
    };
    read().with_context(|| cannot_read(path))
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

/// Refuses data that is too large, or that grows too much when it is unpacked.
pub fn check_size(unpacked: u64, packed: u64) -> Result<()> {
    ensure!(
        unpacked <= MAX_FILE,
        "it holds more than the limit of {} MB; use a part of it",
        MAX_FILE / MB
    );
    ensure!(
        unpacked <= ALWAYS_UNPACKED.max(packed.saturating_mul(MAX_RATIO)),
        "it unpacks to more than the limit of {MAX_RATIO} times its size; \
         if it really is text, unpack it first"
    );
    Ok(())
}
