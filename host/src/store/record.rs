//! The binary files in a run's `record` folder, which later commands read.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use sensemble_api::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::folder::Staging;

pub fn file_name(name: &str) -> String {
    format!("record/{name}.bin")
}

/// Writes `record/NAME.bin`: the value in postcard's encoding, then a checksum.
pub fn write(folder: &Staging, name: &str, value: &impl Serialize) -> Result<()> {
    // Score tables are large, so they are not copied into memory first.
    folder.write_with(&file_name(name), |file| {
        let mut writer = BufWriter::with_capacity(1 << 18, Summing(file, Xxh3::new()));
        postcard::to_io(value, &mut writer).map_err(io::Error::other)?;
        let Summing(mut file, sum) = writer.into_inner().map_err(io::Error::from)?;
        file.write_all(&sum.digest().to_le_bytes())
    })
}

/// A file, and the checksum of what has been written to it.
struct Summing(File, Xxh3);

impl Write for Summing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.update(bytes);
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn read<T: DeserializeOwned>(run: &Path, name: &str) -> Result<T> {
    let path = run.join(file_name(name));
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let whole =
        bytes.split_last_chunk().filter(|(value, sum)| xxh3_64(value).to_le_bytes() == **sum);
    let value = whole.and_then(|(value, _)| wire::decode(value).ok());
    value.with_context(|| format!("{} is damaged; run the experiment again", path.display()))
}
