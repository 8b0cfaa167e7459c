//! The `sensemble` program. It starts itself again as each plugin's worker.

use std::process::ExitCode;

use include_dir::{Dir, include_dir};
use sensemble::plugins::Sources;

/// `cargo install` delivers nothing but the program, which must then build its own plugins.
/// These files are embedded here and not in the library, so that editing one only links again.
static FILES: &[(&str, &[u8])] = &[
    ("Cargo.toml", include_bytes!("../../Cargo.toml")),
    ("Cargo.lock", include_bytes!("../../Cargo.lock")),
];
static FOLDERS: &[(&str, Dir)] = &[
    ("plugin-api", include_dir!("$CARGO_MANIFEST_DIR/../plugin-api")),
    ("plugins/toolkit", include_dir!("$CARGO_MANIFEST_DIR/../plugins/toolkit")),
    ("plugins/classifiers", include_dir!("$CARGO_MANIFEST_DIR/../plugins/classifiers")),
    ("plugins/metrics", include_dir!("$CARGO_MANIFEST_DIR/../plugins/metrics")),
    ("plugins/encoders", include_dir!("$CARGO_MANIFEST_DIR/../plugins/encoders")),
    ("experiments", include_dir!("$CARGO_MANIFEST_DIR/../experiments")),
];

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == "__worker") {
        return sensemble::plugins::worker_main();
    }
    sensemble::cli::main(Sources::new(FILES, FOLDERS))
}
