//! Puts a data set together from its files, and notes what was skipped or guessed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::draft::Tokenised;
use super::formats::{self, Corpus, Split};
use super::notes::{gaps, note};
use super::{Guesses, Instances, Key, Language, SenseMap};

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
    let test_path =
        source.test.as_ref().or(formats::has_test_split(&source.train).then_some(&source.train));
    ensure!(
        test_path.is_some() || source.test_key.is_none(),
        "there is a `test_key` but no `test`; name the file of test instances too"
    );
    let read = |path: &Path, split, key: &Option<PathBuf>| -> Result<(Tokenised, Corpus)> {
        let mut corpus = formats::read(path, split, &source.columns)?;
        if let Some(key) = key {
            label(&mut corpus, path, key)?;
        }
        let labelled = corpus.drafts.iter().any(|draft| !draft.instance.senses.is_empty());
        ensure!(
            labelled || split == Split::Test,
            "{} has no labels to train on; add a `sense` column (`columns` can name another), \
             or give a `train_key`",
            path.display()
        );
        Ok((Tokenised::new(std::mem::take(&mut corpus.drafts))?, corpus))
    };
    let (train, test) = rayon::join(
        || read(&source.train, Split::Train, &source.train_key),
        || test_path.map(|path| read(path, Split::Test, &source.test_key)),
    );
    let (train, Corpus { language: named, mut notes, mut files, .. }) = train?;
    let (test, test_corpus) = test.transpose()?.unzip();
    let language = language.unwrap_or_else(|| choose_language(named, &train, &mut notes));
    if let Some(corpus) = test_corpus {
        notes.extend(corpus.notes);
        files.extend(corpus.files);
    }
    files.extend(source.sensemap.clone());
    let (train, guesses) = train.finish(&language)?;
    let (mut test, test_guesses) = test.map(|test| test.finish(&language)).transpose()?.unzip();
    notes.extend([&guesses].into_iter().chain(&test_guesses).flat_map(Guesses::notes));
    if let Some(test) = &mut test {
        test.match_lexelts(train.items.iter().map(|item| item.lexelt.as_str()));
    }
    notes.extend(gaps(&train.items, test.as_ref().map_or(&[], |test| &test.items)));
    let sensemap = source.sensemap.as_deref().map(SenseMap::read).transpose()?;
    Ok(Dataset { language, train, test, sensemap, guesses, notes, files })
}

/// Reads a file of instances that need no labels. `None` means that it is plain text instead.
pub fn read_instances(
    text: &str,
    file: &str,
    columns: &BTreeMap<String, String>,
    language: &Language,
) -> Result<Option<(Instances, Guesses)>> {
    let corpus = formats::parse_unlabelled(text, file, columns)?;
    corpus.map(|corpus| Tokenised::new(corpus.drafts)?.finish(language)).transpose()
}

/// Replaces all of a corpus's labels with those of a key.
fn label(corpus: &mut Corpus, corpus_path: &Path, key_path: &Path) -> Result<()> {
    let key = Key::read(key_path)?;
    let mut used = vec![false; key.entries().len()];
    for draft in &mut corpus.drafts {
        let instance = &mut draft.instance;
        instance.senses.clear();
        if let Some(at) = key.position(&instance.lexelt, &instance.id) {
            instance.senses.clone_from(&key.entries()[at].senses);
            used[at] = true;
        }
    }
    let first = &corpus.drafts[0].instance;
    let (key_name, corpus_name) = (key_path.display(), corpus_path.display().to_string());
    ensure!(
        used.contains(&true),
        "{key_name}: {}",
        key.mismatch(&corpus_name, &first.lexelt, &first.id)
    );
    let unused = key.entries().iter().zip(used).filter(|(_, used)| !used);
    let unused = unused.map(|(entry, _)| entry.id.as_str());
    corpus.notes.extend(note(&format!("Labels in {key_name} that match no instance"), unused));
    corpus.files.push(key_path.to_owned());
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
