//! Finds the plugins that are present, and says why any file did not load.

use std::collections::{BTreeMap, HashMap};
use std::env::{self, consts::DLL_PREFIX};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use sensemble_api::Manifest;

use super::build::{self, Access};
use super::machine::{apportion, is_machine_fault};
use super::{one_line, plain_text, platform, store};

#[derive(Clone, Debug)]
pub struct Plugin {
    pub manifest: Manifest,
    /// The source file, crate or library that it came from.
    pub origin: PathBuf,
    /// The copy that workers load.
    pub library: PathBuf,
    /// The library's BLAKE3 hash, in hex.
    pub hash: String,
    /// It ships with sensemble.
    pub stock: bool,
    /// The user asked for it, by `--plugins`, in the experiment or as `plugins/*.rs`.
    pub added: bool,
}

#[derive(Clone, Debug)]
pub struct Rejected {
    /// Taken from the file's name.
    pub name: String,
    pub origin: PathBuf,
    /// Completes a sentence that starts with the path. A compiler's message may follow on more lines.
    pub cause: String,
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Sorted by name.
    pub plugins: Vec<Plugin>,
    pub rejected: Vec<Rejected>,
}

impl Catalog {
    pub fn get(&self, name: &str) -> Option<&Plugin> {
        self.plugins.iter().find(|plugin| plugin.manifest.name == name)
    }
}

/// Where to look, besides among the stock plugins.
#[derive(Clone, Copy, Default)]
pub struct Search<'a> {
    /// Source files, crates, libraries, and folders of these.
    pub extra: &'a [PathBuf],
    /// Also take `plugins/*.rs` from the working folder.
    pub local: bool,
    /// Data and keys, which no build may read.
    pub secrets: &'a [PathBuf],
}

/// The stock plugins, `extra` and `plugins/*.rs`, for a listing: it goes on when the machine fails.
pub fn discover(extra: &[PathBuf]) -> Result<Catalog> {
    Search { extra, local: true, secrets: &[] }
        .run_with(|path, fault| Ok(Rejected::new(path, format!("was not tried: {fault:#}"))))
}

struct Candidate {
    path: PathBuf,
    stock: bool,
    added: bool,
}

impl Search<'_> {
    /// A plugin's failure is in the catalog. The machine's is an error.
    pub fn run(&self) -> Result<Catalog> {
        self.run_with(|path, fault| Err(fault.context(loading(path))))
    }

    fn run_with(
        &self,
        on_fault: impl Fn(&Path, anyhow::Error) -> Result<Rejected> + Sync,
    ) -> Result<Catalog> {
        platform::prepare_host();
        let access = Access { secrets: self.secrets, ..Access::default() };
        let outcomes: Vec<_> = (self.candidates()?.into_par_iter())
            .map(|Candidate { path, stock, added }| match try_load(&path, &access) {
                Ok(loaded) => Ok(loaded.map(|plugin| Plugin { stock, added, ..plugin })),
                Err(fault) => on_fault(&path, fault).map(Err),
            })
            .collect::<Result<_>>()?;
        let mut catalog = Catalog::default();
        // Some file systems ignore case, and each name is also that of an answer file.
        let mut by_name: BTreeMap<String, Vec<Plugin>> = BTreeMap::new();
        for outcome in outcomes {
            match outcome {
                Ok(plugin) => {
                    by_name.entry(plugin.manifest.name.to_lowercase()).or_default().push(plugin)
                }
                Err(rejected) => catalog.rejected.push(rejected),
            }
        }
        for namesakes in by_name.values() {
            catalog.settle(namesakes);
        }
        catalog.rejected.sort_by(|a, b| (&a.name, &a.origin).cmp(&(&b.name, &b.origin)));
        Ok(catalog)
    }

    fn candidates(&self) -> Result<Vec<Candidate>> {
        let mut added = Vec::new();
        for path in self.extra {
            added.extend(expand(path)?);
        }
        if self.local {
            let local = match entries(Path::new("plugins")) {
                Err(error) if is_machine_fault(&error) => return Err(error),
                listing => listing.unwrap_or_default(),
            };
            added.extend(local.into_iter().filter(|path| build::is_source_file(path)));
        }
        let installed = installed()?.into_iter().map(|path| (path, false));
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut seen: HashMap<PathBuf, usize> = HashMap::new();
        for (path, added) in installed.chain(added.into_iter().map(|path| (path, true))) {
            let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
            let index = *seen.entry(real).or_insert_with(|| {
                candidates.push(Candidate {
                    stock: !added && is_named_as_stock(&path),
                    path,
                    added,
                });
                candidates.len() - 1
            });
            candidates[index].added |= added;
        }
        Ok(candidates)
    }
}

