//! Compiles a plugin that is one `.rs` file, with a single call of rustc.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Access, BUILD_MEMORY_MB, Build, Secrets, blame, library_name};
use crate::plugins::platform::{Policy, is_debugging};
use crate::plugins::worker::{self, Executed};
use crate::plugins::{Installation, MachineFault};

const TIME: Duration = Duration::from_secs(90);

/// Gives the library, and the files that it was built from.
pub fn compile(build: &Build) -> Result<(PathBuf, Vec<PathBuf>)> {
    rustc(build, "--crate-type=cdylib")?;
    let library = build.output().join(library_name());
    // Each file that rustc read has a line `path:` in this makefile.
    let rules = fs::read_to_string(build.output().join("plugin.d"))?;
    let inputs = rules
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    let inputs = inputs.map(|path| fs::canonicalize(path.replace("\\ ", " ")));
    Ok((library, inputs.collect::<Result<_, _>>()?))
}

impl Installation {
    /// Compiles and runs the `#[test]` functions of a source file, in the sandbox of a build.
    pub fn unit_tests(&self, source: &Path) -> Result<Executed> {
        let folder = tempfile::tempdir().context(MachineFault)?;
        let build = Build {
            installation: self,
            real: fs::canonicalize(source)?,
            access: Access::default(),
            secrets: Secrets::new(self, &[]),
            sdk: self.sdk()?,
            folder: folder.path().into(),
        };
        let tests = build.output().join("plugin").with_extension(EXE_EXTENSION);
        blame::run_build(&build.output(), || rustc(&build, "--test"))?;
        let policy = Policy::for_build([&tests], &build.output(), BUILD_MEMORY_MB);
        Ok(worker::execute(&self.program, &std::process::Command::new(&tests), policy, TIME)?)
    }
}

fn rustc(build: &Build, kind: &str) -> Result<()> {
    let text = fs::read(&build.real).context("cannot be read")?;
    let mut rustc = build.sdk.toolchain.rustc();
    rustc.args([kind, "--edition=2024", "--crate-name=plugin", "--emit=link,dep-info"]);
    // A warning would bury the errors, and is never a reason to fail.
    rustc.arg("--cap-lints=allow");
    // Other builds keep the processors busy, so dividing this one among threads only adds work.
    rustc.args(build.access.is_submission.then_some("-Ccodegen-units=1"));
    let hidden = build.hidden_prefix().as_os_str();
    rustc.arg(OsString::from_iter(["--remap-path-prefix=".as_ref(), hidden, "=".as_ref()]));
    rustc.args(if is_debugging() || kind == "--test" {
        ["-Copt-level=0", "-g"]
    } else {
        ["-Copt-level=3", "-Cstrip=debuginfo"]
    });
    rustc
        .args(build.sdk.arguments())
        .arg("--out-dir")
        .arg(build.output())
        .arg("--")
        .arg(&build.real);
    // The export macros read these, which Cargo would set.
    rustc.env("CARGO_PKG_DESCRIPTION", summary(&String::from_utf8_lossy(&text)));
    rustc.env("CARGO_PKG_AUTHORS", "");
    rustc.current_dir(build.output());
    build.run(rustc, readable(build)?, TIME)
}

/// The source, the files beside it, and a folder of its own name.
fn readable(build: &Build) -> Result<Vec<PathBuf>> {
    let mut files = vec![build.real.clone()];
    if let Some(folder) = build.real.parent().filter(|_| !build.access.alone) {
        files.extend(build.secrets.readable_files(folder, false)?);
        let own = build.real.with_extension("");
        if !own.is_symlink() {
            files.extend(build.secrets.readable_files(&own, true)?);
        }
    }
    Ok(files)
}

/// The first paragraph of the file's `//!` comment.
pub fn summary(source: &str) -> String {
    let comment =
        source.lines().filter_map(|line| line.trim_start_matches('\u{feff}').strip_prefix("//!"));
    let paragraph: Vec<_> = comment.map(str::trim).take_while(|line| !line.is_empty()).collect();
    crate::text::one_line(&paragraph.join(" "), 200)
}
