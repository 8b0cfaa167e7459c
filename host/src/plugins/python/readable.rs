//! What a worker may read of its interpreter: all that is installed, and no data that lies among it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::Interpreter;
use crate::plugins::build::Secrets;

/// Numerical packages look up the libraries that they have loaded, and the processor.
const SYSTEM_FILES: [&str; 3] = ["/proc/self/maps", "/proc/cpuinfo", "/dev/null"];

#[derive(Debug)]
pub struct Readable {
    /// Files, and folders with all that is in them.
    pub files: Vec<PathBuf>,
    /// Folders of which only the names can be read, as an import must.
    pub listings: Vec<PathBuf>,
}

impl Interpreter {
    pub(super) fn readable(&self, secrets: &Secrets) -> Readable {
        // The wheel's program carries the sample's key.
        let others = [self.package.join("bin")].into_iter().chain(env::current_dir());
        let hidden =
            Vec::from_iter(secrets.paths().cloned().chain(others.flat_map(fs::canonicalize)));
        let files = SYSTEM_FILES.map(PathBuf::from).into();
        let mut readable = Readable { files, listings: self.path.clone() };
        let roots = self.packages.iter().chain(&self.libraries).chain([&self.package]);
        for root in roots.flat_map(fs::canonicalize) {
            readable.add(root, &hidden);
        }
        readable.files.sort();
        readable.files.dedup_by(|later, earlier| later.starts_with(earlier));
        readable
    }
}

impl Readable {
    /// Landlock knows no exceptions, so a folder with something to hide is granted entry by entry.
    fn add(&mut self, path: PathBuf, hidden: &[PathBuf]) {
        let holds_hidden = |path: &Path| hidden.iter().any(|one| one.starts_with(path));
        if !holds_hidden(&path) {
            return self.files.push(path);
        }
        if hidden.contains(&path) {
            return;
        }
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            // A link counts where it leads, which is granted or not by itself.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.add(entry.path(), hidden);
            }
        }
        self.listings.push(path);
    }
}
