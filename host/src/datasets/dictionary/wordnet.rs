//! Reads WordNet's database files, as its manual's pages wndb(5) and senseidx(5) describe them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Dictionary, Relation, Synset};
use crate::datasets::formats::archive::{is_archive, map_members};
use crate::input::Decoder;
use crate::input::files::{files_under, read_bytes};
use crate::text::PartOfSpeech;

/// What each part of speech is called in the files' names.
const PARTS: [&str; 4] = ["noun", "verb", "adj", "adv"];

/// The text of each file, by name.
pub type Files = BTreeMap<String, String>;

/// The database in a folder or a zip, however deep. Any other file is no WordNet.
pub fn files(path: &Path, decoder: &Decoder) -> Result<Option<Files>> {
    let text = |name: &str, bytes: &dyn Fn() -> Result<Vec<u8>>| {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let names = |part| [format!("data.{part}"), format!("index.{part}"), format!("{part}.exc")];
        let is_wanted = PARTS.iter().flat_map(names).any(|wanted| wanted == name);
        is_wanted.then(|| Ok((name.to_owned(), decoder.decode(&bytes()?, name)?))).transpose()
    };
    let found = if path.is_dir() {
        let read = |file: &std::path::PathBuf| text(&file.to_string_lossy(), &|| read_bytes(file));
        files_under(path)?.par_iter().map(read).collect()
    } else {
        let bytes = read_bytes(path)?;
        if !is_archive(&bytes) {
            return Ok(None);
        }
        let file = path.display().to_string();
        map_members(&bytes, &file, |name, bytes| text(name, &|| Ok(bytes.clone())))?
    };
    let mut files = Files::new();
    for (name, text) in found.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        let twice =
            format!("{} holds {name} twice; name the folder of one WordNet", path.display());
        ensure!(files.insert(name, text).is_none(), twice);
    }
    Ok(Some(files))
}

/// Where a synset is, which is how others point to it.
type Address<'a> = (PartOfSpeech, &'a str);

/// A line of a data file.
struct Line<'a> {
    address: Address<'a>,
    is_satellite: bool,
    category: u32,
    /// Each with the number that tells apart its senses in one lexicographer file.
    words: Vec<(&'a str, u32)>,
    pointers: Vec<(&'a str, Address<'a>)>,
    gloss: &'a str,
}

pub fn read(files: &Files, path: &Path) -> Result<Dictionary> {
    ensure!(
        PARTS.iter().any(|part| files.contains_key(&format!("data.{part}"))),
        "{} has none of WordNet's files, such as data.noun; an inventory is a WordNet folder or zip, \
         or a table with the columns word, sense and definition",
        path.display()
    );
    let mut dictionary = Dictionary { is_ranked: true, ..Dictionary::default() };
    let (mut lines, mut ranks) = (Vec::new(), FxHashMap::default());
    for (part, name) in PartOfSpeech::ALL.into_iter().zip(PARTS) {
        let [data, index] = ["data", "index"].map(|kind| format!("{kind}.{name}"));
        ensure!(
            files.contains_key(&data) == files.contains_key(&index),
            "{} needs both {data} and {index}; fetch WordNet again",
            path.display()
        );
        lines.extend(parse(files, &data, path, |line| data_line(line, part))?);
        for (lemma, offsets) in parse(files, &index, path, index_line)? {
            ranks.extend((0..).zip(offsets).map(|(rank, offset)| ((lemma, (part, offset)), rank)));
        }
        for (form, lemmas) in parse(files, &format!("{name}.exc"), path, |it| it.split_once(' '))? {
            let inflection = |lemma: &str| (form.to_owned(), part, lemma.to_owned());
            dictionary.inflections.extend(lemmas.split_whitespace().map(inflection));
        }
    }
    let positions: FxHashMap<Address, usize> =
        lines.iter().enumerate().map(|(at, line)| (line.address, at)).collect();
    let cut_short =
        || format!("{} lacks a synset that it points to; fetch WordNet again", path.display());
    ensure!(ranks.keys().all(|(_, address)| positions.contains_key(address)), cut_short());
    for (at, line) in lines.iter().enumerate() {
        let relative = |&(symbol, address): &(&str, Address)| {
            Some((relation(symbol), *positions.get(&address)? as u32))
        };
        let relatives: Option<Vec<_>> = line.pointers.iter().map(relative).collect();
        let mut relatives = relatives.with_context(cut_short)?;
        relatives.sort_unstable();
        relatives.dedup();
        let head = relatives.iter().find(|(relation, _)| *relation == Relation::Similar);
        let head = head.filter(|_| line.is_satellite).map(|&(_, at)| lines[at as usize].words[0]);
        let (definition, examples) = split_gloss(line.gloss);
        let category = line.category;
        dictionary.synsets.push(Synset {
            definition,
            examples,
            category,
            relatives,
            ..<_>::default()
        });
        let part = line.address.0;
        for (nth, &(written, id)) in line.words.iter().enumerate() {
            // `A` and `a` are one lemma.
            if line.words[..nth].iter().any(|(other, _)| other.eq_ignore_ascii_case(written)) {
                continue;
            }
            let lemma = written.to_lowercase();
            let rank = ranks.get(&(&*lemma, line.address)).copied();
            let rank = rank.with_context(|| {
                format!("the index of {} lacks {lemma}; fetch WordNet again", path.display())
            })?;
            let letter = if line.is_satellite { 's' } else { part.letter() };
            dictionary.synsets[at]
                .name
                .get_or_insert_with(|| format!("{lemma}.{letter}.{:02}", rank + 1));
            let key = match head {
                Some((head, head_id)) => {
                    format!("{lemma}%5:{category:02}:{id:02}:{}:{head_id:02}", head.to_lowercase())
                }
                None => format!("{lemma}%{}:{category:02}:{id:02}::", part as usize + 1),
            };
            dictionary.add(written, Some(part), key, at, rank);
        }
    }
    Ok(dictionary)
}

