//! Where the worker program, the stock plugins and all that can be made again are.

use std::path::{self, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs, io};

use anyhow::Result;

use super::build::Sdk;
use super::python::Interpreter;
use super::sources::Sources;

const BUILDS: &str = "builds";

pub struct Installation {
    /// The `sensemble` program, which serves as each plugin's worker. Stock libraries lie beside it.
    pub program: PathBuf,
    pub cache: PathBuf,
    /// Holds the compiled API and drop-ins. Several caches may share one.
    pub builds: PathBuf,
    /// What plugins are compiled against. Without them, only built libraries load.
    pub sources: Sources,
    pub(super) sdk: OnceLock<Result<Sdk>>,
    pub(super) interpreter: OnceLock<Result<Arc<Interpreter>, String>>,
}

impl Installation {
    /// The folders need not exist yet.
    pub fn new(program: PathBuf, cache: PathBuf, sources: Sources) -> Self {
        Self {
            program,
            builds: cache.join(BUILDS),
            cache,
            sources,
            sdk: OnceLock::new(),
            interpreter: OnceLock::new(),
        }
    }

    /// With the folders that `SENSEMBLE_CACHE` and `SENSEMBLE_BUILDS` name, or else in the user's cache.
    pub fn from_environment(program: PathBuf, sources: Sources) -> Self {
        let usual = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("sensemble");
        let own = Self::new(program, named_by("SENSEMBLE_CACHE").unwrap_or_else(usual), sources);
        Self { builds: named_by("SENSEMBLE_BUILDS").unwrap_or(own.builds), ..own }
    }

    pub(super) fn libraries(&self) -> PathBuf {
        self.cache.join("libraries")
    }

    /// Deletes all that was compiled or copied into the cache. A shared folder of builds stays.
    pub fn delete_builds(&self) -> io::Result<()> {
        let folders = [self.libraries(), self.cache.join(BUILDS)];
        folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
    }
}

pub fn named_by(variable: &str) -> Option<PathBuf> {
    // An empty value is no path, so it counts as unset.
    path::absolute(env::var_os(variable)?).ok()
}
