//! Downloads a named set, and checks it against its pinned hashes.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::catalogue::{Part, Set};
use crate::datasets::download::{Interrupted, check_hash, fetch, sha256_of, sha256_of_open};
use crate::datasets::formats::archive::map_members;
use crate::progress::Progress;

/// `SENSEMBLE_MIRROR` replaces GitHub.
fn server() -> String {
    let mirror = std::env::var("SENSEMBLE_MIRROR").ok().filter(|mirror| !mirror.is_empty());
    mirror.as_deref().unwrap_or("https://raw.githubusercontent.com").trim_end_matches('/').into()
}

impl Set {
    /// The addresses under which the set's files lie.
    pub fn addresses(&self) -> Result<Vec<String>> {
        ensure!(
            self.has_source(),
            "the data set {0} has no public source; put your own copy in the folder {0} of the data folder",
            self.name
        );
        let origins = (self.parts)().into_iter().map(|part| part.origin);
        Ok(BTreeSet::from_iter(origins).iter().map(|it| format!("{}/{it}", server())).collect())
    }

    /// Downloads the set into `root`, unless it is there already. Returns whether it did.
    pub fn get(&self, root: &Path, progress: Progress) -> Result<bool> {
        let folder = root.join(self.name);
        if self.is_in(root) {
            (self.parts)().iter().try_for_each(|part| part.verify(&folder))?;
            return Ok(false);
        }
        install(&(self.parts)(), &server(), &folder, progress)?;
        Ok(true)
    }
}

/// Downloads into `FOLDER.partial` and then renames, so that a set is either whole or absent.
pub(super) fn install(
    parts: &[Part],
    server: &str,
    folder: &Path,
    progress: Progress,
) -> Result<()> {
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
    let fetched = parts.iter().try_for_each(|part| part.fetch(server, &partial, progress));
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

    fn fetch(&self, server: &str, folder: &Path, progress: Progress) -> Result<()> {
        let remote = format!("{server}/{}/{}", self.origin, self.remote);
        for file in &self.files {
            fetch(&format!("{remote}/{file}"), None, &folder.join(file), None, progress)?;
        }
        check_hash(&self.hash(folder)?, self.sha256)
            .with_context(|| format!("the download of {remote}/{} is wrong", self.name()))
    }

    fn hash(&self, folder: &Path) -> Result<String> {
        if !self.hashes_members {
            return Ok(sha256_of(self.files.iter().map(|file| folder.join(file)))?);
        }
        let zip = fs::read(folder.join(self.name()))?;
        let members = map_members(&zip, self.name(), |_, bytes| Ok(bytes))?;
        let members = members.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(sha256_of_open(members.iter().map(|bytes| Ok(&bytes[..])))?)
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
