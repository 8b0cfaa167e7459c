//! Checks files against pinned SHA-256 hashes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::input::files::cannot_read;

/// The SHA-256 of some files' bytes, one file after another, as `cat FILE... | sha256sum` gives it.
pub fn sha256_of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<String> {
    let mut hash = Sha256::new();
    for path in paths {
        let file = File::open(&path).with_context(|| cannot_read(path.as_ref()))?;
        update(&mut hash, &file)?;
    }
    Ok(digits(hash))
}

/// The SHA-256 of the rest of an open file. Windows lets no other handle read one that is locked.
pub(super) fn sha256_of_open(file: &File) -> io::Result<String> {
    let mut hash = Sha256::new();
    update(&mut hash, file)?;
    Ok(digits(hash))
}

fn update(hash: &mut Sha256, mut file: &File) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    while let count @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..count]);
    }
    Ok(())
}

fn digits(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn check_hash(found: &str, expected: &str) -> Result<()> {
    ensure!(
        found.eq_ignore_ascii_case(expected),
        "its SHA-256 is {found}, not the pinned {expected}, so nothing was kept; \
         try again, and check whether a proxy alters downloads"
    );
    Ok(())
}
