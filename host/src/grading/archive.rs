//! Unpacks a submission that came as a zip.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::submissions::{check_size, is_ignored};
use crate::plugins::MachineFault;

/// Writes the zip's regular files under `folder`, and nothing anywhere else.
pub fn unpack(zip: &Path, folder: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    fs::create_dir_all(folder).context(MachineFault)?;
    let (mut files, mut bytes) = (0, 0u64);
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let name = member.enclosed_name().filter(|_| member.is_file());
        let Some(name) = name.filter(|name| !name.iter().any(is_ignored)) else {
            continue;
        };
        let size = member.size();
        (files, bytes) = (files + 1, bytes.saturating_add(size));
        check_size(files, bytes)?;
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut member.take(size), &mut File::create(path)?)?;
    }
    Ok(())
}
