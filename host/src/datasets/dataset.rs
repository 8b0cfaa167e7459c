//! Puts a data set together from its files, and notes what was skipped or guessed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::dictionary::Dictionary;
use super::faults::{Unclear, skipped};
use super::formats::columns::Columns;
use super::formats::{self, Contents};
use super::key::Key;
use super::notes::gaps;
use super::sensemap::SenseMap;
use super::source::Source;
use super::swapped;
use super::tokenised::{Targeted, Tokenised};
use crate::input::Decoder;
use crate::text::{Guesses, Instances, Language, note};

/// Labelled data, read and tokenised.
pub struct Dataset {
    pub language: Language,
    /// Unlabelled instances are among these too.
    pub train: Instances,
    pub test: Option<Instances>,
    pub sensemap: Option<SenseMap>,
    /// It has every sense that a training instance is labelled with.
    pub dictionary: Option<Dictionary>,
    /// Whether the training data is an all-words corpus, whose groups are documents.
    pub is_all_words: bool,
    /// Among the training instances.
    pub guesses: Guesses,
    /// What was skipped or guessed, as sentences.
    pub notes: Vec<String>,
}

/// Reads a data set. Without `language`, the training data says or shows which it is.
pub fn load(source: &Source, language: Option<&str>) -> Result<Dataset> {
    let language = language.map(Language::parse).transpose()?;
    let decoder = Decoder::new(source.encoding.as_deref())?;
    let (train_paths, test_paths) = (source.train_paths(), source.test_paths());
    ensure!(
        !test_paths.is_empty() || source.test_key.is_none(),
        "there is a `test_key` but no `test`; name the file of test instances too"
    );
    let columns = Columns::new(&source.columns)?;
    let keys = [&source.train_key, &source.test_key, &source.sensemap];
    let keys = Vec::from_iter(keys.into_iter().flatten().cloned());
    let read = |[paths, others]: [&[PathBuf]; 2], split, key: &Option<PathBuf>| {
        // Published test data often has no column of senses.
        let may_lack: &[&str] = if split == "test" || key.is_some() { &["sense"] } else { &[] };
        let Some(path) = paths.first() else { return Ok(<_>::default()) };
        let columns = columns.clone().without(may_lack);
        let mut contents =
            formats::read(paths, &[others, &keys].concat(), split, &columns, &decoder)?;
        if let Some(key) = key {
            label(&mut contents, path, key, &decoder)?;
        }
        swapped::check(&contents.drafts)?;
        // A faulty row may be why there is no label, and says more.
        let faults = contents.drafts.iter().filter_map(|draft| draft.fault.as_ref());
        let labelled = contents.drafts.iter().any(|draft| !draft.instance.senses.is_empty())
            || source.unclear.check(faults).is_err();
        ensure!(
            labelled || split == "test",
            "{} has no labels to train on; add a `sense` column (`columns` can name another), \
             or give a `train_key`",
            path.display()
        );
        let is_all_words = contents.drafts.iter().all(|draft| draft.words.is_some());
        Ok((Tokenised::new(std::mem::take(&mut contents.drafts)), (contents, is_all_words)))
    };
    let (train, (test, dictionary)) = rayon::join(
        || read([&train_paths, &test_paths], "train", &source.train_key),
        || {
            let read = || read([&test_paths, &train_paths], "test", &source.test_key);
            let dictionary = source.inventory.as_ref().map(|path| Dictionary::read(path, &decoder));
            ((!test_paths.is_empty()).then(read), dictionary)
        },
    );
    let (train, (Contents { language: named, mut notes, .. }, is_all_words)) = train?;
    let (test, test_contents) = test.transpose()?.unzip();
    let (test_contents, mut dictionary) = (test_contents.map(|it| it.0), dictionary.transpose()?);
    let language = language.unwrap_or_else(|| match &dictionary {
        Some(dictionary) if train_paths.is_empty() => {
            let named = test_contents.as_ref().and_then(|it| it.language.clone());
            choose_language(named, &dictionary.sample(), &mut notes)
        }
        _ => choose_language(named, &train.sample(), &mut notes),
    });
    if let Some(mut contents) = test_contents {
        contents.notes.retain(|note| !notes.contains(note));
        notes.extend(contents.notes);
    }
    let (train, test) = (train.finish(&language), test.map(|test| test.finish(&language)));
    let parts = || [&train].into_iter().chain(&test);
    source.unclear.check(parts().flat_map(|part| &part.faults))?;
    for (rows, part) in ["Training rows", "Test rows"].into_iter().zip(parts()) {
        if part.instances.items.is_empty() && !part.faults.is_empty() {
            Unclear::Error.check(&part.faults).context("no row has a clear target")?;
        }
        notes.extend(skipped(rows, &part.faults).into_iter().chain(part.guesses.notes()));
    }
    let Targeted { instances: mut train, guesses, .. } = train;
    let mut test = test.map(|test| test.instances);
    if let Some(test) = &mut test {
        test.match_lexelts(train.items.iter().map(|item| item.lexelt.as_str()));
    }
    let test_items = test.as_mut().map_or(&mut [][..], |test| &mut test.items);
    if let Some(dictionary) = &mut dictionary {
        notes.extend(dictionary.reconcile(&mut train.items, test_items)?);
    }
    notes.extend(gaps(&train.items, test_items, dictionary.is_some()));
    let sensemap =
        source.sensemap.as_deref().map(|path| SenseMap::read(path, &decoder)).transpose()?;
    notes.extend(decoder.notes());
    Ok(Dataset { language, train, test, sensemap, dictionary, is_all_words, guesses, notes })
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
    Ok(())
}

/// The language that the data names, or else the one that its text is in.
fn choose_language(named: Option<String>, text: &str, notes: &mut Vec<String>) -> Language {
    match named.as_deref().map(Language::parse) {
        Some(Ok(language)) => return language,
        Some(Err(error)) => notes.push(format!("The data's own `lang` was ignored: {error}.")),
        None => {}
    }
    let (language, note) = Language::detect(text);
    notes.push(note);
    language
}
