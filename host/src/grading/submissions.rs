//! Finds the submissions in a folder, and the plugin in each.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use memchr::memmem;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::plugins::{RESERVED_NAMES, is_crate, is_library, is_source_file};
use crate::text::one_line;

const LONGEST_NAME: usize = 56;
const MOST_FILES: usize = 5000;
const LARGEST_MB: u64 = 256;

/// Those who were to hand something in.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The roster's names that have no submission.
    pub absent: Vec<String>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

/// One file or folder that somebody handed in.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Unique in any case of letters, and safe as a file's name.
    pub name: String,
    pub path: PathBuf,
    /// What the class sees in place of the name, if there is a roster.
    pub alias: Option<String>,
}

impl Submission {
    pub fn file_name(&self) -> String {
        one_line(&self.path.file_name().unwrap_or_default().to_string_lossy(), 200)
    }

    pub fn public_name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.name)
    }
}

pub fn find(folder: &Path, is_single: bool) -> Result<Class> {
    let shown = folder.display();
    ensure!(folder.exists(), "there is no folder of submissions at {shown}");
    let mut paths = Vec::new();
    if is_single || !folder.is_dir() || is_crate(folder) {
        paths.push(fs::canonicalize(folder)?);
    } else {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot list {shown}"))? {
            let entry = entry?;
            paths.extend((!is_ignored(&entry.file_name())).then(|| entry.path()));
        }
    }
    paths.sort();
    let (paths, strays): (Vec<_>, Vec<_>) =
        (paths.into_iter()).partition(|path| path.is_dir() || may_hold_plugin(path));
    ensure!(
        !paths.is_empty(),
        "{shown} holds no submission; each is a .rs file, a folder or a zip"
    );
    let strays = Vec::from_iter(strays.iter().flat_map(|path| path.file_name()?.to_str()));
    let note =
        format!("Not graded, being no .rs file, folder, zip or library: {}.", strays.join(", "));
    Ok(Class {
        submissions: named(paths),
        absent: Vec::new(),
        notes: Vec::from_iter((!strays.is_empty()).then(|| one_line(&note, 2000))),
    })
}

pub fn is_zip(path: &Path) -> bool {
    let extension = path.extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

fn may_hold_plugin(file: &Path) -> bool {
    is_source_file(file) || is_zip(file) || is_library(file)
}

/// What editors, archivers and compilers leave behind.
pub fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "target"
}

/// The name that a file or folder gives: `Team #4 (late).rs` is `Team-4-late`.
pub fn name_of(file_name: &str) -> String {
    let path = Path::new(file_name);
    let stem = path.file_stem().filter(|_| may_hold_plugin(path));
    let text: String = stem.and_then(OsStr::to_str).unwrap_or(file_name).nfc().collect();
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let name = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-");
    match name.is_empty() {
        true => "unnamed".to_owned(),
        false => name.chars().take(LONGEST_NAME).collect(),
    }
}

/// Where names clash, the later ones get a number that is nobody's own name.
fn named(paths: Vec<PathBuf>) -> Vec<Submission> {
    let own = |path: &PathBuf| name_of(&path.file_name().unwrap_or_default().to_string_lossy());
    let wanted = BTreeSet::from_iter(paths.iter().map(|path| own(path).to_lowercase()));
    let mut taken = BTreeSet::from(RESERVED_NAMES.map(str::to_owned));
    taken.insert("reference".to_owned());
    let submission = |path: PathBuf| {
        let own = own(&path);
        let numbered = (2..).map(|number| format!("{own}-{number}"));
        let spare = numbered.filter(|name| !wanted.contains(&name.to_lowercase()));
        let mut names = [own.clone()].into_iter().chain(spare);
        let name = names.find(|name| taken.insert(name.to_lowercase()));
        Submission { name: name.expect("there is always another number"), path, alias: None }
    };
    paths.into_iter().map(submission).collect()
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
        check_size(files.len(), bytes)?;
    }
    Ok(files)
}

pub fn check_size(files: usize, bytes: u64) -> Result<()> {
    ensure!(
        files <= MOST_FILES && bytes <= LARGEST_MB << 20,
        "is over the limit of {MOST_FILES} files or {LARGEST_MB} MB; hand in only the plugin"
    );
    Ok(())
}

/// The source file, crate or library to load, among the `files` under `root`.
pub fn plugin_among(root: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let sources = || files.iter().filter(|file| is_source_file(file));
    let mut exporting = Vec::new();
    for file in sources() {
        let text = fs::read(file).context("cannot be read")?;
        let has = |name| memmem::find(&text, name).is_some();
        if has(b"export_classifier!".as_slice()) || has(b"export_metric!") {
            exporting.push(file);
        }
    }
    let crate_or_file = |file: &PathBuf| {
        let mut folders = file.ancestors().take_while(|folder| folder.starts_with(root));
        let owner = folders.find(|folder| files.contains(&folder.join("Cargo.toml")));
        owner.unwrap_or(file).to_owned()
    };
    // Each of these is tried only if those before it found nothing.
    let choices: [BTreeSet<PathBuf>; 3] = [
        exporting.into_iter().map(crate_or_file).collect(),
        sources().map(crate_or_file).collect(),
        files.iter().filter(|file| is_library(file)).cloned().collect(),
    ];
    let Some(found) = choices.into_iter().find(|found| !found.is_empty()) else {
        bail!("holds no plugin; hand in a .rs file or a crate");
    };
    let inside = found.iter().flat_map(|path| path.strip_prefix(root));
    let list = Vec::from_iter(inside.map(Path::to_string_lossy)).join(", ");
    ensure!(
        found.len() == 1,
        "holds several that could be the plugin ({}); hand in one",
        one_line(&list, 300)
    );
    Ok(found.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_plain_and_never_clash() {
        let files = [
            "=A1+<b>.rs",
            "Team #4 (late)",
            "a-2.zip",
            "a.rs",
            "A",
            "ensemble.rs",
            "e\u{301}.v2",
            "!",
        ];
        let submissions = named(files.map(PathBuf::from).to_vec());
        let names = Vec::from_iter(submissions.iter().map(|submission| &submission.name));
        assert_eq!(
            names,
            ["A1-b", "Team-4-late", "a-2", "a", "A-3", "ensemble-2", "é-v2", "unnamed"]
        );
    }
}
