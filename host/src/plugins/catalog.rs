//! The plugins that are present, and the files that did not load.

use std::env::consts::DLL_PREFIX;
use std::fmt;
use std::path::{Path, PathBuf};

use sensemble_api::Manifest;

use super::{Resources, Runtime};
use crate::text::{one_line, plain_text};

#[derive(Clone, Debug)]
pub struct Plugin {
    pub manifest: Manifest,
    /// The source file, crate or library that it came from.
    pub origin: PathBuf,
    /// The copy that workers load.
    pub library: PathBuf,
    pub runtime: Runtime,
    /// The BLAKE3 hash of the library or the Python code, in hex.
    pub hash: String,
    /// Changes with anything that its results may depend on, such as Python's packages.
    pub version: String,
    /// It ships with sensemble.
    pub stock: bool,
    /// The user asked for it, by `--plugins`, in the experiment or in `plugins/`.
    pub added: bool,
    /// The files that it may open.
    pub resources: Resources,
}

#[derive(Clone, Debug)]
pub struct Rejected {
    /// Taken from the file's name.
    pub name: String,
    pub origin: PathBuf,
    /// Completes a sentence that starts with the path. A compiler's message may follow on more lines.
    pub cause: String,
}

#[derive(Clone, Default)]
pub struct Catalog {
    /// Sorted by name.
    pub plugins: Vec<Plugin>,
    pub rejected: Vec<Rejected>,
    /// Those of the experiment.
    pub resources: Resources,
}

impl Catalog {
    pub fn get(&self, name: &str) -> Option<&Plugin> {
        self.plugins.iter().find(|plugin| plugin.manifest.name == name)
    }

    /// Nobody replaces a stock plugin by taking its name. Among others, nobody wins.
    pub(super) fn settle(&mut self, namesakes: &[Plugin]) {
        for plugin in namesakes {
            let mut rivals = namesakes.iter().filter(|other| other.origin != plugin.origin);
            match rivals.find(|rival| rival.stock || !plugin.stock) {
                None => self.plugins.push(plugin.clone()),
                Some(rival) => {
                    let (name, rival) = (&plugin.manifest.name, rival.origin.display().to_string());
                    let rival = one_line(&rival, 300);
                    let cause =
                        format!("has the name `{name}`, and so has {rival}; rename one of them");
                    self.rejected.push(Rejected::new(&plugin.origin, cause));
                }
            }
        }
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", one_line(&self.origin.to_string_lossy(), 300), self.cause)
    }
}

impl Rejected {
    pub fn is_stock(&self) -> bool {
        is_named_as_stock(&self.origin)
    }

    pub(super) fn new(origin: &Path, cause: String) -> Self {
        let stem = stem(origin);
        let name = match stem.strip_prefix("stock_") {
            Some(name) => name.replace('_', "-"),
            None => one_line(&stem, 64),
        };
        Self { name, origin: origin.to_owned(), cause: plain_text(&cause) }
    }
}

/// Another system's libraries count too, so that their owner hears why they do not load.
pub fn is_library(path: &Path) -> bool {
    path.extension().is_some_and(|e| e == "so" || e == "dylib" || e == "dll")
}

pub(super) fn is_named_as_stock(path: &Path) -> bool {
    stem(path).starts_with("stock_")
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy();
    let bare = stem.strip_prefix(DLL_PREFIX).filter(|_| is_library(path));
    bare.unwrap_or(&stem).to_owned()
}
