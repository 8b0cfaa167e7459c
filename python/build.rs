//! For the wheel, also builds the program and the stock plugins, and leaves them in `OUT_DIR/bin`.
//!
//! That is the README's `cargo build`, so a checkout that has been built compiles nothing again.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// What Cargo and maturin have set for this crate. Other crates would take it for a change.
const OWN_VARIABLES: [&str; 15] = [
    "CARGO_CFG_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_FEATURE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "DEBUG",
    "DEP_",
    "HOST",
    "NUM_JOBS",
    "OPT_LEVEL",
    "OUT_DIR",
    "PROFILE",
    "PYO3_",
    "RUSTC",
    "TARGET",
];

fn main() {
    pyo3_build_config::add_extension_module_link_args();
    if env::var_os("CARGO_FEATURE_WHEEL").is_none() {
        return println!("cargo::rerun-if-changed=build.rs");
    }
    // There is no such file, so this script always runs, and Cargo decides what is up to date.
    println!("cargo::rerun-if-changed=always");
    let out = PathBuf::from(variable("OUT_DIR"));
    let _ = fs::remove_dir_all(out.join("bin"));
    fs::create_dir(out.join("bin")).expect("the build's folder is writable");
    for file in build_workspace(&out) {
        let copy = out.join("bin").join(file.file_name().expect("it is a file"));
        fs::copy(&file, copy).expect("Cargo has just built it");
    }
}

fn variable(name: &str) -> String {
    env::var(name).expect("Cargo sets it")
}

/// The program and the stock libraries.
fn build_workspace(out: &Path) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("it is in the workspace");
    let usual = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // The Cargo that runs this script holds a lock on its own folder.
    let is_locked = out.ancestors().skip(4).take(2).any(|folder| folder == usual)
        && !out.starts_with(usual.join("maturin"));
    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["build", "--release", "--workspace", "--locked"]).current_dir(root);
    cargo.arg("--target-dir").arg(if is_locked { out.join("target") } else { usual });
    if variable("TARGET") != variable("HOST") {
        cargo.args(["--target", &variable("TARGET")]);
    }
    for (name, _) in env::vars_os() {
        if OWN_VARIABLES.iter().any(|own| name.to_string_lossy().starts_with(own)) {
            cargo.env_remove(name);
        }
    }
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let built = cargo.output().expect("Cargo can be run");
    assert!(built.status.success(), "the program or a stock plugin did not build");

    let mut files = Vec::new();
    for line in String::from_utf8_lossy(&built.stdout).lines() {
        let artifact: serde_json::Value = line.parse().unwrap_or_default();
        files.extend(artifact["executable"].as_str().map(PathBuf::from));
        if artifact["target"]["name"].as_str().is_some_and(|name| name.starts_with("stock_")) {
            let names = artifact["filenames"].as_array().into_iter().flatten();
            let paths = names.filter_map(|name| name.as_str()).map(PathBuf::from);
            files.extend(paths.filter(|path| path.extension() == Some(DLL_EXTENSION.as_ref())));
        }
    }
    files
}
