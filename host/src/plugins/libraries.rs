//! Keeps a copy of each library under its hash, and remembers what it said about itself.
//!
//! Workers load the copy, so a library that is rebuilt during a run changes nothing.

use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use sensemble_api::Manifest;
use sensemble_api::wire::PROTOCOL;
use serde::{Deserialize, Serialize};

use super::hashing::{key, read_json, write_atomically};
use super::{FailureKind, Installation, MachineFault, Runtime, platform, worker};
use crate::text::one_line;

/// Names of a run's own rows and answer files.
pub const RESERVED_NAMES: [&str; 3] = ["ensemble", "paper", "baseline"];

const LARGEST_LIBRARY_MB: u64 = 512;
const REMEDY: &str = "rebuild it, or give its source instead";

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub manifest: Manifest,
    pub library: PathBuf,
    pub hash: String,
    /// Shows whether the copy has been touched since.
    copy_stamp: Option<String>,
}

/// Unless it is the machine's, an error is the rest of a sentence that starts with the file's path.
pub fn admit(installation: &Installation, path: &Path) -> Result<Stored> {
    let path = fs::canonicalize(path).context("cannot be read")?;
    let file = fs::metadata(&path).context("cannot be read")?;
    ensure!(
        file.is_file() && file.len() <= LARGEST_LIBRARY_MB << 20,
        "is not a library of at most {LARGEST_LIBRARY_MB} MB; {REMEDY}"
    );

    // Reading and hashing every library would take longer than many commands do.
    let name = path.as_os_str().as_encoded_bytes();
    let version =
        key(&[name, platform::stamp(&file).as_bytes(), installation.sources.sdk_hash().as_bytes()]);
    let memo = installation.libraries().join(version).with_extension("json");
    if let Some(stored) = recall(&memo) {
        return Ok(stored);
    }

    let bytes = fs::read(&path).context("cannot be read")?;
    let hash = blake3::hash(&bytes).to_hex().to_string();
    let copy = memo.with_file_name(&hash).with_extension(DLL_EXTENSION);
    let copied =
        fs::read(&copy).is_ok_and(|old| old == bytes) || write_atomically(&copy, &bytes).is_ok();
    // Without a writable cache the library is loaded where it lies.
    let library = if copied { copy } else { path };
    let manifest = describe(&Runtime::Native(installation.program.clone()), &library)?;
    let stored = Stored { manifest, copy_stamp: stamp(&library), library, hash };
    if copied && let Ok(json) = serde_json::to_vec(&stored) {
        let _ = write_atomically(&memo, &json);
    }
    Ok(stored)
}

fn recall(memo: &Path) -> Option<Stored> {
    let stored: Stored = read_json(memo)?;
    (Some(stamp(&stored.library)?) == stored.copy_stamp).then_some(stored)
}

fn stamp(path: &Path) -> Option<String> {
    fs::metadata(path).ok().map(|file| platform::stamp(&file))
}

pub fn describe(runtime: &Runtime, library: &Path) -> Result<Manifest> {
    let mut manifest = worker::describe(runtime, library).map_err(|failure| {
        match failure.kind {
        FailureKind::System => failure.into(),
        FailureKind::Load | FailureKind::Panic | FailureKind::Contract if runtime.is_python() => {
            anyhow!(failure.message)
        }
        _ if runtime.is_python() => anyhow!("failed on being imported: it {failure}"),
        FailureKind::Load if platform::is_noexec(library) => anyhow!(
            "{} is on a disk that is mounted noexec; set SENSEMBLE_CACHE to a folder on another",
            library.display()
        )
        .context(MachineFault),
        FailureKind::Load => anyhow!(failure.message),
        FailureKind::Crash => {
            anyhow!("{failure} on being opened, so it may be cut short or damaged; {REMEDY}")
        }
        _ => anyhow!("failed on being opened: it {failure}"),
    }
    })?;
    ensure!(
        manifest.protocol == PROTOCOL,
        "speaks version {} of the protocol, and this program version {PROTOCOL}; {REMEDY}",
        manifest.protocol
    );
    check_name(&manifest.name).map_err(anyhow::Error::msg)?;
    if let Some(odd) = manifest.parameters.keys().find(|name| name.contains(char::is_control)) {
        anyhow::bail!("has a parameter named {odd:?}; give it a plain name");
    }
    manifest.summary = one_line(&manifest.summary, 200);
    manifest.authors = manifest.authors.iter().take(20).map(|name| one_line(name, 80)).collect();
    Ok(manifest)
}

/// A plugin's name becomes a file name and a cell in tables.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        && name.len() <= 64;
    if !is_plain {
        let name = one_line(name, 70);
        Err(format!(
            "has the name {name:?}; use up to 64 letters, digits, `-` and `_`, starting with a letter or digit"
        ))
    } else if RESERVED_NAMES.contains(&name.to_lowercase().as_str()) {
        Err(format!("has the name `{name}`, which the results use; choose another"))
    } else {
        Ok(())
    }
}
