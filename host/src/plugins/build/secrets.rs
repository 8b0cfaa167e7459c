//! Keeps data and keys from builds and Python plugins.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::plugins::Installation;
use crate::plugins::hashing::is_same_file;
use crate::plugins::installation::named_by;
use crate::plugins::machine::is_shortage;

/// What none may read.
pub struct Secrets {
    named: Vec<PathBuf>,
    /// Folders that hold data whether or not this command uses it.
    data_folders: Vec<PathBuf>,
}

impl Secrets {
    pub fn new(installation: &Installation, named: &[PathBuf]) -> Self {
        let data_folders =
            [installation.cache.clone()].into_iter().chain(named_by("SENSEMBLE_DATA"));
        Self {
            named: named.iter().flat_map(fs::canonicalize).collect(),
            data_folders: data_folders.flat_map(fs::canonicalize).collect(),
        }
    }

    /// `path` must be canonical.
    pub fn is_named(&self, path: &Path) -> bool {
        self.named.iter().any(|secret| path.starts_with(secret))
    }

    pub fn is_copy(&self, file: &Path) -> bool {
        self.named.iter().any(|secret| is_same_file(file, secret))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.named.iter().chain(&self.data_folders)
    }

    /// The regular files in `folder` that a build may read, and with `deep` those below it too.
    /// Links are left out, since they can lead anywhere.
    pub fn readable_files(&self, folder: &Path, deep: bool) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        let listing = match fs::read_dir(folder) {
            Err(error) if is_shortage(&error) => return Err(error),
            listing => listing,
        };
        for entry in listing.into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            let is_ignored = name.as_encoded_bytes().starts_with(b".") || name == "target";
            let is_secret =
                self.is_named(&path) || self.data_folders.iter().any(|s| s == &path || s == folder);
            match entry.file_type() {
                _ if is_ignored || is_secret => {}
                Ok(kind) if kind.is_file() => files.push(path),
                Ok(kind) if kind.is_dir() && deep => {
                    files.extend(self.readable_files(&path, deep)?)
                }
                _ => {}
            }
        }
        files.sort();
        Ok(files)
    }
}
