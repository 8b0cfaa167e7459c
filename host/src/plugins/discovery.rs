//! Finds plugins and loads them.

use std::collections::{BTreeMap, HashMap};
use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;

use super::build::{self, Access};
use super::catalog::{Catalog, Plugin, Rejected, is_library, is_named_as_stock};
use super::installation::Installation;
use super::machine::{apportion, is_machine_fault};
use super::python::{self, is_python_file, is_python_plugin};
use super::templates::is_untouched;
use super::{Runtime, libraries, platform};
use crate::text::one_line;

/// Where to look, besides among the stock plugins.
pub struct Search<'a> {
    pub installation: &'a Installation,
    /// Source files, crates, libraries, and folders of these.
    pub extra: &'a [PathBuf],
    /// Also take the source files in `plugins/` from the working folder.
    pub local: bool,
    /// Data and keys, which no build may read.
    pub secrets: &'a [PathBuf],
}

struct Candidate {
    path: PathBuf,
    stock: bool,
    added: bool,
}

impl Search<'_> {
    /// A plugin's failure is in the catalog. The machine's is an error.
    pub fn run(&self) -> Result<Catalog> {
        self.run_with(Err)
    }

    /// `on_fault` may turn the machine's failure into a cause for rejecting a file, and so go on.
    pub fn run_with(&self, on_fault: fn(anyhow::Error) -> Result<String>) -> Result<Catalog> {
        let access = Access { secrets: self.secrets, ..Access::default() };
        let outcomes: Vec<_> = (self.candidates()?.into_par_iter())
            .map(|Candidate { path, stock, added }| match self.installation.load(&path, &access) {
                Ok(loaded) => Ok(loaded.map(|plugin| Plugin { stock, added, ..plugin })),
                Err(fault) => Ok(Err(Rejected::new(&path, on_fault(fault)?))),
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
            added.extend(local.into_iter().filter(|path| is_source(path)));
        }
        let all = added.clone();
        added.retain(|path| !self.gives_way(path, &all));
        let installed = self.installation.installed()?.into_iter().map(|path| (path, false));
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

    /// A kit has its starter in both languages, and the one that has been edited counts. Until then
    /// it is that in Python, which needs no compiler, if this machine can run it.
    fn gives_way(&self, path: &Path, all: &[PathBuf]) -> bool {
        let is_python = is_python_file(path);
        let twin = path.with_extension(if is_python { "rs" } else { "py" });
        all.contains(&twin)
            && is_untouched(path)
            && (!is_untouched(&twin) || is_python != self.installation.interpreter().is_ok())
    }
}

impl Installation {
    /// Loads one source file, crate or library on its own, building it if it has changed.
    ///
    /// The outer error is the machine's, and says nothing about the plugin.
    pub fn load(&self, path: &Path, access: &Access) -> Result<Result<Plugin, Rejected>> {
        platform::prepare_host();
        let loaded = match is_python_file(path) {
            true => python::load(self, path, access),
            false => self.load_library(path, access),
        };
        let loading = || format!("cannot load {}", one_line(&path.to_string_lossy(), 300));
        Ok(apportion(loaded).with_context(loading)?.map_err(|cause| Rejected::new(path, cause)))
    }

    fn load_library(&self, path: &Path, access: &Access) -> Result<Plugin> {
        let libraries::Stored { manifest, library, hash, .. } = if build::is_source_file(path)
            || build::is_crate(path)
        {
            libraries::admit(self, &build::drop_in(self, path, access)?)?
        } else if path.is_dir() {
            bail!("is a folder with no Cargo.toml; give a .py or .rs file, a crate or a library")
        } else {
            libraries::admit(self, path)?
        };
        Ok(Plugin {
            manifest,
            origin: path.to_owned(),
            library,
            runtime: Runtime::Native(self.program.clone()),
            version: hash.clone(),
            hash,
            stock: false,
            added: true,
            resources: BTreeMap::new(),
        })
    }

    /// Builds, once, a stock plugin that is too heavy to build for everyone. `None` if there is no such.
    pub fn load_optional_stock(&self, name: &str) -> Result<Option<Plugin>> {
        let Some(library) = self.optional_stock(name)? else {
            return Ok(None);
        };
        let plugin =
            self.load(&library, &Access::default())?.map_err(|rejected| anyhow!("{rejected}"))?;
        Ok(Some(Plugin { stock: true, added: false, ..plugin }))
    }

    /// The libraries beside the program. `cargo install` puts none there, so then they are built.
    fn installed(&self) -> Result<Vec<PathBuf>> {
        let program =
            fs::canonicalize(&self.program).context("cannot find the program's folder")?;
        let mut libraries = entries(program.parent().unwrap_or(&program))?;
        libraries.retain(|path| path.extension().is_some_and(|e| e == DLL_EXTENSION));
        // Cargo leaves the Python extension there too.
        libraries.retain(|path| {
            !path.ends_with(format!("{DLL_PREFIX}sensemble_python.{DLL_EXTENSION}"))
        });
        if !libraries.iter().any(|path| is_named_as_stock(path)) {
            libraries.extend(entries(&self.stock()?)?);
        }
        Ok(libraries)
    }
}

/// The plugins that a path stands for: itself, or those in a folder.
pub fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    let kind =
        fs::metadata(path).with_context(|| format!("cannot find plugins at {}", path.display()))?;
    if !kind.is_dir() || build::is_crate(path) {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = entries(path)?;
    found.retain(|path| is_library(path) || is_source(path) || build::is_crate(path));
    if found.is_empty() {
        tracing::warn!("{} holds no .rs file, Python plugin, crate or library", path.display());
    }
    Ok(found)
}

fn is_source(path: &Path) -> bool {
    build::is_source_file(path) || is_python_plugin(path)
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
