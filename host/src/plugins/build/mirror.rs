//! Makes a folder hold given files, touching only those that differ, so that Cargo rebuilds little.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::plugins::hashing::write_atomically;

/// File contents by relative path.
pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub fn mirror(tree: &Tree, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    remove_others(tree, folder, Path::new(""))?;
    for (path, bytes) in tree {
        let path = folder.join(path);
        if !fs::read(&path).is_ok_and(|old| old == *bytes) {
            write_atomically(&path, bytes)?;
        }
    }
    Ok(())
}

fn remove_others(tree: &Tree, root: &Path, below: &Path) -> io::Result<()> {
    for entry in fs::read_dir(root.join(below))? {
        let entry = entry?;
        let path = below.join(entry.file_name());
        if !entry.file_type()?.is_dir() {
            if !tree.contains_key(&path) {
                fs::remove_file(entry.path())?;
            }
        } else if tree.keys().any(|kept| kept.starts_with(&path) && *kept != path) {
            remove_others(tree, root, &path)?;
        } else {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}
