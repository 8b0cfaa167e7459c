//! Reads a glossary: a table with a row for each sense, or for each of its examples.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Dictionary, Synset, lemma};
use crate::datasets::draft::Place;
use crate::datasets::formats::recognise::{Format, Parsed};
use crate::datasets::formats::records::{Record, Records};
use crate::input::Decoder;
use crate::input::table::{Row, trim};
use crate::text::PartOfSpeech;
use crate::text::words::normalise;

const EXPECTED: &str = "an inventory is a table with the columns word, sense, definition and, if \
    you like, example and pos, or else a WordNet folder or zip";

/// What the rows say of one sense.
struct Entry {
    place: Place,
    written: String,
    synset: Synset,
}

pub fn read(path: &Path, decoder: &Decoder) -> Result<Dictionary> {
    let (text, place) = (decoder.read(path)?, Place::of(&path.display().to_string()));
    let is_header =
        |row: &Row| ["word", "sense", "definition"].iter().filter(|it| row.has(it)).count() > 1;
    let format = Format::of(&text, &place, is_header)?;
    let Some(Parsed::Table(records)) = format.map(|it| it.parse(&text, &place)).transpose()? else {
        bail!("{} has no row of headings; {EXPECTED}", place.file);
    };
    let entries = entries(&records)?;
    ensure!(!entries.is_empty(), "{} has no rows; {EXPECTED}", place.file);

    let (mut dictionary, mut synsets) = (Dictionary::default(), FxHashMap::default());
    let mut counts = FxHashMap::<_, usize>::default();
    let mut parts = FxHashMap::default();
    for ((lemma, part, name), Entry { place, written, mut synset }) in entries {
        ensure!(
            !synset.definition.is_empty() || !synset.examples.is_empty(),
            "{place}: the sense {name:?} of {written:?} needs a definition or an example"
        );
        ensure!(
            parts.insert((lemma.clone(), name.clone()), part).is_none(),
            "{place}: {written:?} has a sense {name:?} in two parts of speech; give each its own name"
        );
        // Words whose senses have one name and one definition are synonyms.
        let (examples, next) = (std::mem::take(&mut synset.examples), dictionary.synsets.len());
        let at = match synset.definition.as_str() {
            "" => next,
            definition => *synsets.entry((name.clone(), definition.to_owned())).or_insert(next),
        };
        dictionary.synsets.extend((at == next).then_some(synset));
        dictionary.synsets[at].examples.extend(examples);
        let count = counts.entry((lemma, part)).or_default();
        dictionary.add(&written, part, name, at, *count);
        *count += 1;
    }
    Ok(dictionary)
}

/// Each sense, under its lemma, part of speech and name.
type Entries = IndexMap<(String, Option<PartOfSpeech>, String), Entry>;

fn entries(records: &Records) -> Result<Entries> {
    let Records { place, header, rows, .. } = records;
    let columns = |is_it: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..header.len()).filter(|&at| is_it(&header[at].to_lowercase())))
    };
    let only = |name: &str| match columns(&|heading| heading == name)[..] {
        [] if name == "pos" => Ok(usize::MAX),
        [] => bail!("{place}: no column is headed {name:?}; {EXPECTED}"),
        [column] => Ok(column),
        _ => bail!("{place}: two columns are headed {name:?}; rename one"),
    };
    let (word, sense, definition, pos) =
        (only("word")?, only("sense")?, only("definition")?, only("pos")?);
    let examples = columns(&|heading| heading.starts_with("example"));
    let mut entries = IndexMap::<_, Entry>::new();
    for row in rows {
        let place = &row.place;
        let [word, sense, definition, pos] = [word, sense, definition, pos].map(|at| cell(row, at));
        let (word, sense, definition, pos) = (word?, sense?, definition?, pos?);
        ensure!(
            !word.is_empty() && !sense.is_empty(),
            "{place}: each row needs its word and its sense"
        );
        let (written, mut part) =
            if word.contains('.') { PartOfSpeech::split(&word) } else { (&*word, None) };
        if !pos.is_empty() {
            let unknown = || {
                format!(
                    "{place}: the pos {pos:?} is not noun, verb, adjective or adverb; leave any other blank"
                )
            };
            part = Some(PartOfSpeech::parse(&pos).with_context(unknown)?);
        }
        let new = || Entry {
            place: place.clone(),
            written: written.to_owned(),
            synset: Synset::default(),
        };
        let Entry { place: first, synset, .. } =
            entries.entry((lemma(written), part, sense.clone())).or_insert_with(new);
        if synset.definition.is_empty() {
            synset.definition = definition;
        } else {
            ensure!(
                definition.is_empty() || definition == synset.definition,
                "{place}: the sense {sense:?} of {word:?} has another definition at {first}; give each sense its own name"
            );
        }
        for &column in &examples {
            let texts = match row
                .cell(column)
                .map(|cell| cell.list())
                .transpose()
                .with_context(|| place.clone())?
            {
                Some(Some(texts)) => texts,
                _ => cell(row, column)?.split(['\n', '|']).map(str::to_owned).collect(),
            };
            let texts = texts
                .iter()
                .map(|text| trim(text))
                .filter(|text| text.contains(char::is_alphanumeric));
            synset.examples.extend(texts.map(str::to_owned));
        }
    }
    Ok(entries)
}

fn cell(row: &Record, column: usize) -> Result<String> {
    let text =
        row.cell(column).map(|cell| cell.text()).transpose().with_context(|| row.place.clone())?;
    let lines =
        text.iter().flat_map(|text| text.lines()).map(|line| trim(&normalise(line)).to_owned());
    Ok(trim(&lines.collect::<Vec<_>>().join("\n")).to_owned())
}
