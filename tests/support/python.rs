//! The Python package, put together from the checkout and the extension that Cargo built.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use super::{PROGRAM, Project, repository, say_skipped};

/// The interpreter that tests use.
pub fn interpreter() -> String {
    env::var("SENSEMBLE_PYTHON").unwrap_or("python3".into())
}

/// Whether the interpreter can import a module. If not, it says that the test is skipped.
pub fn has(module: &str) -> bool {
    let search = format!("import importlib.util as it; assert it.find_spec({module:?})");
    let search = Command::new(interpreter()).args(["-c", &search]).output();
    let is_found = search.is_ok_and(|search| search.status.success());
    if !is_found {
        say_skipped(&format!("{} cannot import {module}", interpreter()));
    }
    is_found
}

fn extension() -> PathBuf {
    Path::new(PROGRAM).with_file_name(format!("{DLL_PREFIX}sensemble_python{DLL_SUFFIX}"))
}

/// Writes the package into a folder of packages.
pub fn install(folder: &Path) {
    let package = folder.join("sensemble");
    fs::create_dir_all(package.join("bin")).unwrap();
    for entry in fs::read_dir(repository("python/sensemble")).unwrap().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "py") {
            fs::copy(entry.path(), package.join(entry.file_name())).unwrap();
        }
    }
    fs::copy(extension(), package.join("_native.abi3.so")).unwrap();
    std::os::unix::fs::symlink(PROGRAM, package.join("bin/sensemble")).unwrap();
}

/// A folder with the package in it, unless this machine cannot run it.
pub fn packages() -> Option<&'static str> {
    static FOLDER: OnceLock<String> = OnceLock::new();
    if !extension().exists() {
        say_skipped("the extension has not been built; run `cargo build --release --workspace`");
        return None;
    }
    let shared = || {
        let sources = fs::read_dir(repository("python/sensemble")).unwrap().flatten();
        let files = sources.map(|entry| entry.path()).chain([extension()]);
        let bytes = Vec::from_iter(files.flat_map(fs::read).flatten());
        let root = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let folder = root.join(format!("python-{}", &blake3::hash(&bytes).to_hex()[..16]));
        let staging = tempfile::tempdir_in(root).unwrap();
        install(&staging.path().join("site-packages"));
        // Another test process may have been quicker.
        let _ = fs::rename(&staging, &folder);
        folder.join("site-packages").to_str().unwrap().to_owned()
    };
    has("zoneinfo").then(|| FOLDER.get_or_init(shared).as_str())
}

impl Project {
    /// With the Python package installed, if this machine can run it.
    pub fn with_python(self) -> Option<Self> {
        Some(self.with_variable("PYTHONPATH", packages()?))
    }
}
