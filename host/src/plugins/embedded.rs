//! The project's own files that travel inside the program, so that it works without a checkout.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, DirEntry};

use super::folders::key;

/// Files and folders, each with its path from the project's root.
pub struct Project {
    pub files: &'static [(&'static str, &'static [u8])],
    pub folders: &'static [(&'static str, Dir<'static>)],
}

type Files = BTreeMap<String, &'static [u8]>;

static FILES: OnceLock<Files> = OnceLock::new();

impl Project {
    /// The program calls this first, to hand its files to the library.
    pub fn install(&self) {
        let mut files: Files =
            self.files.iter().map(|&(path, bytes)| (path.to_owned(), bytes)).collect();
        for (path, folder) in self.folders {
            gather(path, folder, &mut files);
        }
        FILES.get_or_init(|| files);
    }
}

/// Leaves out what working in the checkout leaves behind.
fn gather(path: &str, folder: &Dir<'static>, files: &mut Files) {
    for entry in folder.entries() {
        let name = entry.path().file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{path}/{name}");
        match entry {
            _ if name.starts_with('.') || name == "target" || name == "runs" => {}
            DirEntry::Dir(folder) => gather(&path, folder, files),
            DirEntry::File(file) => _ = files.insert(path, file.contents()),
        }
    }
}

/// What a drop-in is compiled against.
pub(super) const SDK: &[&str] = &["Cargo.toml", "Cargo.lock", "plugin-api/", "plugins/toolkit/"];
/// What the stock plugins are compiled from.
pub(super) const STOCK: &[&str] = &["Cargo.toml", "Cargo.lock", "plugin-api/", "plugins/"];

/// The files whose paths start with any of `prefixes`, in order.
pub fn under(prefixes: &[&str]) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES
        .get()
        .into_iter()
        .flatten()
        .map(|(path, &bytes)| (path.as_str(), bytes))
        .filter(|(path, _)| prefixes.iter().any(|prefix| path.starts_with(prefix)))
}

/// The folder of the stock plugin that has this name.
pub fn stock_crate(name: &str) -> Option<&'static str> {
    let mut crates = under(&["plugins/"]).filter_map(|(path, _)| path.strip_suffix("/Cargo.toml"));
    crates.find(|path| path.split('/').nth(2) == Some(name))
}

pub(super) fn hash(prefixes: &[&str]) -> String {
    key(&under(prefixes).flat_map(|(path, bytes)| [path.as_bytes(), bytes]).collect::<Vec<_>>())
}

pub(super) fn sdk_hash() -> &'static str {
    static HASH: LazyLock<String> = LazyLock::new(|| hash(SDK));
    &HASH
}
