//! The folder that `grade` writes again and again, replacing only what it wrote itself.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::plugins::{hash_file, read_json, write_atomically};
use crate::store::{Destination, Staging};

/// The subfolder that marks a folder as ours, and holds what one grading leaves for the next.
const WORK: &str = ".grading";
const WRITTEN: &str = "written.json";

/// Files by their paths within the folder, with their hashes.
type Listing = BTreeSet<(PathBuf, String)>;

pub struct Folder {
    path: PathBuf,
    written: Listing,
    _lock: File,
}

impl Folder {
    /// Opens a folder that is new, empty or from an earlier grading. With `retry`, it forgets failures.
    pub fn open(path: &Path, submissions: &Path, retry: bool) -> Result<Self> {
        let (shown, work) = (path.display(), path.join(WORK));
        let absolute = std::path::absolute(path)?;
        let nearest = absolute.ancestors().find_map(|part| fs::canonicalize(part).ok());
        let submissions = fs::canonicalize(submissions)
            .with_context(|| format!("there are no submissions at {}", submissions.display()))?;
        ensure!(
            !nearest.is_some_and(|real| real.starts_with(submissions)),
            "{shown} is among the submissions; choose another --out"
        );
        if !work.is_dir() {
            Destination::given(path, &[])?;
        }
        let lock = fs::create_dir_all(&work)
            .and_then(|()| File::create(work.join("lock")))
            .with_context(|| format!("cannot write to {shown}"))?;
        ensure!(lock.try_lock().is_ok(), "another `grade` is writing {shown}; wait for it to end");
        let folder = Self {
            path: path.to_owned(),
            written: read_json(&work.join(WRITTEN)).unwrap_or_default(),
            _lock: lock,
        };
        folder.check_untouched(&folder.written)?;
        remove_folder(&folder.work("new"))?;
        remove_folder(&folder.work("unpacked"))?;
        if retry {
            remove_folder(&folder.work("failures"))?;
        }
        Ok(folder)
    }

    /// A place for what is no result, such as `failures` or `unpacked` zips.
    pub fn work(&self, name: &str) -> PathBuf {
        self.path.join(WORK).join(name)
    }

    /// Prepares files for a subfolder, or with `""` for the folder itself, which must come first.
    pub fn prepare(
        &self,
        subfolder: &str,
        write: impl FnOnce(&Staging) -> Result<()>,
    ) -> Result<()> {
        let path: PathBuf = self.work("new").join(subfolder).components().collect();
        let destination = Destination::given(&path, &[])?;
        let staging = destination.stage()?;
        write(&staging)?;
        staging.commit().map(drop)
    }

    /// Puts the prepared files in place of those of the last grading.
    pub fn commit(&self) -> Result<()> {
        let (source, mut new) = (self.work("new"), Listing::new());
        for entry in WalkDir::new(&source) {
            let path = entry?.into_path();
            if path.is_file() {
                new.insert((path.strip_prefix(&source)?.to_owned(), hash_file(&path)?));
            }
        }
        // If this is cut short, the next grading must know the old files and the new.
        let both = &self.written | &new;
        self.check_untouched(&both)?;
        self.remember(&both)?;
        for path in self.written.iter().map(|(name, _)| self.path.join(name)) {
            if path.exists() {
                fs::remove_file(path)?;
            }
        }
        for (name, _) in &new {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::rename(source.join(name), &path))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.remember(&new)?;
        remove_folder(&source)
    }

    /// Fails if any of these places holds something that no grading wrote.
    fn check_untouched(&self, places: &Listing) -> Result<()> {
        for name in BTreeSet::from_iter(places.iter().map(|(name, _)| name)) {
            let path = self.path.join(name);
            let is_ours = |hash| self.written.contains(&(name.clone(), hash));
            if path.exists() && !hash_file(&path).is_ok_and(is_ours) {
                bail!(
                    "{} is not as `grade` left it, and would be replaced; rename or move it",
                    path.display()
                );
            }
        }
        Ok(())
    }

    fn remember(&self, listing: &Listing) -> Result<()> {
        Ok(write_atomically(&self.work(WRITTEN), &serde_json::to_vec(listing)?)?)
    }
}

fn remove_folder(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
