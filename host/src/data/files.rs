//! Turns files into text: gzip, encodings and the limits on size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::bufread::MultiGzDecoder;

const MB: u64 = 1 << 20;
pub const MAX_FILE: u64 = 1024 * MB;
/// Text shrinks to a tenth of its size at best, and a bomb to a thousandth.
const MAX_RATIO: u64 = 200;
/// Up to this size, a file may be as repetitive as it likes.
const ALWAYS_UNPACKED: u64 = 32 * MB;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads a text file in any common encoding, gzipped or not.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).with_context(|| cannot_read(path))
}

pub(super) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Reads a file, and unpacks it if it is gzipped.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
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
pub(super) fn check_size(unpacked: u64, packed: u64) -> Result<()> {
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

/// Turns bytes into text, in the encoding that chardetng finds for them.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII tells it nothing, so it sees a sample of the rest.
    let mut sampled = 0;
    let mut rest = bytes;
    while sampled < 1 << 14 && !rest.is_empty() {
        let skip = encoding_rs::Encoding::ascii_valid_up_to(rest).saturating_sub(16);
        let (sample, after) = rest[skip..].split_at((rest.len() - skip).min(64));
        detector.feed(sample, false);
        sampled += sample.len();
        rest = after;
    }
    // A western domain makes Windows-1252 win where a few accents leave the matter open.
    let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, encoding, malformed) = guess.decode(bytes);
    ensure!(
        !text.contains("\0\0") && text.bytes().take(64).filter(|&byte| byte == 0).count() < 4,
        "it is not text, or is UTF-16 with no byte order mark; save it as UTF-8"
    );
    ensure!(
        !malformed,
        "line {} is not {} like the lines before it; save the file as UTF-8",
        line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)),
        encoding.name()
    );
    Ok(text.into_owned())
}

fn line_at(text: &str, offset: usize) -> usize {
    LineCounter::new(text).line_at(offset)
}

/// The lines of a text with their numbers, whichever line ends it has.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Gives line numbers for rising byte offsets, in one pass over the text.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    line_end: u8,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        Self { text: text.as_bytes(), line_end, offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += memchr::memchr_iter(self.line_end, &self.text[self.offset..offset]).count();
        self.offset = offset;
        self.line
    }
}
