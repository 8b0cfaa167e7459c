//! Bytes that the host writes once and any number of workers map read-only.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::{NamedTempFile, TempPath};

pub struct SharedBytes(Backing);

enum Backing {
    #[cfg(target_os = "linux")]
    Sealed {
        _open: File,
        path: PathBuf,
    },
    Temporary(TempPath),
}

impl SharedBytes {
    pub fn new(bytes: &[u8]) -> anyhow::Result<Self> {
        let backing = || -> io::Result<Backing> {
            #[cfg(target_os = "linux")]
            if super::KERNEL.linux {
                let (_open, path) = super::linux::sealed_memory(bytes)?;
                return Ok(Backing::Sealed { _open, path });
            }
            let mut file = NamedTempFile::with_prefix("sensemble-")?;
            file.write_all(bytes)?;
            Ok(Backing::Temporary(file.into_temp_path()))
        };
        backing().map(Self).context("cannot share the data with the plugins' workers")
    }

    /// Where a worker finds the bytes, before it enters its sandbox.
    pub(crate) fn path(&self) -> PathBuf {
        match &self.0 {
            #[cfg(target_os = "linux")]
            Backing::Sealed { path, .. } => path.clone(),
            Backing::Temporary(path) => path.to_path_buf(),
        }
    }
}

/// Maps shared bytes for the rest of the process's life.
pub fn map_shared(path: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: the bytes are sealed against change on Linux. Elsewhere they are a private temporary
    // file, which the host never writes again.
    let map = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
    Ok(Box::leak(Box::new(map)))
}
