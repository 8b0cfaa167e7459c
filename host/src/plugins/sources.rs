//! The project's own files that travel inside the program, so that it works without a checkout.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry};

use super::hashing::key;

/// What a drop-in is compiled against.
pub(super) const SDK: &[&str] = &["Cargo.toml", "Cargo.lock", "plugin-api/", "plugins/toolkit/"];
/// What the stock plugins are compiled from.
pub(super) const STOCK: &[&str] = &["Cargo.toml", "Cargo.lock", "plugin-api/", "plugins/"];

/// Files by their paths from the project's root.
#[derive(Default)]
pub struct Sources {
    files: BTreeMap<String, &'static [u8]>,
    sdk_hash: OnceLock<String>,
}

impl Sources {
    pub fn new(files: &[(&str, &'static [u8])], folders: &'static [(&str, Dir<'static>)]) -> Self {
        let files = files.iter().map(|&(path, bytes)| (path.to_owned(), bytes)).collect();
        let mut sources = Self { files, ..Self::default() };
        folders.iter().for_each(|(path, folder)| sources.add(path, folder));
        sources
    }

    /// Leaves out what working in the checkout leaves behind.
    fn add(&mut self, path: &str, folder: &'static Dir<'static>) {
        for entry in folder.entries() {
            let name = entry.path().file_name().unwrap_or_default().to_string_lossy();
            let path = format!("{path}/{name}");
            match entry {
                _ if name.starts_with('.') || name == "target" || name == "runs" => {}
                DirEntry::Dir(folder) => self.add(&path, folder),
                DirEntry::File(file) => _ = self.files.insert(path, file.contents()),
            }
        }
    }

    /// The files whose paths start with any of `prefixes`, in order.
    pub fn under(&self, prefixes: &[&str]) -> Vec<(&str, &'static [u8])> {
        let files = self.files.iter().map(|(path, &bytes)| (path.as_str(), bytes));
        files.filter(|(path, _)| prefixes.iter().any(|prefix| path.starts_with(prefix))).collect()
    }

    pub fn get(&self, path: &str) -> Option<&'static [u8]> {
        self.files.get(path).copied()
    }

    /// The folder of the stock plugin that has this name.
    pub fn stock_crate(&self, name: &str) -> Option<&str> {
        let mut crates = self.files.keys().filter_map(|path| path.strip_suffix("/Cargo.toml"));
        crates.find(|path| path.starts_with("plugins/") && path.split('/').nth(2) == Some(name))
    }

    pub(super) fn hash(&self, prefixes: &[&str]) -> String {
        key(&Vec::from_iter(
            self.under(prefixes).into_iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]),
        ))
    }

    pub(super) fn sdk_hash(&self) -> &str {
        self.sdk_hash.get_or_init(|| self.hash(SDK))
    }
}
