//! The plugins that `sensemble new` writes, which every student starts from.

use anyhow::{Context, Result, anyhow};
use include_dir::{Dir, include_dir};
use sensemble_api::Kind;

use crate::plugins::{Access, Installation, Plugin, write_atomically};
use crate::store::cache;

/// Its name on boards and in schemes.
pub const NAME: &str = "scaffold";

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The file name and text of each, for every kind and language.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEMPLATES.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

pub fn source(kind: Kind) -> Result<&'static str> {
    let found = all().find(|(name, _)| *name == format!("{kind}.rs"));
    Ok(found.with_context(|| format!("there is no scaffold for a {kind}"))?.1)
}

/// Builds it once for all gradings.
pub fn load(kind: Kind, installation: &Installation) -> Result<Plugin> {
    let text = source(kind)?.as_bytes();
    let folder = installation.builds.join("scaffolds").join(&cache::key(&[text]).to_hex()[..16]);
    let path = folder.join("scaffold.rs");
    if !path.exists() {
        write_atomically(&path, text)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    installation.load(&path, &Access::default())?.map_err(|rejected| anyhow!("{rejected}"))
}
