//! The project's own files that travel inside the program, so that it works without a checkout.

use std::sync::LazyLock;

use super::folders::key;

/// Each file's path from the project's root, with `/`, and its bytes. `build.rs` makes the list.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// What a drop-in is compiled against.
pub(super) const SDK: &[&str] = &[
    "Cargo.toml",
    "Cargo.lock",
    "plugin-api/",
    "plugins/toolkit/",
];
/// What the stock plugins are compiled from.
pub(super) const STOCK: &[&str] = &["Cargo.toml", "Cargo.lock", "plugin-api/", "plugins/"];

/// The files whose paths start with any of `prefixes`, in order.
pub fn under(prefixes: &[&str]) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES
        .iter()
        .copied()
        .filter(|(path, _)| prefixes.iter().any(|prefix| path.starts_with(prefix)))
}

/// The folder of the stock plugin that has this name.
pub fn stock_crate(name: &str) -> Option<&'static str> {
    let mut crates = under(&["plugins/"]).filter_map(|(path, _)| path.strip_suffix("/Cargo.toml"));
    crates.find(|path| path.split('/').nth(2) == Some(name))
}

pub(super) fn hash(prefixes: &[&str]) -> String {
    key(&under(prefixes)
        .flat_map(|(path, bytes)| [path.as_bytes(), bytes])
        .collect::<Vec<_>>())
}

pub(super) fn sdk_hash() -> &'static str {
    static HASH: LazyLock<String> = LazyLock::new(|| hash(SDK));
    &HASH
}
