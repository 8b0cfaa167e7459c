//! `sensemble init`: writes the shipped experiments and their sample data.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that gets `experiments/`; by default, the working folder
    folder: Option<PathBuf>,
}

pub fn run(args: Args, engine: Engine) -> Result<()> {
    let mut out = io::stdout();
    let folder = args.folder.unwrap_or_default();
    let mut written = 0;
    for (path, bytes) in engine.installation.sources.under(&["experiments/"]) {
        let path = folder.join(path);
        if !path.exists() {
            create(&path, bytes)?;
            written += 1;
        } else if fs::read(&path).ok().as_deref() != Some(bytes) {
            writeln!(out, "Kept your own {}.", path.display())?;
        }
    }
    let experiments = folder.join("experiments");
    let done = match written {
        0 => "The files are already".to_owned(),
        _ => format!("Wrote {}", counted(written, "file")),
    };
    writeln!(out, "{done} in {}. Next:\n", experiments.display())?;
    Ok(writeln!(out, "    sensemble run {}", experiments.join("quickstart.yaml").display())?)
}

/// Writes a new file, with its folders. It never replaces one.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create_new(path)?.write_all(bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
