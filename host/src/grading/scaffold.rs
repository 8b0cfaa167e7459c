//! The plugin that every student starts from, as a row for comparison.

use anyhow::{Context, Result, anyhow};
use sensemble_api::Kind;

use crate::plugins::{Access, Installation, Plugin, templates, write_atomically};
use crate::store::cache;

/// Its name on boards and in schemes.
pub const NAME: &str = "scaffold";

/// Builds it once for all gradings. Its language depends on the machine, and never on the class.
pub fn load(kind: Kind, installation: &Installation) -> Result<Plugin> {
    let is_python = !installation.has_compiler() && installation.interpreter().is_ok();
    let extension = if is_python { "py" } else { "rs" };
    let text = templates::source(kind, extension, templates::UNNAMED)?;
    let text = text.as_bytes();
    let folder = installation.builds.join("scaffolds").join(&cache::key(&[text]).to_hex()[..16]);
    let path = folder.join(NAME).with_extension(extension);
    if !path.exists() {
        write_atomically(&path, text)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    installation.load(&path, &Access::default())?.map_err(|rejected| anyhow!("{rejected}"))
}
