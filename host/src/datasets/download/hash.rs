//! Checks files against pinned SHA-256 hashes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

/// The SHA-256 of some files' bytes, one file after another, as `cat FILE... | sha256sum` gives it.
pub fn sha256_of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<String> {
    sha256_of_open(paths.into_iter().map(File::open))
}

/// The same for the rest of open files. Windows lets no other handle read one that is locked.
pub fn sha256_of_open(
    files: impl IntoIterator<Item = io::Result<impl Read>>,
) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    for file in files {
        let mut file = file?;
        while let count @ 1.. = file.read(&mut buffer)? {
            hash.update(&buffer[..count]);
        }
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

pub fn check_hash(found: &str, expected: &str) -> Result<()> {
    ensure!(
        found.eq_ignore_ascii_case(expected),
        "its SHA-256 is {found}, not the pinned {expected}, so nothing was kept; \
         try again, and check whether a proxy alters downloads"
    );
    Ok(())
}