impl Catalog {
    /// Nobody replaces a stock plugin by taking its name. Among others, nobody wins.
    fn settle(&mut self, namesakes: &[Plugin]) {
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

    fn new(origin: &Path, cause: String) -> Self {
        let stem = stem(origin);
        let name = match stem.strip_prefix("stock_") {
            Some(name) => name.replace('_', "-"),
            None => one_line(&stem, 64),
        };
        Self { name, origin: origin.to_owned(), cause: plain_text(&cause) }
    }
}

/// Loads one source file, crate or library on its own, building it if it has changed.
///
/// The outer error is the machine's, and says nothing about the plugin.
pub fn load(path: &Path, access: &Access) -> Result<Result<Plugin, Rejected>> {
    platform::prepare_host();
    try_load(path, access).with_context(|| loading(path))
}

fn loading(path: &Path) -> String {
    format!("cannot load {}", one_line(&path.to_string_lossy(), 300))
}

fn try_load(path: &Path, access: &Access) -> Result<Result<Plugin, Rejected>> {
    let stored = if build::is_source_file(path) || build::is_crate(path) {
        build::drop_in(path, access).and_then(|library| store::admit(&library))
    } else if path.is_dir() {
        Err(anyhow!("is a folder with no Cargo.toml; give a .rs file, a crate or a library"))
    } else {
        store::admit(path)
    };
    Ok(match apportion(stored)? {
        Ok(store::Stored { manifest, library, hash, .. }) => Ok(Plugin {
            manifest,
            origin: path.to_owned(),
            library,
            hash,
            stock: false,
            added: true,
        }),
        Err(cause) => Err(Rejected::new(path, cause)),
    })
}

/// Builds, once, a stock plugin that is too heavy to build for everyone. `None` if there is no such.
pub fn load_optional_stock(name: &str) -> Result<Option<Plugin>> {
    let Some(library) = build::optional_stock(name)? else {
        return Ok(None);
    };
    let plugin = load(&library, &Access::default())?.map_err(|rejected| anyhow!("{rejected}"))?;
    Ok(Some(Plugin { stock: true, added: false, ..plugin }))
}

/// The libraries beside the program. `cargo install` puts none there, so then they are built.
fn installed() -> Result<Vec<PathBuf>> {
    let program = env::current_exe()
        .and_then(fs::canonicalize)
        .context("cannot find this program's folder")?;
    let mut libraries = entries(program.parent().unwrap_or(&program))?;
    libraries.retain(|path| path.extension().is_some_and(|e| e == env::consts::DLL_EXTENSION));
    if !libraries.iter().any(|path| is_named_as_stock(path)) {
        libraries.extend(entries(&build::stock()?)?);
    }
    Ok(libraries)
}

/// The plugins that a path stands for: itself, or those in a folder.
pub fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    let kind =
        fs::metadata(path).with_context(|| format!("cannot find plugins at {}", path.display()))?;
    if !kind.is_dir() || build::is_crate(path) {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = entries(path)?;
    found.retain(|path| is_library(path) || build::is_source_file(path) || build::is_crate(path));
    if found.is_empty() {
        tracing::warn!("{} holds no .rs file, crate or library", path.display());
    }
    Ok(found)
}

/// Sorted, and without the hidden files that editors leave.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let visible =
        listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// Another system's libraries count too, so that their owner hears why they do not load.
pub fn is_library(path: &Path) -> bool {
    path.extension().is_some_and(|e| e == "so" || e == "dylib" || e == "dll")
}

fn is_named_as_stock(path: &Path) -> bool {
    stem(path).starts_with("stock_")
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy();
    let bare = stem.strip_prefix(DLL_PREFIX).filter(|_| is_library(path));
    bare.unwrap_or(&stem).to_owned()
}
