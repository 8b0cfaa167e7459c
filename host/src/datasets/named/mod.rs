//! The benchmark sets that an experiment can name: where they are kept, and how to get them.

mod catalogue;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Source;
use super::download::{Interrupted, check_hash, fetch, sha256_of};
use crate::progress::Progress;
pub use catalogue::SETS;

/// A benchmark set. None is shipped, as their terms do not allow it.
pub struct Set {
    pub name: &'static str,
    pub summary: &'static str,
    pub credit: &'static str,
    pub terms: &'static str,
    /// A GitHub repository and commit.
    pub origin: Option<(&'static str, &'static str)>,
    content: Content,
    parts: fn() -> Vec<Part>,
}

enum Content {
    /// The training file, its key, the test file, its key and the sense map. A missing one is empty.
    Labelled([&'static str; 5]),
    /// Running text, for `task: classes`.
    Corpus,
}

/// Files that are checked together.
struct Part {
    /// Their folder in the repository.
    remote: &'static str,
    /// Their paths, there and in the set's folder.
    files: Vec<String>,
    /// The hash of all their bytes, in this order.
    sha256: &'static str,
}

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
        let remedy = match set.origin {
            Some(_) => format!("get it with `sensemble data get {name}`"),
            None => {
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
        bail!("the data set {name} has no senses; use it with `task: classes`");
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

impl Set {
    /// The `task` that the set is for.
    pub fn task(&self) -> &'static str {
        match self.content {
            Content::Labelled(_) => "wsd",
            Content::Corpus => "classes",
        }
    }

    /// Whether `root` has a folder for this set with something in it.
    pub fn is_in(&self, root: &Path) -> bool {
        root.join(self.name).read_dir().is_ok_and(|mut entries| entries.next().is_some())
    }

    /// The address under which the set's files lie. `SENSEMBLE_MIRROR` replaces GitHub's part of it.
    pub fn address(&self) -> Result<String> {
        let (repository, commit) = self.origin.with_context(|| {
            format!("the data set {0} has no public source; put your own copy in the folder {0} of the data folder", self.name)
        })?;
        let server = std::env::var("SENSEMBLE_MIRROR").ok().filter(|mirror| !mirror.is_empty());
        let server = server.as_deref().unwrap_or("https://raw.githubusercontent.com");
        Ok(format!("{}/{repository}/{commit}", server.trim_end_matches('/')))
    }

    /// Downloads the set into `root`, unless it is there already. Returns whether it did.
    pub fn get(&self, root: &Path, progress: Progress) -> Result<bool> {
        let (address, folder) = (self.address()?, root.join(self.name));
        if self.is_in(root) {
            (self.parts)().iter().try_for_each(|part| part.verify(&folder))?;
            return Ok(false);
        }
        install(&(self.parts)(), &address, &folder, progress)?;
        Ok(true)
    }
}

/// Downloads into `FOLDER.partial` and then renames, so that a set is either whole or absent.
fn install(parts: &[Part], address: &str, folder: &Path, progress: Progress) -> Result<()> {
    let root = folder.parent().unwrap_or(folder);
    let cannot_write =
        || format!("cannot write in {}; set SENSEMBLE_DATA to another folder", root.display());
    fs::create_dir_all(root).with_context(cannot_write)?;
    // Another run may be getting the same set. Not every system can lock a folder.
    let _lock = File::open(root).and_then(|root| root.lock().map(|()| root));
    if parts.iter().all(|part| part.verify(folder).is_ok()) {
        return Ok(());
    }
    let partial = folder.with_added_extension("partial");
    fs::create_dir_all(&partial).with_context(cannot_write)?;
    let fetched = parts.iter().try_for_each(|part| part.fetch(address, &partial, progress));
    if fetched.as_ref().is_err_and(|error| !error.is::<Interrupted>()) {
        fs::remove_dir_all(&partial).ok();
    }
    fetched?;
    // Windows does not rename onto an empty folder. One with files in it stays.
    fs::remove_dir(folder).ok();
    fs::rename(partial, folder).with_context(|| format!("cannot create {}", folder.display()))
}

impl Part {
    fn name(&self) -> &str {
        match self.files.as_slice() {
            [only] => only,
            _ => "*",
        }
    }

    fn fetch(&self, address: &str, folder: &Path, progress: Progress) -> Result<()> {
        let remote = format!("{address}/{}", self.remote);
        for file in &self.files {
            fetch(&format!("{remote}/{file}"), None, &folder.join(file), None, progress)?;
        }
        check_hash(&self.hash(folder)?, self.sha256)
            .with_context(|| format!("the download of {remote}/{} is wrong", self.name()))
    }

    fn hash(&self, folder: &Path) -> Result<String> {
        sha256_of(self.files.iter().map(|file| folder.join(file)))
    }

    fn verify(&self, folder: &Path) -> Result<()> {
        ensure!(
            self.hash(folder).is_ok_and(|hash| hash == self.sha256),
            "{} is missing or is not as published; move {} away, and get the set again",
            folder.join(self.name()).display(),
            folder.display()
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests;
