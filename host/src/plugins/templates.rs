//! The plugins that `sensemble new` writes, which every student starts from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use sensemble_api::Kind;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The name that the Rust ones export.
pub const UNNAMED: &str = "my-plugin";

/// The file name and text of each, for every kind and language.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEMPLATES.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

/// In the language of an `extension`, `py` or `rs`.
pub fn source(kind: Kind, extension: &str, name: &str) -> Result<String> {
    let found = all().find(|(file, _)| *file == format!("{kind}.{extension}"));
    Ok(found
        .with_context(|| format!("there is no scaffold for a {kind}"))?
        .1
        .replace(UNNAMED, name))
}

pub(super) fn is_untouched(path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = || text.trim_start_matches('\u{feff}').lines();
    all().any(|(_, template)| template.replace(UNNAMED, &name).lines().eq(lines()))
}
