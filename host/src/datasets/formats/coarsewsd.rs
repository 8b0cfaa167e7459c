//! Reads CoarseWSD-20's layout: a folder for each word, with its sentences and labels in step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::contents::Contents;
use crate::datasets::draft::{Draft, Place, Role};
use crate::input::files::{Decoder, cannot_read};
use crate::input::lines::filled_lines;

/// Whether `path` is such a folder, and has the `split` that is named `train` or `test`.
pub fn has_split(path: &Path, split: &str) -> bool {
    word_folders(path, split).is_ok_and(|folders| !folders.is_empty())
}

pub fn read(root: &Path, split: &str, decoder: &Decoder) -> Result<Contents> {
    let folders = word_folders(root, split).with_context(|| cannot_read(root))?;
    Contents::concat(folders.par_iter().map(|folder| read_word(folder, split, decoder)).collect())
}

fn file(folder: &Path, split: &str, kind: &str) -> PathBuf {
    folder.join(format!("{split}.{kind}.txt"))
}

/// The folders in `root` that hold a word, or `root` itself if it does.
fn word_folders(root: &Path, split: &str) -> Result<Vec<PathBuf>> {
    let mut folders = vec![root.canonicalize()?];
    for entry in root.read_dir()? {
        folders.push(entry?.path());
    }
    folders.retain(|folder| file(folder, split, "data").is_file());
    folders.sort();
    Ok(folders)
}

fn read_word(folder: &Path, split: &str, decoder: &Decoder) -> Result<Contents> {
    let word = folder.file_name().unwrap_or_default().to_string_lossy();
    let data = file(folder, split, "data");
    let mut contents = Contents { files: vec![data.clone()], ..Contents::default() };
    let place = Place::of(&data.display().to_string());
    for (number, line) in filled_lines(&decoder.read(&data)?) {
        let mut draft = sentence(line.trim()).with_context(|| {
            format!(
                "{}: expected the target's position from 0, a tab, and a sentence that long",
                place.at(number)
            )
        })?;
        draft.place = place.at(number);
        draft.instance.lexelt = word.to_string();
        draft.instance.id = format!("{word}.{split}.{}", contents.drafts.len() + 1);
        contents.drafts.push(draft);
    }
    let gold = file(folder, split, "gold");
    if gold.exists() {
        label(&mut contents, gold, folder.join("classes_map.txt"), decoder)?;
    }
    Ok(contents)
}

fn sentence(line: &str) -> Option<Draft> {
    let (position, text) = line.split_once(['\t', ' '])?;
    // Only a plain space parts tokens here: some hold a no-break space.
    let target = text.split(' ').filter(|token| !token.is_empty()).nth(position.parse().ok()?)?;
    let start = target.as_ptr().addr() - text.as_ptr().addr();
    let mut draft = Draft { text: text[..start].to_owned(), ..Draft::default() };
    draft.push_span(target, Role::Head);
    draft.text.push_str(&text[start + target.len()..]);
    Some(draft)
}

fn label(contents: &mut Contents, gold: PathBuf, map: PathBuf, decoder: &Decoder) -> Result<()> {
    let mut names: Option<BTreeMap<String, String>> = None;
    if map.exists() {
        names = serde_json::from_str(&decoder.read(&map)?).with_context(|| {
            format!("{}: expected a JSON object such as {{\"0\": \"sense\"}}", map.display())
        })?;
        contents.files.push(map);
    }
    let text = decoder.read(&gold)?;
    let (labels, sentences) = (filled_lines(&text).count(), contents.drafts.len());
    ensure!(
        labels == sentences,
        "{} has {labels} labels for {sentences} sentences; each sentence needs one, on the same line",
        gold.display()
    );
    for (draft, (number, class)) in contents.drafts.iter_mut().zip(filled_lines(&text)) {
        let class = class.trim();
        let sense =
            names.as_ref().map_or(Some(class), |names| names.get(class).map(String::as_str));
        let sense = sense.with_context(|| {
            format!(
                "{}, line {number}: the class {class:?} is unknown; add it to classes_map.txt",
                gold.display()
            )
        })?;
        draft.instance.senses.push(sense.to_owned());
    }
    contents.files.push(gold);
    Ok(())
}
