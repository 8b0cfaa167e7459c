//! The binary files in a run's `record` folder, which later commands read.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use sensemble_api::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::folder::Staging;

pub fn file_name(name: &str) -> String {
    format!("record/{name}.bin")
}

/// Writes `record/NAME.bin`: the value in postcard's encoding, then a checksum.
pub fn write(folder: &Staging, name: &str, value: &impl Serialize) -> Result<()> {
    let bytes = wire::encode(value);
    folder.write_with(&file_name(name), |mut file| {
        file.write_all(&bytes)?;
        file.write_all(&xxh3_64(&bytes).to_le_bytes())
    })
}

pub fn read<T: DeserializeOwned>(run: &Path, name: &str) -> Result<T> {
    let path = run.join(file_name(name));
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let whole =
        bytes.split_last_chunk().filter(|(value, sum)| xxh3_64(value).to_le_bytes() == **sum);
    let value = whole.and_then(|(value, _)| wire::decode(value).ok());
    value.with_context(|| format!("{} is damaged; run the experiment again", path.display()))
}
