//! Finds the files of the benchmark sets that an experiment can name.

mod catalogue;
mod install;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::download::sha256_of;
use super::source::Source;
use catalogue::Content;
pub use catalogue::{SETS, Set};

/// The folder that holds the sets: `SENSEMBLE_DATA`, or one among the user's data.
pub fn root() -> Result<PathBuf> {
    match std::env::var_os("SENSEMBLE_DATA").filter(|root| !root.is_empty()) {
        Some(root) => Ok(root.into()),
        None => Ok(dirs::data_dir()
            .context("there is no home folder; set SENSEMBLE_DATA")?
            .join("sensemble")
            .join("data")),
    }
}

pub fn find(name: &str) -> Result<&'static Set> {
    SETS.iter().find(|set| set.name == name).with_context(|| {
        let names: Vec<_> = SETS.iter().map(|set| set.name).collect();
        format!(
            "no data set is named {name:?}; the names are {}. For a file of your own, write `data: {{train: FILE}}`",
            names.join(", ")
        )
    })
}

/// The set that a file belongs to, by its place or, if it is a copy, by its hash.
pub fn owner_of(file: &Path) -> Option<&'static Set> {
    let (real, hash) = (fs::canonicalize(file).ok()?, sha256_of([file]).ok());
    let root = root().ok().and_then(|root| fs::canonicalize(root).ok());
    SETS.iter().find(|set| {
        root.as_ref().is_some_and(|root| real.starts_with(root.join(set.name)))
            || (set.parts)().iter().any(|part| Some(part.sha256) == hash.as_deref())
    })
}

/// The folder of a named set. If the set is missing, the error says how to get it.
pub fn folder(name: &str) -> Result<PathBuf> {
    let (set, root) = (find(name)?, root()?);
    let folder = root.join(name);
    if !set.is_in(&root) {
        let remedy = match set.has_source() {
            true => format!("get it with `sensemble data get {name}`"),
            false => {
                format!("it has no public source, so put your own copy in {}", folder.display())
            }
        };
        bail!("the data set {name} is not in {}; {remedy}", root.display());
    }
    Ok(folder)
}

/// The files of a named set of labelled instances.
pub fn wsd_source(name: &str) -> Result<Source> {
    let Content::Labelled([train, train_key, test, test_key, sensemap]) = find(name)?.content
    else {
        let remedy =
            if inventory(name).is_some() { "as the `inventory`" } else { "with `task: classes`" };
        bail!("the data set {name} has no labelled instances; use it {remedy}");
    };
    let folder = folder(name)?;
    let file = |name: &str| (!name.is_empty()).then(|| folder.join(name));
    Ok(Source {
        train: folder.join(train),
        train_key: file(train_key),
        test: file(test),
        test_key: file(test_key),
        sensemap: file(sensemap),
        ..Source::default()
    })
}

/// The file of a named dictionary, if there is one of that name.
pub fn inventory(name: &str) -> Option<Result<PathBuf>> {
    let Content::Inventory(file) = find(name).ok()?.content else { return None };
    Some(folder(name).map(|folder| folder.join(file)))
}

/// The corpus files of a named set of running text, and its gold classes if they are a file.
pub fn corpus_files(name: &str) -> Result<(Vec<PathBuf>, Option<PathBuf>)> {
    let set = find(name)?;
    if !matches!(set.content, Content::Corpus) {
        bail!("the data set {name} is not running text; use it with `task: wsd`");
    }
    let folder = folder(name)?;
    let pinned = (set.parts)().into_iter().flat_map(|part| part.files);
    let pinned: Vec<PathBuf> = pinned.map(|file| folder.join(file)).collect();
    if !pinned.is_empty() {
        return Ok((pinned, None));
    }
    let gold = Some(folder.join("classes.tsv")).filter(|gold| gold.exists());
    Ok((vec![folder.join("corpus.txt")], gold))
}
