//! Bytes that the host writes once and any number of workers map read-only.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

pub struct SharedBytes {
    /// Where a worker finds the bytes, before it enters its sandbox.
    pub path: PathBuf,
    /// They last as long as this does.
    _file: Box<dyn Send + Sync>,
}

impl SharedBytes {
    pub fn new(bytes: &[u8]) -> anyhow::Result<Self> {
        Self::written(|file| file.write_all(bytes))
    }

    pub fn written(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<Self> {
        let write = || -> io::Result<Self> {
            #[cfg(target_os = "linux")]
            if super::KERNEL.linux {
                let (file, path) = super::linux::sealed_memory(fill)?;
                return Ok(Self { path, _file: Box::new(file) });
            }
            let mut file = NamedTempFile::with_prefix("sensemble-")?;
            fill(&mut file)?;
            Ok(Self { path: file.path().to_owned(), _file: Box::new(file.into_temp_path()) })
        };
        write().context("cannot share the data with the plugins' workers")
    }
}

/// Maps shared bytes for the rest of the process's life.
pub fn map_shared(path: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: the bytes are sealed against change on Linux. Elsewhere they are a private temporary
    // file, which the host never writes again.
    let map = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
    Ok(Box::leak(Box::new(map)))
}
