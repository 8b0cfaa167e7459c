//! Makes a folder hold given files, touching only those that differ, so that Cargo rebuilds little.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::plugins::hashing::write_atomically;

/// File contents by relative path.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub fn mirror(tree: &Tree, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in WalkDir::new(folder).min_depth(1).contents_first(true) {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder).expect("the walk starts there");
        if entry.file_type().is_dir() {
            // This fails, as it should, if a file in it is kept.
            let _ = fs::remove_dir(entry.path());
        } else if !tree.contains_key(name) {
            fs::remove_file(entry.path())?;
        }
    }
    for (path, bytes) in tree {
        let path = folder.join(path);
        if !fs::read(&path).is_ok_and(|old| old == *bytes) {
            write_atomically(&path, bytes)?;
        }
    }
    Ok(())
}
