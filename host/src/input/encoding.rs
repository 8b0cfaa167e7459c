//! Turns bytes into text.

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use quick_xml::events::Event;
use rustc_hash::FxHashSet;

use super::lines::LineCounter;

/// How documents start that are partly ASCII, and so would pass for text.
const DOCUMENTS: [&str; 3] = ["%PDF-", "%!PS", "{\\rtf"];
/// Fewer different accented letters than this are too little evidence against Windows-1252.
const FEW_ACCENTS: usize = 3;

/// The encoding with a label such as `windows-1250` or `latin2`.
pub fn named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).with_context(|| {
        format!("{label:?} is not a known encoding; give a name such as `windows-1250`")
    })
}

/// The legacy encoding that an XML file declares. Many declare UTF-8 out of habit, and are not.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.starts_with(b"<?xml").then(|| &bytes[..bytes.len().min(200)])?;
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(start).read_event() else {
        return None;
    };
    let encoding = named(&declaration.encoding()?.ok()?).ok()?;
    (encoding != UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
}

/// The text, and its encoding if that was a guess. A byte order mark or valid UTF-8 counts for
/// more than `named`, so that one name serves files of which only some are in that encoding.
pub fn decode(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Result<(String, Option<&'static Encoding>)> {
    let known = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or(named.filter(|named| !named.is_ascii_compatible()))
        .or_else(|| (Encoding::utf8_valid_up_to(bytes) == bytes.len()).then_some(UTF_8));
    let (text, encoding, malformed) = known.or(named).unwrap_or_else(|| guess(bytes)).decode(bytes);
    ensure!(
        !is_binary(&text),
        "it is not plain text, or is UTF-16 with no byte order mark; save it as UTF-8 text"
    );
    if known.is_none() && is_partly_utf8(bytes, encoding) {
        let text = String::from_utf8_lossy(bytes);
        bail!(
            "line {} is not UTF-8, though line {} is; retype the accents and quotation marks of \
             the odd one, or save all parts of the file in one encoding",
            first_line_with(&text, |c| c == char::REPLACEMENT_CHARACTER),
            first_line_with(&text, |c| !c.is_ascii() && c != char::REPLACEMENT_CHARACTER)
        );
    }
    ensure!(
        !malformed,
        "line {} is not {}; save the file as UTF-8, or name its `encoding`",
        first_line_with(&text, |c| c == char::REPLACEMENT_CHARACTER),
        encoding.name()
    );
    Ok((text.into_owned(), known.or(named).is_none().then_some(encoding)))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII tells it nothing, so it sees a sample of the other lines.
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(1 << 15).collect();
    detector.feed(&sample, false);
    // Quotation marks and dashes are below 0x98, and signs such as £ stand before no letter.
    let in_word =
        |pair: &&[u8]| pair[0] > 0x97 && (pair[1].is_ascii_alphabetic() || pair[1] > 0x7f);
    let accents: FxHashSet<u8> = sample.windows(2).filter(in_word).map(|pair| pair[0]).collect();
    // A western domain rules out the other Latin encodings, whatever the evidence for them.
    let domain = (accents.len() < FEW_ACCENTS).then_some(b"uk".as_slice());
    detector.guess(domain, Utf8Detection::Deny)
}

/// Text has a stray control character at most. One byte in ten of packed data or numbers is one.
fn is_binary(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(1 << 13)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26)).count();
    controls > 3 + start.len() / 50
        || text.contains("\0\0")
        || DOCUMENTS.iter().any(|document| text.starts_with(document))
}

/// Other encodings make a valid UTF-8 character only by chance, and no western word has `Ã©` in it.
fn is_partly_utf8(bytes: &[u8], encoding: &Encoding) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        invalid += usize::from(!chunk.invalid().is_empty());
        if !chunk.valid().is_ascii() {
            if encoding == WINDOWS_1252
                && chunk.valid().contains(|c| matches!(c, 'à'..='ÿ' | '–'..='…'))
            {
                return true;
            }
            valid += chunk.valid().matches(|c: char| !c.is_ascii()).count();
        }
    }
    valid > invalid
}

fn first_line_with(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    LineCounter::new(text).line_at(text.find(wanted).unwrap_or(0))
}
