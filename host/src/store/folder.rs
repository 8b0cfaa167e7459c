//! Writes a folder of results whole or not at all, and never over the user's files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

/// Only a folder with this file is a run, so it leaves first and arrives last.
pub const RESULTS_FILE: &str = "results.json";
const STAGING_PREFIX: &str = ".partial-";

/// Where a folder will go. It is checked before any work is done.
pub enum Destination {
    /// The first free one of `runs/NAME-1`, `runs/NAME-2` and so on.
    Numbered(String),
    Given {
        path: PathBuf,
        /// The files that may be replaced, by their paths within it.
        replaceable: Vec<String>,
    },
}

impl Destination {
    /// A folder that is new, or holds nothing but `replaceable` files.
    pub fn given(path: &Path, replaceable: &[String]) -> Result<Self> {
        let shown = path.display();
        ensure!(path.is_dir() || !path.exists(), "{shown} is a file; choose another --out");
        ensure!(
            !replaceable.is_empty() || is_empty(path),
            "{shown} is not empty; choose another --out"
        );
        for entry in contents(path)
            .into_iter()
            .flat_map(|entry| WalkDir::new(entry).follow_root_links(false))
        {
            let entry = entry?;
            ensure!(
                entry.file_type().is_dir()
                    || replaceable.iter().any(|name| path.join(name) == entry.path()),
                "{} is not part of the run there; move it, or choose another --out",
                entry.path().display()
            );
        }
        // A place that cannot be written should not cost a whole run.
        let nearest = std::path::absolute(path)?
            .ancestors()
            .find(|folder| folder.exists())
            .map(Path::to_owned);
        tempfile::tempfile_in(nearest.unwrap_or_default())
            .with_context(|| format!("cannot write to {shown}"))?;
        Ok(Self::Given { path: path.to_owned(), replaceable: replaceable.to_vec() })
    }

    /// A hidden folder for work that is kept until this one is whole.
    pub fn unfinished(&self) -> PathBuf {
        match self {
            Self::Numbered(name) => {
                Path::new("runs").join(format!("{STAGING_PREFIX}points-{name}"))
            }
            Self::Given { path, .. } => path.join(format!("{STAGING_PREFIX}points")),
        }
    }

    /// Starts writing, in a hidden folder on the same disk.
    pub fn stage(&self) -> Result<Staging<'_>> {
        let parent = match self {
            Self::Numbered(_) => Path::new("runs"),
            Self::Given { path, .. } if path.is_dir() => path,
            Self::Given { path, .. } => path.parent().unwrap_or(path),
        };
        let folder = fs::create_dir_all(parent)
            .and_then(|()| tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent))
            .with_context(|| format!("cannot write to {}", parent.display()))?;
        Ok(Staging { destination: self, folder })
    }
}

/// A folder that is being written. Dropping it leaves nothing behind.
pub struct Staging<'a> {
    destination: &'a Destination,
    folder: TempDir,
}

impl Staging<'_> {
    /// Writes a file, whose `name` may lead through a subfolder.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(name, |mut file| file.write_all(bytes.as_ref()))
    }

    /// Keeps what a plugin printed, if anything.
    pub fn write_log(&self, name: &str, log: &str) -> Result<()> {
        if log.is_empty() { Ok(()) } else { self.write(&format!("logs/{name}.txt"), log) }
    }

    /// Like [`write`](Self::write), for a file that is written in parts.
    pub fn write_with(&self, name: &str, fill: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
        self.create(name).and_then(fill).with_context(|| format!("cannot write {name}"))
    }

    fn create(&self, name: &str) -> io::Result<File> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        File::create(path)
    }

    /// Puts the folder in its place, and gives that.
    pub fn commit(self) -> Result<PathBuf> {
        match self.destination {
            Destination::Numbered(name) => self.take_next_number(name),
            Destination::Given { path, replaceable } => {
                Destination::given(path, replaceable)?;
                let moved = if path.is_dir() {
                    self.fill(path)
                } else {
                    fs::rename(self.folder.path(), path)
                };
                moved.with_context(|| format!("cannot write {}", path.display()))?;
                Ok(path.clone())
            }
        }
    }

    fn take_next_number(&self, name: &str) -> Result<PathBuf> {
        let prefix = format!("{name}-");
        let number =
            |path: &PathBuf| path.file_name()?.to_str()?.strip_prefix(&prefix)?.parse::<u32>().ok();
        let mut number =
            u64::from(contents(Path::new("runs")).iter().filter_map(number).max().unwrap_or(0));
        loop {
            number += 1;
            let path = Path::new("runs").join(format!("{prefix}{number}"));
            match fs::rename(self.folder.path(), &path) {
                // Another run took this number first.
                Err(_) if path.exists() => {}
                moved => return moved.map(|()| path).context("cannot write to runs"),
            }
        }
    }

    /// An existing folder may be a mount point or someone's working folder, so it is kept and filled.
    fn fill(&self, path: &Path) -> io::Result<()> {
        let replaced = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(path)?;
        for (from, to, results_last) in
            [(path, replaced.path(), false), (self.folder.path(), path, true)]
        {
            let mut entries = contents(from);
            entries.sort_by_key(|entry| entry.ends_with(RESULTS_FILE) == results_last);
            for entry in entries {
                fs::rename(&entry, to.join(entry.file_name().unwrap_or_default()))?;
            }
        }
        Ok(())
    }
}

pub fn is_empty(folder: &Path) -> bool {
    contents(folder).is_empty()
}

/// What a folder holds, apart from the staging folders of this run or of killed ones.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let finished =
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX));
    finished.map(|entry| entry.path()).collect()
}
