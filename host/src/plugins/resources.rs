//! Read-only files that plugins may ask for, such as word vectors.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sensemble_api::Manifest;
use serde::{Deserialize, Serialize};

use super::Plugin;
use super::hashing::{hash_file_once, is_same_file};

/// By the names that plugins know them by.
pub type Resources = BTreeMap<String, Resource>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resource {
    /// Absolute, and without links.
    pub path: String,
    /// BLAKE3, in hex.
    pub hash: String,
}

impl Resource {
    /// Refuses one of the `secrets`, under whatever name, and a copy of one.
    pub fn open(path: &Path, secrets: &[PathBuf]) -> Result<Self> {
        let shown = path.display();
        let real = fs::canonicalize(path).with_context(|| format!("cannot read {shown}"))?;
        ensure!(real.is_file(), "{shown} is not a file; give each file a name of its own");
        let hash = hash_file_once(&real).with_context(|| format!("cannot read {shown}"))?;
        for secret in secrets.iter().flat_map(fs::canonicalize) {
            ensure!(
                !is_same_file(&real, &secret) && !real.starts_with(&secret),
                "{shown} holds this experiment's data or key, which no plugin may read"
            );
        }
        let path = real.to_str().with_context(|| format!("the path of {shown} is not UTF-8"))?;
        Ok(Self { path: path.to_owned(), hash })
    }
}

impl Plugin {
    /// Takes those that it asks for, so that no other has a bearing on its cached results.
    pub fn offer(&mut self, resources: &Resources) {
        let names = self.manifest.inputs().filter_map(Manifest::resource_in);
        let found = names.filter_map(|name| Some((name.to_owned(), resources.get(name)?.clone())));
        self.resources = found.collect();
    }
}
