//! Where things that can be made again are kept.

use std::env;
use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

const BUILDS: &str = "builds";

/// The folder named by `SENSEMBLE_CACHE`, or else one in the user's cache. It may not exist yet.
pub fn cache_dir() -> PathBuf {
    named_by("SENSEMBLE_CACHE")
        .unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(env::temp_dir).join("sensemble"))
}

/// Holds the compiled API and toolkit. `SENSEMBLE_BUILDS` lets several caches share one.
pub fn builds_dir() -> PathBuf {
    named_by("SENSEMBLE_BUILDS").unwrap_or_else(|| cache_dir().join(BUILDS))
}

pub fn libraries_dir() -> PathBuf {
    cache_dir().join("libraries")
}

/// Deletes all that was compiled or copied into the cache. A shared folder of builds stays.
pub fn delete_builds() -> io::Result<()> {
    let folders = [libraries_dir(), cache_dir().join(BUILDS)];
    folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
}

pub fn named_by(variable: &str) -> Option<PathBuf> {
    // An empty value is no path, so it counts as unset.
    path::absolute(env::var_os(variable)?).ok()
}

/// Writes a whole file or nothing, so that runs can share a cache.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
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
