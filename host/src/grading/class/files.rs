//! Lists and unpacks what was handed in, within limits.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::plugins::{MachineFault, is_python_plugin};

#[derive(Clone, Copy)]
pub struct SizeLimit {
    files: usize,
    megabytes: u64,
}

pub const ONE_SUBMISSION: SizeLimit = SizeLimit { files: 5000, megabytes: 256 };
pub const WHOLE_CLASS: SizeLimit = SizeLimit { files: 500_000, megabytes: 16 << 10 };

impl SizeLimit {
    fn check(self, found_files: usize, bytes: u64) -> Result<()> {
        let Self { files, megabytes } = self;
        ensure!(
            found_files <= files && bytes <= megabytes << 20,
            "is over the limit of {files} files or {megabytes} MB; hand in only the plugin"
        );
        Ok(())
    }
}

/// Whether a file's extension, in any letter case, is one of these.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Whether a file is named as Rust or Python is.
pub fn has_code_extension(path: &Path) -> bool {
    has_extension(path, &["rs", "py"])
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"]) && !path.is_dir()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What editors, archivers, compilers and pip leave behind.
fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "__pycache__", "site-packages", "target"].iter().any(|it| name == *it)
}

/// What lies directly in a folder, in order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let paths = walk.filter_entry(|entry| !is_ignored(entry.file_name()));
    let paths: Result<_, walkdir::Error> = paths.map(|entry| Ok(entry?.into_path())).collect();
    paths.with_context(|| format!("cannot list {}", folder.display()))
}

/// The regular files of a submission. Links are left out, since they can lead to another's work.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    ensure!(!path.is_symlink(), "is a link; hand in the files themselves");
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.file_name())) {
        let entry = entry.context("cannot be read")?;
        if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            files.push(entry.into_path());
        }
        ONE_SUBMISSION.check(files.len(), bytes)?;
    }
    Ok(files)
}

/// The name of each file and folder in a zip, at any depth. A damaged one has none.
pub fn names_in(zip: &Path) -> Vec<PathBuf> {
    let Some(Ok(mut archive)) = File::open(zip).ok().map(ZipArchive::new) else {
        return Vec::new();
    };
    let names = (0..archive.len()).filter_map(|at| archive.by_index_raw(at).ok()?.enclosed_name());
    names.filter(|name| !name.iter().any(is_ignored)).collect()
}

/// How many of a zip's Python files are plugins, and not one plugin's helpers.
pub fn python_plugins_in(zip: &Path) -> usize {
    let count = || {
        let folder = tempfile::tempdir().ok()?;
        let files = unpack(zip, folder.path(), WHOLE_CLASS).ok()?;
        Some(files.iter().filter(|file| is_python_plugin(file)).count())
    };
    let has_python = names_in(zip).iter().any(|name| has_extension(name, &["py"]));
    has_python.then(count).flatten().unwrap_or(0)
}

/// Writes the zip's regular files under `folder`, and nothing anywhere else. Gives their paths.
pub fn unpack(zip: &Path, folder: &Path, limit: SizeLimit) -> Result<Vec<PathBuf>> {
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    fs::create_dir_all(folder).context(MachineFault)?;
    let (mut files, mut bytes) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let name = member.enclosed_name().filter(|_| member.is_file());
        let Some(name) = name.filter(|name| !name.iter().any(is_ignored)) else {
            continue;
        };
        let (path, size) = (folder.join(name), member.size());
        bytes = bytes.saturating_add(size);
        limit.check(files.len() + 1, bytes)?;
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut member.take(size), &mut File::create(&path)?)?;
        files.push(path);
    }
    Ok(files)
}
