//! Embeds the plugin API, the stock plugins' sources and the experiments in the program.
//!
//! `cargo install` delivers nothing but the program, which must then build its own plugins.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const EMBEDDED: &[&str] = &[
    "Cargo.toml",
    "Cargo.lock",
    "plugin-api",
    "plugins",
    "experiments",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut list = String::from("&[\n");
    for top in EMBEDDED {
        for path in files(top)? {
            let bytes = fs::read(Path::new("..").join(&path))?;
            writeln!(list, "({path:?}, b\"{}\"),", bytes.escape_ascii())?;
        }
    }
    println!("cargo::rerun-if-changed=../plugin-api");
    println!("cargo::rerun-if-changed=../plugins/toolkit");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("embedded.rs"), list + "]")?)
}

/// The files at or below `path`, in order, without what working in the checkout leaves behind.
fn files(path: &str) -> std::io::Result<Vec<String>> {
    let on_disk = Path::new("..").join(path);
    if !on_disk.is_dir() {
        return Ok(Vec::from_iter(on_disk.is_file().then(|| path.to_owned())));
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(on_disk)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_drop_in = path == "plugins" && name.ends_with(".rs");
        if !(is_drop_in || name.starts_with('.') || name == "target" || name == "runs") {
            found.extend(files(&format!("{path}/{name}"))?);
        }
    }
    found.sort();
    Ok(found)
}
