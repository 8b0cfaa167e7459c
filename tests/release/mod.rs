//! The two promises to users of a release: their run folders open, and their plugins run.
//!
//! `format-1/` holds what that release wrote, from a part of the bundled sample. Never edit it.

mod plugins;
mod run_folders;

use std::fs;

use walkdir::WalkDir;

use crate::support::{Project, repository};

/// A working folder as that release left it.
fn released_project() -> Project {
    let (project, root) = (Project::new(), repository("tests/release/format-1"));
    for path in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        if path.is_file() {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            project.write(name, fs::read(&path).unwrap());
        }
    }
    project
}
