//! Names files by their contents, and writes them so that runs can share a cache.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;

use super::platform;

/// Writes a whole file or nothing, so that runs can share a cache.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// Gives nothing for a file that is missing or damaged.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// BLAKE3, in hex.
pub fn hash_file(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

/// Reads a file again only if it has been written since. A sweep asks at each of its points.
pub fn hash_file_once(path: &Path) -> io::Result<String> {
    static KNOWN: Mutex<BTreeMap<(PathBuf, String), String>> = Mutex::new(BTreeMap::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let version = (path.to_owned(), platform::stamp(&fs::metadata(path)?));
    if let Some(hash) = known().get(&version) {
        return Ok(hash.clone());
    }
    let hash = hash_file(path)?;
    known().insert(version, hash.clone());
    Ok(hash)
}

/// Whether two files hold the same bytes.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let size = |path: &Path| path.metadata().ok().filter(fs::Metadata::is_file).map(|it| it.len());
    size(a).is_some() && size(a) == size(b) && hash_file_once(a).ok() == hash_file_once(b).ok()
}

/// A file name that stands for all of `parts`.
pub fn key(parts: &[&[u8]]) -> String {
    hash_parts(blake3::Hasher::new(), parts).to_hex()[..32].to_owned()
}

/// Each part's length is hashed too, so that no two lists of parts run together into one.
pub fn hash_parts(mut hasher: blake3::Hasher, parts: &[&[u8]]) -> blake3::Hash {
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hasher.finalize()
}