/// Parses each line of a file below its licence, whose lines start with a space. A missing file has none.
fn parse<'a, T: Send>(
    files: &'a Files,
    name: &str,
    path: &Path,
    line: impl Fn(&'a str) -> Option<T> + Sync,
) -> Result<Vec<T>> {
    let lines = files.get(name).into_iter().flat_map(|text| text.lines().zip(1..));
    let lines =
        Vec::from_iter(lines.filter(|(line, _)| line.starts_with(|c: char| !c.is_whitespace())));
    let fault = |number: usize| {
        format!("{name} in {}, line {number}: this is not WordNet's format", path.display())
    };
    let parsed: Vec<_> = lines.par_iter().map(|&(text, number)| line(text).ok_or(number)).collect();
    parsed.into_iter().map(|line| line.map_err(|number| anyhow::anyhow!(fault(number)))).collect()
}

fn data_line(line: &str, part: PartOfSpeech) -> Option<Line<'_>> {
    let (fields, gloss) = line.split_once('|')?;
    let mut fields = fields.split_ascii_whitespace();
    let mut next = || fields.next();
    let (offset, category, kind) = (next()?, next()?.parse().ok()?, next()?);
    let (mut words, mut pointers) = (Vec::new(), Vec::new());
    for _ in 0..u8::from_str_radix(next()?, 16).ok().filter(|&count| count > 0)? {
        words.push((without_marker(next()?), u32::from_str_radix(next()?, 16).ok()?));
    }
    for _ in 0..next()?.parse::<u16>().ok()? {
        let (symbol, offset, part, _) = (next()?, next()?, next()?, next()?);
        pointers.push((symbol, (PartOfSpeech::parse(part)?, offset)));
    }
    Some(Line {
        address: (part, offset),
        is_satellite: kind == "s",
        category,
        words,
        pointers,
        gloss,
    })
}

/// A lemma and the offsets of its synsets, the commonest first.
fn index_line(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut fields = Vec::from_iter(line.split_ascii_whitespace());
    let count: usize = fields.get(2)?.parse().ok()?;
    Some((fields[0], fields.split_off(fields.len().checked_sub(count)?)))
}

/// An adjective without the note of where it may stand.
fn without_marker(word: &str) -> &str {
    ["(a)", "(p)", "(ip)"].iter().find_map(|marker| word.strip_suffix(marker)).unwrap_or(word)
}

/// A sense key as WordNet writes it. Some corpora leave an adjective's marker in it.
pub fn plain_key(key: &str) -> String {
    key.split(':').map(without_marker).collect::<Vec<_>>().join(":")
}

/// A gloss is a definition and then its examples, each in quotation marks.
fn split_gloss(gloss: &str) -> (String, Vec<String>) {
    let is_example = |&(at, _): &(usize, &str)| gloss[..at].trim_end().ends_with([';', ':']);
    let end = gloss.match_indices('"').find(is_example).map_or(gloss.len(), |(at, _)| at);
    let examples = gloss[end..].split('"').skip(1).step_by(2).map(str::trim);
    let examples = examples.filter(|example| example.contains(char::is_alphanumeric));
    (gloss[..end].trim_matches([' ', ';', ':']).to_owned(), examples.map(str::to_owned).collect())
}

fn relation(symbol: &str) -> Relation {
    match symbol.as_bytes()[0] {
        b'@' => Relation::Hypernym,
        b'~' => Relation::Hyponym,
        b'#' => Relation::Holonym,
        b'%' => Relation::Meronym,
        b'+' | b'\\' | b'<' => Relation::Derivation,
        b'&' | b'$' => Relation::Similar,
        b'!' => Relation::Antonym,
        b';' | b'-' => Relation::Domain,
        _ => Relation::Other,
    }
}
