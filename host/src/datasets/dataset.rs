//! Puts a data set together from its files, and notes what was skipped or guessed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::draft::Tokenised;
use super::formats::{self, Contents};
use super::key::Key;
use super::notes::gaps;
use super::sensemap::SenseMap;
use super::swapped;
use crate::input::Decoder;
use crate::text::{Guesses, Instances, Language, note};

/// Where labelled data is.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub train: PathBuf,
    pub train_key: Option<PathBuf>,
    pub test: Option<PathBuf>,
    pub test_key: Option<PathBuf>,
    pub sensemap: Option<PathBuf>,
    /// A table's own heading for any of `word`, `sense`, `text`, `id`, `form` and `group`.
    pub columns: BTreeMap<String, String>,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
}

/// Labelled data, read and tokenised.
#[derive(Debug)]
pub struct Dataset {
    pub language: Language,
    /// Unlabelled instances are among these too.
    pub train: Instances,
    pub test: Option<Instances>,
    pub sensemap: Option<SenseMap>,
    /// Among the training instances.
    pub guesses: Guesses,
    /// What was skipped or guessed, as sentences.
    pub notes: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// Reads a data set. Without `language`, the training data says or shows which it is.
pub fn load(source: &Source, language: Option<&str>) -> Result<Dataset> {
    let language = language.map(Language::parse).transpose()?;
    let decoder = Decoder::new(source.encoding.as_deref())?;
    let test_path =
        source.test.as_ref().or(formats::has_test_split(&source.train).then_some(&source.train));
    ensure!(
        test_path.is_some() || source.test_key.is_none(),
        "there is a `test_key` but no `test`; name the file of test instances too"
    );
    let read = |path: &Path, split, key: &Option<PathBuf>| -> Result<(Tokenised, Contents)> {
        let mut contents = formats::read(path, split, &source.columns, &decoder)?;
        if let Some(key) = key {
            label(&mut contents, path, key, &decoder)?;
        }
        swapped::check(&contents.drafts)?;
        let labelled = contents.drafts.iter().any(|draft| !draft.instance.senses.is_empty());
        ensure!(
            labelled || split == "test",
            "{} has no labels to train on; add a `sense` column (`columns` can name another), \
             or give a `train_key`",
            path.display()
        );
        Ok((Tokenised::new(std::mem::take(&mut contents.drafts))?, contents))
    };
    let (train, test) = rayon::join(
        || read(&source.train, "train", &source.train_key),
        || test_path.map(|path| read(path, "test", &source.test_key)),
    );
    let (train, Contents { language: named, mut notes, mut files, .. }) = train?;
    let (test, test_contents) = test.transpose()?.unzip();
    let language = language.unwrap_or_else(|| choose_language(named, &train, &mut notes));
    if let Some(contents) = test_contents {
        notes.extend(contents.notes);
        files.extend(contents.files);
    }
    files.extend(source.sensemap.clone());
    let (train, guesses) = train.finish(&language)?;
    let (mut test, test_guesses) = test.map(|test| test.finish(&language)).transpose()?.unzip();
    notes.extend([&guesses].into_iter().chain(&test_guesses).flat_map(Guesses::notes));
    if let Some(test) = &mut test {
        test.match_lexelts(train.items.iter().map(|item| item.lexelt.as_str()));
    }
    notes.extend(gaps(&train.items, test.as_ref().map_or(&[], |test| &test.items)));
    let sensemap =
        source.sensemap.as_deref().map(|path| SenseMap::read(path, &decoder)).transpose()?;
    notes.extend(decoder.notes());
    Ok(Dataset { language, train, test, sensemap, guesses, notes, files })
}

/// Reads a file of instances that need no labels. `None` means that it is plain text instead.
pub fn read_instances(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
    language: &Language,
) -> Result<Option<(Instances, Guesses)>> {
    let contents = formats::parse_unlabelled(text, file, columns)?;
    contents.map(|contents| Tokenised::new(contents.drafts)?.finish(language)).transpose()
}

/// Replaces all of a file's labels with those of a key.
fn label(contents: &mut Contents, data: &Path, key_path: &Path, decoder: &Decoder) -> Result<()> {
    let key = Key::read_with(key_path, decoder)?;
    let mut used = vec![false; key.entries().len()];
    for draft in &mut contents.drafts {
        let instance = &mut draft.instance;
        instance.senses.clear();
        if let Some(at) = key.position(&instance.lexelt, &instance.id) {
            instance.senses.clone_from(&key.entries()[at].senses);
            used[at] = true;
        }
    }
    let first = &contents.drafts[0].instance;
    let (key_name, data_name) = (key_path.display(), data.display().to_string());
    ensure!(
        used.contains(&true),
        "{key_name}: {}",
        key.mismatch(&data_name, &first.lexelt, &first.id)
    );
    let unused = key.entries().iter().zip(used).filter(|(_, used)| !used);
    let unused = unused.map(|(entry, _)| entry.id.as_str());
    contents.notes.extend(note(&format!("Labels in {key_name} that match no instance"), unused));
    contents.files.push(key_path.to_owned());
    Ok(())
}

/// The language that the data names, or else the one that its text is in.
fn choose_language(named: Option<String>, train: &Tokenised, notes: &mut Vec<String>) -> Language {
    match named.as_deref().map(Language::parse) {
        Some(Ok(language)) => return language,
        Some(Err(error)) => notes.push(format!("The data's own `lang` was ignored: {error}.")),
        None => {}
    }
    let (language, note) = Language::detect(&train.sample());
    notes.push(note);
    language
}
