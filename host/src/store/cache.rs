//! Keeps finished work, under a hash of everything that it depends on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sensemble_api::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::plugins::{hash_parts, write_atomically};

const DEFAULT_LIMIT_MB: u64 = 2048;

pub type Key = blake3::Hash;

/// The key for work that depends on exactly these parts.
pub fn key(parts: &[&[u8]]) -> Key {
    hash_parts(
        blake3::Hasher::new_derive_key(concat!("sensemble ", env!("CARGO_PKG_VERSION"))),
        parts,
    )
}

/// One file for each entry, written atomically, so runs can share it without locks.
#[derive(Clone)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// Only grading keeps failures, so that an unchanged submission does not hang twice.
    failures: Option<PathBuf>,
}

pub struct Entry {
    path: PathBuf,
    pub bytes: u64,
    used: SystemTime,
}

impl Cache {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: Some(folder.join("results")), failures: None }
    }

    /// One that neither reads nor writes.
    pub fn off() -> Self {
        Self { folder: None, failures: None }
    }

    pub fn keeping_failures_in(self, folder: PathBuf) -> Self {
        Self { failures: self.folder.as_ref().map(|_| folder), ..self }
    }

    /// The place for work that failed. It is off unless it has been given a folder.
    pub fn failures(&self) -> Self {
        Self { folder: self.failures.clone(), failures: None }
    }

    /// The value under `key`. A damaged entry counts as missing.
    pub fn get<T: DeserializeOwned>(&self, key: &Key) -> Option<T> {
        wire::decode(&self.read(key)?[blake3::OUT_LEN..]).ok()
    }

    /// An entry whose checksum is right: that, and then the value.
    fn read(&self, key: &Key) -> Option<Vec<u8>> {
        let path = self.path(key)?;
        let bytes = fs::read(&path).ok()?;
        let (checksum, value) = bytes.split_first_chunk()?;
        if blake3::keyed_hash(key.as_bytes(), value) != *checksum {
            return None;
        }
        // The time of last use decides what is evicted first.
        let _ = File::options()
            .append(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        Some(bytes)
    }

    /// Stores a value. A full or read-only disk only means that the work is done again.
    pub fn put<T: Serialize>(&self, key: &Key, value: &T) {
        if let Some(path) = self.path(key) {
            write_entry(&path, key, &wire::encode(value));
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |file: fs::DirEntry| {
            let about = file.metadata().ok()?;
            Some(Entry { path: file.path(), bytes: about.len(), used: about.modified().ok()? })
        };
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten().filter_map(entry).collect()
    }

    /// Evicts the entries that were used longest ago, until the rest fit in `most_bytes`.
    pub fn trim_to(&self, most_bytes: u64) {
        let mut entries = self.entries();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.used));
        let mut total = 0;
        for entry in entries {
            total += entry.bytes;
            if total > most_bytes || most_bytes == 0 {
                // Another run may have evicted it already.
                let _ = fs::remove_file(entry.path);
            }
        }
    }

    fn path(&self, key: &Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(key.to_hex().as_str()))
    }
}

fn write_entry(path: &Path, key: &Key, value: &[u8]) {
    let checksum = blake3::keyed_hash(key.as_bytes(), value);
    if let Err(error) = write_atomically(path, &[checksum.as_bytes(), value].concat()) {
        tracing::debug!("cannot write to {}: {error}", path.display());
    }
}

/// The most that the cache may hold, in bytes.
pub fn limit() -> Result<u64> {
    let given = std::env::var("SENSEMBLE_CACHE_MB").ok().map(|megabytes| megabytes.parse::<u64>());
    let megabytes =
        given.transpose().context("SENSEMBLE_CACHE_MB must be a whole number of megabytes")?;
    Ok(megabytes.unwrap_or(DEFAULT_LIMIT_MB).saturating_mul(1 << 20))
}
