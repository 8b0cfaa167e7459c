//! Names files by their contents, and writes them so that runs can share a cache.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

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
