//! Loads a `.py` file as a plugin. Its workers are interpreters, sealed before they import it.

mod environment;
mod files;
mod interpreter;
mod readable;
mod source;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
pub use environment::Environment;
pub use interpreter::Interpreter;
use sensemble_api::Manifest;
pub use source::{is_python_file, is_python_plugin, python_kind};

use self::files::Files;
use super::build::{Access, Secrets};
use super::hashing::{key, read_json, write_atomically};
use super::libraries::{check_name, describe};
use super::{Installation, MachineFault, Plugin, Resources, Runtime};

/// Unless it is the machine's, an error is the rest of a sentence that starts with the file's path.
pub fn load(installation: &Installation, path: &Path, access: &Access) -> Result<Plugin> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = match check_name(&stem) {
        Ok(()) => &stem,
        // A course site names the files, and a submission goes by its author's name.
        Err(_) if access.is_submission => "submission",
        Err(cause) => anyhow::bail!("{cause}"),
    };
    let interpreter = installation.interpreter()?;
    let secrets = Secrets::new(installation, access.secrets);
    let files = Files::of(path, access, &secrets, &interpreter.projects)?;
    let version = key(&[files.version.as_bytes(), interpreter.version.as_bytes()]);
    let (folder, library) = files
        .copy_into(&installation.libraries())
        .with_context(|| {
            let cache = installation.cache.display();
            format!("cannot write in {cache}; set SENSEMBLE_CACHE to a folder that you can write")
        })
        .context(MachineFault)?;

    let mut readable = interpreter.readable(&secrets);
    readable.files.extend(files.linked().chain([folder]));
    let runtime =
        Runtime::Python(Arc::new(Environment::new(interpreter, &files.imports, readable)));
    let memo = installation.libraries().join(&version).with_extension("json");
    let manifest: Manifest = match read_json(&memo) {
        Some(manifest) => manifest,
        None => {
            let manifest = describe(&runtime, &library)?;
            let _ = write_atomically(&memo, &serde_json::to_vec(&manifest)?);
            manifest
        }
    };
    Ok(Plugin {
        manifest: Manifest { name: name.to_owned(), ..manifest },
        origin: path.to_owned(),
        library,
        runtime,
        hash: files.hash,
        version,
        stock: false,
        added: true,
        resources: Resources::new(),
    })
}
